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
		err := t.pauseAll(ctx)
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

func (t *tab) pauseAll(ctx context.Context) error {
	s := t.s
	s.mu.Lock()
	sessions, loader := t.sessions(), t.doc.loader
	s.frozen = sessions
	s.mu.Unlock()
	for _, session := range sessions {
		if err := goneIfRefused(t.pause(ctx, session)); err != nil && !errors.Is(err, errGone) {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.pending != nil || t.doc.loader != loader {
		return errLate
	}
	return nil
}

func (t *tab) pause(ctx context.Context, session string) error {
	conn := t.s.browser.conn
	conn.Send(session, "Animation.setPlaybackRate", params{"playbackRate": 0})
	enabled := conn.Send(session, "Debugger.enable", params{"maxScriptsCacheSize": 0})
	// Debugger.pause would wait for the page's next statement. This is answered only after the thaw.
	conn.Send(session, "Runtime.evaluate", params{"expression": "debugger"})
	if err := t.await(ctx, enabled, time.Now().Add(overtime), nil); err != nil {
		return err
	}
	// Commands run in order, so this one is answered from inside the pause.
	return t.await(ctx, conn.Send(session, "Runtime.evaluate", params{"expression": "0"}), time.Now().Add(overtime), nil)
}

// Thaw lets a frozen tab run on. Timers that came due meanwhile fire at once.
func (s *Session) Thaw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, session := range s.frozen {
		s.browser.conn.Send(session, "Animation.setPlaybackRate", params{"playbackRate": 1})
		s.browser.conn.Send(session, "Debugger.disable", nil)
	}
	s.frozen = nil
}

// Frozen reports whether [Session.Freeze] is in force.
func (s *Session) Frozen() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frozen != nil
}
