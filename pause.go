package prettyplay

import (
	"context"
	"fmt"

	"github.com/prettyplay/prettyplay/steering"
)

// Pause stops the test at a prompt in the terminal, where each sentence runs at once
// on the test's page. When you leave it, it prints the lines to paste, and the test goes on.
// In strict mode, or with no terminal, it fails the test at once.
func (p *Play) Pause() {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Pause(ctx))
}

// Pause stops at a prompt in the terminal. See [Play.Pause]. In strict mode, or with no terminal, the error is an [ErrAuthoring].
func (s *Scenario) Pause(ctx context.Context) error {
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	return s.failUnlessOK(func() error {
		switch {
		case s.closed:
			return fmt.Errorf("%w: the scenario is closed", ErrAuthoring)
		case s.settings.Strict:
			return fmt.Errorf("%w: Pause waits for a person, which strict mode does not allow; take it out of the test", ErrAuthoring)
		}
		s.partial.Store(true) // a test that is being written has not used all of its files
		s.notify.report.GoCall("Pause")
		lines, err := steering.Pause(ctx, s.engine.Trial(s.person, s.shelf), s.key)
		if lines != "" && s.notify.console != nil {
			s.notify.console.add("to paste in place of Pause:\n" + lines)
		}
		return err
	})
}
