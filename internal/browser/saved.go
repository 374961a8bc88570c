package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Saved is a session's cookies, storage and address: enough for another session to go on from there. It is never changed.
type Saved struct {
	state      storageState
	url        string
	items      []storedItem // the session storage of that page
	background answer.Background
}

// Save returns the session's cookies, storage and address, once the app has answered the last input.
func (s *Session) Save(ctx context.Context) (_ *Saved, err error) {
	s.CatchUp(ctx)
	t := s.currentTab()
	if err := t.land(ctx); err != nil {
		return nil, err
	}
	saved := &Saved{url: t.url()}
	s.update(func() { saved.background = s.answers.Known })
	if config.Origin(saved.url) != "" {
		top, err := s.mainFrame(ctx)
		if err != nil {
			return nil, err
		}
		if err := top.callSnapshot(ctx, &saved.items, "storageItems"); err != nil {
			return nil, err
		}
	}
	saved.state, err = s.collectState(ctx)
	return saved, err
}

// Restore replaces the session's cookies, storage and tabs with what was saved.
func (s *Session) Restore(ctx context.Context, saved *Saved) error {
	visit := func(address string) error {
		_, err := op.Do(ctx, s.Driver(), op.Op{Method: "goto", Class: op.Navigation, Args: []any{address}, Timeout: s.settings.NavigationTimeout})
		return err
	}
	s.Expect(answer.Answer{})
	s.mu.Lock()
	s.answers.Known = saved.background
	// A page that stayed open could write its own login back, and would hold its databases.
	for _, t := range s.tabs {
		if t != s.current && !t.closed {
			t.page.Close(false)
		}
	}
	s.mu.Unlock()
	used := s.URL() != "about:blank"
	if used {
		if err := visit("about:blank"); err != nil {
			return err
		}
	}
	cookies, err := s.cookies(ctx)
	for i := range cookies {
		cookies[i].Expires = 1 // long ago
	}
	if err == nil {
		err = s.setCookies(ctx, cookies)
	}
	if err == nil {
		err = s.writeState(ctx, saved.state, s.visitedOrigins())
	}
	if err != nil || config.Origin(saved.url) == "" {
		return err
	}
	if len(saved.items) == 0 && !used {
		return visit(saved.url)
	}
	// Session storage belongs to the tab, so it can only be written by the page that needs it.
	s.arranged.mu.Lock()
	defer s.arranged.mu.Unlock()
	args, _ := json.Marshal([]any{config.Origin(saved.url), append([]storedItem{}, saved.items...)})
	script := fmt.Sprintf("(() => {%s\nrestoreSessionStorage(...%s);})();", compact(readScripts("inpage/main/session.js")), args)
	if err := s.setStartScript(ctx, "session storage in a Session", script); err != nil {
		return err
	}
	return cmp.Or(visit(saved.url), s.setStartScript(ctx, "session storage in a Session", ""))
}

// SignedOut reports whether the app has sent the restored session to a sign-in page, which means that the saved login is stale.
func (s *Session) SignedOut(ctx context.Context, saved *Saved) bool {
	asksToSignIn := func(address string) bool {
		u, err := url.Parse(address)
		return err == nil && answer.IsSignIn(u.Path+"#"+u.Fragment)
	}
	s.CatchUp(ctx)
	return asksToSignIn(s.URL()) && !asksToSignIn(saved.url)
}
