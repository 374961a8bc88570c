package browser

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// storageState is Playwright's file of cookies, local storage and IndexedDB.
type storageState struct {
	Cookies []protocol.Cookie `json:"cookies"`
	Origins []originState     `json:"origins"`
}

type originState struct {
	Origin       string       `json:"origin"`
	LocalStorage []storedItem `json:"localStorage"`
	// IndexedDB is read and written by inpage/inspect/storage.js.
	IndexedDB []json.RawMessage `json:"indexedDB,omitempty"`
}

type storedItem struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func readStorageState(path string) (state storageState, err error) {
	if path == "" {
		return state, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return state, fmt.Errorf("%w: storage_state: %w (SaveStorageState writes such a file)", failure.ErrConfig, err)
	}
	if err = state.parse(data); err != nil {
		return state, fmt.Errorf("%w: storage_state %s is not a usable storage state: %w", failure.ErrConfig, path, err)
	}
	return state, nil
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|>{7})(\s|$)`)

func (state *storageState) parse(data []byte) error {
	// Strip a UTF-8 byte order mark first. BOMOverride would otherwise replace invalid bytes, and the
	// check below would miss them.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	if at := conflictMarker.FindIndex(data); at != nil {
		return fmt.Errorf("line %d is a merge-conflict marker; keep one side of the conflict, or save the state again", 1+bytes.Count(data[:at[0]], []byte("\n")))
	}
	if err := json.Unmarshal(data, state); err != nil {
		return err
	}
	if state.Cookies == nil && state.Origins == nil {
		return errors.New(`it has neither "cookies" nor "origins"`)
	}
	for _, c := range state.Cookies {
		if c.Domain == "" && c.URL == "" {
			return fmt.Errorf("the cookie %q has no domain", c.Name)
		}
	}
	for _, o := range state.Origins {
		if config.Origin(o.Origin) == "" {
			return fmt.Errorf("%q is not an http(s) origin", o.Origin)
		}
		for _, raw := range o.IndexedDB {
			var db struct {
				Name   *string
				Stores []struct{}
			}
			if json.Unmarshal(raw, &db) != nil || db.Name == nil || db.Stores == nil {
				return fmt.Errorf(`an IndexedDB database of %s lacks its "name" or "stores"`, o.Origin)
			}
		}
	}
	return nil
}
