package browser

// Opening a context is most of a short test's time. So sessions are made ready
// ahead: a new one while a test runs, or the last test's, wiped.

import (
	"context"
	"runtime"
	"slices"
)

// spare is a session that is being made ready for a test to come.
type spare struct {
	screen screen
	// settings is empty for a new session. A wiped one keeps the emulation of its last test.
	settings string
	ready    chan struct{}
	session  *Session // nil if it came to nothing
}

// session returns a session with no state: a spare if one fits, or a new one.
func (b *instance) session(ctx context.Context, sc screen, settings string) (s *Session, err error) {
	for s == nil && ctx.Err() == nil {
		taken := b.takeSpare(sc, settings)
		if taken == nil {
			break
		}
		s = taken.await(ctx)
	}
	if s == nil {
		s, err = b.newSession(ctx, sc)
	}
	if b.oneFocus {
		b.holdFor(s)
	} else if err == nil {
		b.beginSpare(sc)
	}
	return s, err
}

func (sp *spare) fits(sc screen, settings string) bool {
	return sp.screen == sc && (sp.settings == "" || sp.settings == settings)
}

func (b *instance) takeSpare(sc screen, settings string) *spare {
	b.mu.Lock()
	i := slices.IndexFunc(b.spares, func(sp *spare) bool { return sp.fits(sc, settings) })
	if i >= 0 {
		defer b.mu.Unlock()
		taken := b.spares[i]
		b.spares = slices.Delete(b.spares, i, i+1)
		return taken
	}
	var unfit []*spare
	if b.oneFocus { // one that is still opening would take the focus
		unfit, b.spares = b.spares, nil
	}
	b.mu.Unlock()
	for _, sp := range unfit {
		sp.discard()
	}
	return nil
}

func (sp *spare) await(ctx context.Context) *Session {
	select {
	case <-ctx.Done():
	case <-sp.ready:
		if sp.session != nil && sp.session.currentTab().fault() == nil {
			return sp.session
		}
	}
	go sp.discard()
	return nil
}

func (sp *spare) discard() {
	if <-sp.ready; sp.session != nil {
		sp.session.end()
		sp.session.context.Close()
	}
}

// addSpare has prepare make a spare in the background. The caller holds mu.
func (b *instance) addSpare(sc screen, settings string, prepare func() *Session) {
	sp := &spare{screen: sc, settings: settings, ready: make(chan struct{})}
	// As many as go test runs at once, and one being wiped.
	if b.spares = append(b.spares, sp); len(b.spares) > runtime.GOMAXPROCS(0)+1 {
		go b.spares[0].discard()
		b.spares = b.spares[1:]
	}
	go func() {
		defer close(sp.ready)
		sp.session = prepare()
	}()
}

// beginSpare opens a new session for the next test, unless one is there for it.
func (b *instance) beginSpare(sc screen) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// A spare in a headed browser would be a second window in the way.
	if sc.Headed || slices.ContainsFunc(b.spares, func(sp *spare) bool { return sp.screen == sc }) {
		return
	}
	b.addSpare(sc, "", func() *Session {
		s, _ := b.newSession(context.Background(), sc) // a test that finds no spare opens its own, and reports the fault
		if s != nil {
			s.warm()
		}
		return s
	})
}

// warm has the browser do now what it would otherwise put off until the first step.
func (s *Session) warm() {
	s.context.Cookies() // sets up its network context
	for _, f := range s.currentTab().allFrames() {
		f.start("rehearse")
	}
}
