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
// and storage that they had. A session that failed is not remembered.
func (p *Play) Session(key string, body func(p *Play)) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Session(ctx, key, p.asBody(body)))
}

// signIns holds a *signIn for each key and app_url.
var signIns sync.Map

type signIn struct {
	turn     chan struct{} // held by whoever runs the body or looks at the rest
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
		run := func() error {
			defer s.notify.report.Session(key)()
			return shared.signIn(ctx, in, body)
		}
		if ran, err := in.once(ctx, key, run); ran || err != nil {
			return err
		}
		return s.resume(ctx, key, in)
	})
}

// once calls run unless the session is saved, which it may be once its present runner has ended.
func (in *signIn) once(ctx context.Context, key string, run func() error) (ran bool, err error) {
	select {
	case in.turn <- struct{}{}:
		defer func() { <-in.turn }()
	case <-ctx.Done():
		return false, fmt.Errorf("waiting for another test's Session(%q): %w", key, context.Cause(ctx))
	}
	if in.saved != nil {
		return false, nil
	}
	return true, run()
}

func (s *Scenario) signIn(ctx context.Context, in *signIn, body func(*Scenario) error) error {
	before, failures := s.engine.Memory(), s.failures.Load()
	if err := body(s); err != nil || s.failures.Load() != failures {
		return err
	}
	session, err := s.engine.Session(ctx, s.person)
	if err != nil {
		return err
	}
	in.captures = s.engine.Memory()
	maps.DeleteFunc(in.captures, func(name, value string) bool { return before[name] == value })
	in.saved, err = session.Save(ctx)
	return s.masked(err)
}

func (s *Scenario) resume(ctx context.Context, key string, in *signIn) error {
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	name := "Session " + key
	if s.person != "" {
		name += " as " + s.person
	}
	s.notify.report.GoCall(name)
	session, err := s.engine.Session(ctx, s.person)
	if err == nil {
		err = session.Restore(ctx, in.saved)
	}
	if err != nil {
		return s.masked(fmt.Errorf("cannot restore Session(%q): %w", key, err))
	}
	s.engine.Remember(in.captures)
	if s.notify.console != nil {
		s.notify.console.add(name + "  [restored]")
	}
	return nil
}
