package prettyplay

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/browser"
)

// Session is [Play.Shared], run once for each process, key and app_url: the way
// to sign in once. Later calls, parallel ones too, skip body. They get the cookies,
// the storage, the URL and the captures that it ended with, in place of the cookies
// and storage that they had. A session that failed is not remembered, and body runs
// again if the app sends a later caller to its page for signing in.
func (p *Play) Session(key string, body func(p *Play)) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Session(ctx, key, p.asBody(body)))
}

// signIns holds a *signIn for each key and app_url.
var signIns sync.Map

type signIn struct {
	turn   chan struct{} // held by whoever runs the body or looks at latest
	latest *login
}

// login is what the body of a session ended with.
type login struct {
	saved    *browser.Saved
	captures map[string]string
}

// Session runs body once for each process, key and app_url. See [Play.Session].
func (s *Scenario) Session(ctx context.Context, key string, body func(s *Scenario) error) error {
	return s.failUnlessOK(func() error {
		if slices.Contains(s.sessions, key) {
			return fmt.Errorf("%w: Session(%q) is called inside itself", ErrAuthoring, key)
		}
		shared, err := s.share(ctx, key, body != nil)
		if err != nil {
			return err
		}
		shared.sessions = append(slices.Clip(s.sessions), key)
		known, _ := signIns.LoadOrStore([2]string{key, s.settings.AppURL}, &signIn{turn: make(chan struct{}, 1)})
		in := known.(*signIn)
		run := func() (*login, error) {
			defer s.notify.report.Session(key)()
			return shared.signIn(ctx, body)
		}
		for ended := (*login)(nil); ; {
			earlier, err := in.reuseOrRun(ctx, key, ended, run)
			if earlier == nil {
				return err
			}
			if resumed, err := s.resume(ctx, key, earlier); resumed || err != nil {
				return err
			}
			ended = earlier
		}
	})
}

// reuseOrRun returns the login of an earlier run, and waits for it if that is still under way. If there is none, or it is ended,
// the login that the app has just rejected, it calls run and returns nil.
func (in *signIn) reuseOrRun(ctx context.Context, key string, ended *login, run func() (*login, error)) (_ *login, err error) {
	select {
	case in.turn <- struct{}{}:
		defer func() { <-in.turn }()
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for another test's Session(%q): %w", key, context.Cause(ctx))
	}
	if in.latest != nil && in.latest != ended {
		return in.latest, nil
	}
	in.latest, err = run()
	return nil, err
}

func (s *Scenario) signIn(ctx context.Context, body func(*Scenario) error) (*login, error) {
	before, failures := s.engine.Memory(), s.failures.Load()
	if err := body(s); err != nil || s.failures.Load() != failures {
		return nil, err
	}
	session, err := s.engine.Session(ctx, s.person)
	if err != nil {
		return nil, err
	}
	saved, err := session.Save(ctx)
	if err != nil {
		return nil, s.masked(err)
	}
	captures := s.engine.Memory()
	maps.DeleteFunc(captures, func(name, value string) bool { return before[name] == value })
	return &login{saved, captures}, nil
}

// resume goes on from an earlier login. If the app no longer takes that, it leaves a clean browser and returns false.
func (s *Scenario) resume(ctx context.Context, key string, from *login) (bool, error) {
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	name := "Session " + key
	if s.person != "" {
		name += " as " + s.person
	}
	s.notify.report.GoCall(name)
	session, err := s.engine.Session(ctx, s.person)
	if err == nil {
		err = session.Restore(ctx, from.saved)
	}
	if err == nil && session.SignedOut(ctx, from.saved) {
		s.notify.warn(name + " runs again, since the app no longer takes its login")
		if err = session.Restore(ctx, &browser.Saved{}); err == nil {
			return false, nil
		}
	}
	if err != nil {
		return false, s.masked(fmt.Errorf("cannot restore Session(%q): %w", key, err))
	}
	s.engine.Remember(from.captures)
	if s.notify.console != nil {
		s.notify.console.add(name + "  [restored]")
	}
	return true, nil
}
