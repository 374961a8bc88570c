package browser

import (
	"context"
	"errors"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Resize gives the current tab a viewport of that size, as page.setViewportSize does.
func (s *Session) Resize(ctx context.Context, width, height int) error {
	size := map[string]any{"width": float64(width), "height": float64(height)}
	_, err := op.Do(ctx, s.Driver(), op.Op{Method: "setViewportSize", Class: op.Navigation, Args: []any{size}, Timeout: s.settings.NavigationTimeout})
	return err
}

// resize counts as an input, so the next step waits for what the page's handlers begin.
func (r *run) resize() (any, error) {
	size, err := op.Decode[struct{ Width, Height int }](arg[map[string]any](r, 0))
	if err == nil {
		err = CheckSize(size.Width, size.Height)
	}
	if err != nil {
		return nil, r.fail(op.Invalid, "%s", err)
	}
	if _, err := r.beforeNavigating(); err != nil {
		return nil, err
	}
	r.s.update(func() { r.s.traces.lasting = true }) // a wipe keeps the tab's size
	if err := r.await(r.tab.page.Resize(size.Width, size.Height)); err != nil {
		return nil, err
	}
	// A page hears of its new size when it is next drawn.
	top, err := r.tab.mainFrame(r.ctx, r.answerBy())
	if err == nil {
		err = top.awaitDrawn(r.ctx)
	}
	if errors.Is(err, protocol.ErrGone) { // the page has reacted by navigating
		err = nil
	}
	return nil, err
}

// awaitDrawn waits for the document to be drawn once more, which one in the background may never be.
func (f *frame) awaitDrawn(ctx context.Context) error {
	token := f.tab.s.newToken()
	for deadline := time.Now().Add(redrawLimit); time.Now().Before(deadline); {
		var drawn bool
		if err := f.call(ctx, &drawn, "screenRedrawn", token); drawn || err != nil {
			return err
		}
		if err := sleep(ctx, pollEvery); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) newToken() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.nextID()
}
