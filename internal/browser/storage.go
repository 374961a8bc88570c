package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

func (s *Session) loadStorageState(ctx context.Context, state storageState) error {
	err := s.writeState(ctx, state, nil)
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
		return fmt.Errorf("%w: storage_state %s: the browser refused its cookies: %s", failure.ErrConfig, s.settings.StorageState, refusal.Reason)
	} else if reason, ok := errors.AsType[storageError](err); ok {
		return fmt.Errorf("%w: storage_state %s: %w", failure.ErrConfig, s.settings.StorageState, reason)
	}
	return err
}

// writeState adds the state's cookies, and replaces the storage of its origins. It empties the storage of the stale origins.
func (s *Session) writeState(ctx context.Context, state storageState, stale []string) error {
	if err := s.setCookies(ctx, state.Cookies); err != nil {
		return err
	}
	origins := map[string]originState{}
	for _, origin := range stale {
		origins[origin] = originState{}
	}
	for _, o := range state.Origins {
		if len(o.LocalStorage)+len(o.IndexedDB) > 0 {
			origins[config.Origin(o.Origin)] = o
		}
	}
	return s.visit(ctx, slices.Sorted(maps.Keys(origins)), func(origin string, f *frame) error {
		_, err := f.storage(ctx, new(origins[origin]))
		return err
	})
}

func (s *Session) setCookies(ctx context.Context, cookies []protocol.Cookie) error {
	if len(cookies) == 0 {
		return nil
	}
	return s.currentTab().await(ctx, s.context.SetCookies(cookies), time.Now().Add(startLimit))
}

func (s *Session) cookies(ctx context.Context) ([]protocol.Cookie, error) {
	return awaitReply(ctx, s.currentTab(), s.context.Cookies(), time.Now().Add(startLimit))
}

func (s *Session) visitedOrigins() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(slices.Values(s.origins))
}

// StorageState returns the cookies, and the local storage and IndexedDB of every origin visited, as Playwright's JSON.
func (s *Session) StorageState(ctx context.Context) ([]byte, error) {
	s.CatchUp(ctx)
	state, err := s.collectState(ctx)
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(state, "", "  ")
	return append(data, '\n'), err
}

func (s *Session) collectState(ctx context.Context) (storageState, error) {
	state := storageState{Cookies: []protocol.Cookie{}, Origins: []originState{}}
	cookies, err := s.cookies(ctx)
	if err != nil {
		return state, err
	}
	slices.SortStableFunc(cookies, func(a, b protocol.Cookie) int { return cmp.Compare(a.Domain, b.Domain) }) // Firefox lists hosts in any order
	for _, c := range cookies {
		c.SameSite = cmp.Or(c.SameSite, "Lax")
		state.Cookies = append(state.Cookies, c)
	}
	err = s.visit(ctx, s.visitedOrigins(), func(origin string, f *frame) error {
		o, err := f.storage(ctx, nil)
		if o.Origin = origin; len(o.LocalStorage)+len(o.IndexedDB) > 0 {
			state.Origins = append(state.Origins, o)
		}
		return err
	})
	return state, err
}

// storageError is the page's own complaint, such as a full quota or a record with no key.
type storageError string

func (e storageError) Error() string { return string(e) }

// storage reads the storage of the document's origin, or replaces it.
func (f *frame) storage(ctx context.Context, replacement *originState) (originState, error) {
	err := f.callSnapshot(ctx, nil, "storageStart", replacement)
	for deadline := time.Now().Add(startLimit); err == nil; {
		var outcome *struct {
			Value originState
			Error string
		}
		wakes := f.tab.currentWakes()
		switch err = f.callSnapshot(ctx, &outcome, "storageResult"); {
		case err != nil:
		case outcome == nil:
			err = f.tab.until(ctx, deadline, func() bool { return f.tab.wakes != wakes })
		case outcome.Error != "":
			err = storageError(outcome.Error)
		default:
			return outcome.Value, nil
		}
	}
	return originState{}, err
}

// privateTab returns a tab for our own use. It borrows the session's tab if that is still unused,
// since a new tab costs a process.
func (s *Session) privateTab(ctx context.Context) (t *tab, release func() error, err error) {
	t = s.currentTab()
	resetter, lends := t.page.(protocol.Resetter)
	s.update(func() {
		lends = lends && t.moves == 0 && t.pending == nil && !t.closed && !s.recording.lent
		t.private = lends
	})
	if lends {
		return t, func() error {
			defer s.update(func() { t.private = false })
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), startLimit)
			defer cancel()
			return browserFault(resetter.Reset(ctx))
		}, nil
	}
	if t, err = s.newTab(ctx); err != nil {
		return nil, nil, err
	}
	s.update(func() { t.private = true })
	return t, func() error { t.page.Close(false); return nil }, nil
}

// visit calls do in an empty page of each origin. The pages are made up here: no server sees a request.
func (s *Session) visit(ctx context.Context, origins []string, do func(origin string, f *frame) error) (err error) {
	if len(origins) == 0 {
		return nil
	}
	t, release, err := s.privateTab(ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, release()) }()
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
			err = browserFault(fmt.Errorf("cannot reach the storage of %s: %w", origin, err))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
