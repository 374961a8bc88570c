package prettyplay

import (
	"context"
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine"
)

// As returns another person at another browser, with cookies, storage, tabs, mocks
// and a clock of their own. They share the test's key, captures and Close. The
// same name gives the same person, who starts signed out whatever storage_state says.
func (p *Play) As(person string) *Play { return p.with(p.scenario.As(person)) }

// As returns another person at another browser. See [Play.As].
func (s *Scenario) As(person string) *Scenario {
	other := *s
	other.person = strings.TrimSpace(person)
	return &other
}

func (p *Play) with(s *Scenario) *Play { return &Play{p.t, s, p.console} }

// Shared runs the steps of body, which calls them on its argument, and saves them under key in place of the test's own. So a flow
// that many tests run is generated, reviewed and healed once. No test's Close sweeps those files.
func (p *Play) Shared(key string, body func(p *Play)) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Shared(ctx, key, p.asBody(body)))
}

// asBody adapts a body whose failures end the test by themselves.
func (p *Play) asBody(body func(p *Play)) func(*Scenario) error {
	if body == nil {
		return nil
	}
	return func(s *Scenario) error {
		body(p.with(s))
		return nil
	}
}

// Shared runs the steps of body and files them under key. See [Play.Shared].
func (s *Scenario) Shared(ctx context.Context, key string, body func(s *Scenario) error) error {
	return s.failUnlessOK(func() error {
		shared, err := s.share(ctx, key, body != nil)
		if err != nil {
			return err
		}
		return body(shared)
	})
}

// failUnlessOK marks the scenario as failed unless do returns nil. It may also be left by t.Fatal, t.Skip or a panic.
func (s *Scenario) failUnlessOK(do func() error) (err error) {
	passed := false
	defer func() {
		if !passed {
			s.Fail()
		}
	}()
	err = do()
	passed = err == nil
	return err
}

// share returns a copy of the scenario that files its steps under key, for one pass through a shared flow.
func (s *Scenario) share(ctx context.Context, key string, hasBody bool) (*Scenario, error) {
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	switch {
	case strings.TrimSpace(key) == "" || !hasBody:
		return nil, fmt.Errorf("%w: a shared flow needs a key and a body", ErrAuthoring)
	case s.closed:
		return nil, fmt.Errorf("%w: the scenario is closed", ErrAuthoring)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	if s.stores[key] == nil {
		store, err := cache.Open(s.settings.CacheRoot, s.cachePath, key)
		if err != nil {
			return nil, err
		}
		s.stores[key] = store
	}
	shared := *s
	shared.shelf = engine.NewShelf(key, s.stores[key])
	return &shared, nil
}
