package browser

import (
	"context"
	"errors"
	"time"
)

// Freeze stops the scripts, timers and animations of the current tab, so that
// what it shows now can still be read after a model has thought for a while.
func (s *Session) Freeze(ctx context.Context) error {
	t := s.currentTab()
	if s.Frozen() {
		return nil
	}
	if err := t.fault(); err != nil {
		return err
	}
	// The page may begin to leave just before it is paused, and would then hang half way.
	for range 4 {
		if err := t.land(ctx); err != nil {
			return err
		}
		err := t.pause(ctx)
		if err == nil {
			return nil
		}
		s.Thaw()
		if !errors.Is(err, errLate) {
			return err
		}
	}
	return nil // a page that never stays is read as it runs
}

func (t *tab) pause(ctx context.Context) error {
	s := t.s
	s.mu.Lock()
	loader := t.doc.loader
	s.frozen = t
	pausing := t.page.Pause()
	s.mu.Unlock()
	if err := t.await(ctx, pausing, time.Now().Add(overtime)); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.pending != nil || t.doc.loader != loader {
		return errLate
	}
	return nil
}

// Thaw lets a frozen tab run on. Timers that came due meanwhile fire at once.
func (s *Session) Thaw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frozen != nil {
		s.frozen.page.Resume()
	}
	s.frozen = nil
}

// Frozen reports whether [Session.Freeze] is in force.
func (s *Session) Frozen() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frozen != nil
}
