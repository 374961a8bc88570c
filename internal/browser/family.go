package browser

import (
	"context"

	"github.com/prettyplay/prettyplay/internal/browser/chromium"
	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
)

// family is a kind of browser: how one is found, started and spoken to.
type family struct {
	find    func(config.Browser) (string, error)
	start   func(context.Context, config.Browser) (*process.Process, error)
	connect func(context.Context, wire.Transport) (protocol.Browser, error)
	// oneFocus says that only one of its windows gets focus and blur events, so
	// sessions that are open at the same time need a browser each.
	oneFocus bool
}

func familyOf(config.Browser) family {
	return family{find: chromium.Find, start: chromium.Start, connect: devtools.Connect}
}

// Find returns the executable that the settings ask for.
func Find(b config.Browser) (path string, err error) { return familyOf(b).find(b) }

// held reports whether a browser with one focus is some session's. The caller holds running.
func (b *instance) held() bool { return b.holder != nil && b.holder.Err() == nil }

// holdFor makes a browser with one focus the session's until that is closed, or frees it if there is none.
// Its spare is opened only then, since a new window takes the focus.
func (b *instance) holdFor(s *Session) {
	running.Lock()
	defer running.Unlock()
	if b.holder = nil; s == nil {
		return
	}
	b.holder = s.life
	context.AfterFunc(s.life, func() {
		running.Lock()
		defer running.Unlock()
		if !b.held() {
			b.beginSpare(s.screen)
		}
	})
}
