package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// storageState is Playwright's file of cookies and local storage.
type storageState struct {
	Cookies []cookie      `json:"cookies"`
	Origins []originState `json:"origins"`
}

type cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url,omitempty"`
	Domain   string  `json:"domain,omitempty"`
	Path     string  `json:"path,omitempty"`
	Expires  float64 `json:"expires,omitempty"` // -1 for a session cookie
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// PartitionKey is the top-level site: a string in the file, an object in the protocol.
	PartitionKey any `json:"partitionKey,omitempty"`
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
		for i, c := range state.Cookies {
			if site, ok := c.PartitionKey.(string); ok {
				state.Cookies[i].PartitionKey = params{"topLevelSite": site, "hasCrossSiteAncestor": true}
			}
		}
		set := s.browser.conn.Send("", "Storage.setCookies", params{"cookies": state.Cookies, "browserContextId": s.id})
		err := s.currentTab().await(ctx, set, time.Now().Add(startLimit), nil)
		if refusal, ok := errors.AsType[*cdp.Error](err); ok {
			return fmt.Errorf("%w: storage_state %s: the browser refused its cookies: %s", failure.ErrConfig, s.settings.StorageState, refusal.Message)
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
	state := storageState{Cookies: []cookie{}, Origins: []originState{}}
	get := s.browser.conn.Send("", "Storage.getCookies", params{"browserContextId": s.id})
	if err := s.currentTab().await(ctx, get, time.Now().Add(startLimit), &state); err != nil {
		return nil, err
	}
	for i := range state.Cookies {
		c := &state.Cookies[i]
		if c.SameSite == "" {
			c.SameSite = "Lax"
		}
		if key, ok := c.PartitionKey.(map[string]any); ok {
			c.PartitionKey = key["topLevelSite"]
		}
	}
	s.mu.Lock()
	origins := slices.Sorted(slices.Values(s.origins))
	s.mu.Unlock()
	err := s.visit(ctx, origins, func(origin string, f *frame) error {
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
	defer s.browser.conn.Send("", "Target.closeTarget", params{"targetId": t.id})
	t.send("Network.setBypassServiceWorker", params{"bypass": true})
	t.send("Fetch.enable", nil)
	for _, origin := range origins {
		deadline := time.Now().Add(startLimit)
		var answer struct{ LoaderID, ErrorText string }
		err := t.await(ctx, t.send("Page.navigate", params{"url": origin + "/"}), deadline, &answer)
		if err == nil && answer.ErrorText != "" {
			err = errors.New(answer.ErrorText)
		}
		var f *frame
		if err == nil {
			err = t.until(ctx, deadline, func() bool {
				f = t.frames[t.id]
				return t.doc.loader == answer.LoaderID && t.doc.loaded && f != nil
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

// onRequestPaused answers the requests of visit, the only ones that are intercepted.
func (t *tab) onRequestPaused(e cdp.Event) {
	t.send("Fetch.fulfillRequest", params{
		"requestId": decode[struct{ RequestID string }](e.Params).RequestID, "responseCode": 200,
		"responseHeaders": []params{{"name": "Content-Type", "value": "text/html"}}, "body": []byte("<!doctype html>"),
	})
}
