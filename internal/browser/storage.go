package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// storageState is Playwright's file of cookies and local storage.
type storageState struct {
	Cookies []protocol.Cookie `json:"cookies"`
	Origins []originState     `json:"origins"`
}

type originState struct {
	Origin       string            `json:"origin"`
	LocalStorage []storedItem      `json:"localStorage"`
	IndexedDB    []json.RawMessage `json:"indexedDB,omitempty"`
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
	if err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &state); err == nil {
		err = state.validate()
	}
	if err != nil {
		return state, fmt.Errorf("%w: storage_state %s is not a usable storage state: %w", failure.ErrConfig, path, err)
	}
	return state, nil
}

func (state storageState) validate() error {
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
		if len(o.IndexedDB) > 0 {
			return errors.New("IndexedDB cannot be restored, only cookies and local storage; save the state without it")
		}
	}
	return nil
}

func (s *Session) loadStorageState(ctx context.Context, state storageState) error {
	if len(state.Cookies) > 0 {
		err := s.currentTab().await(ctx, s.context.SetCookies(state.Cookies), time.Now().Add(startLimit))
		if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
			return fmt.Errorf("%w: storage_state %s: the browser refused its cookies: %s", failure.ErrConfig, s.settings.StorageState, refusal.Reason)
		} else if err != nil {
			return err
		}
	}
	items := map[string][]storedItem{}
	var origins []string
	for _, o := range state.Origins {
		if origin := config.Origin(o.Origin); len(o.LocalStorage) > 0 {
			origins, items[origin] = append(origins, origin), o.LocalStorage
		}
	}
	return s.visit(ctx, origins, func(origin string, f *frame) error { return f.call(ctx, nil, "storageWrite", items[origin]) })
}

// StorageState returns the cookies, and the local storage of every origin visited, as Playwright's JSON.
func (s *Session) StorageState(ctx context.Context) ([]byte, error) {
	s.Thaw()
	state := storageState{Cookies: []protocol.Cookie{}, Origins: []originState{}}
	cookies, err := awaitReply(ctx, s.currentTab(), s.context.Cookies(), time.Now().Add(startLimit))
	if err != nil {
		return nil, err
	}
	for _, c := range cookies {
		c.SameSite = cmp.Or(c.SameSite, "Lax")
		state.Cookies = append(state.Cookies, c)
	}
	s.mu.Lock()
	origins := slices.Sorted(slices.Values(s.origins))
	s.mu.Unlock()
	err = s.visit(ctx, origins, func(origin string, f *frame) error {
		o := originState{Origin: origin}
		err := f.call(ctx, &o.LocalStorage, "storageRead")
		if len(o.LocalStorage) > 0 {
			state.Origins = append(state.Origins, o)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(state, "", "  ")
	return append(data, '\n'), err
}

// visit calls do in an empty page of each origin. The pages are made up here: no server sees a request.
func (s *Session) visit(ctx context.Context, origins []string, do func(origin string, f *frame) error) error {
	if len(origins) == 0 {
		return nil
	}
	t, err := s.newTab(ctx)
	if err != nil {
		return err
	}
	defer t.page.Close(false)
	if err := t.await(ctx, t.page.ServeBlank(), time.Now().Add(startLimit)); err != nil {
		return err
	}
	for _, origin := range origins {
		deadline := time.Now().Add(startLimit)
		answer, err := awaitReply(ctx, t, t.page.Navigate(origin+"/", ""), deadline)
		if err == nil && answer.NetError != "" {
			err = errors.New(answer.NetError)
		}
		var f *frame
		if err == nil {
			err = t.until(ctx, deadline, func() bool {
				f = t.frames[t.id]
				return t.doc.loader == answer.Document && t.doc.loaded && f != nil
			})
		}
		if err == nil {
			err = do(origin, f)
		}
		if err != nil && ctx.Err() == nil {
			err = browserFault(fmt.Errorf("cannot reach the local storage of %s: %w", origin, err))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
