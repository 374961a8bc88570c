package judge

import (
	"context"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Page is a person's page. For a check it may show a "still" in place of the live page. A still is a frozen copy of the page from
// some moment while the app was answering the last action, such as the moment when a toast showed.
type Page struct {
	Session *browser.Session
	// AnswerIsNew says that the last action had no answer in its file.
	AnswerIsNew bool
	// Affirmed has the checks since the last action that found something.
	Affirmed []sentence.Sentence

	viewer *browser.Viewer // nil until a step needs a still
	shows  *browser.Viewer // the viewer while it shows a still, or else nil
	// stillTexts are the texts of the still that was last shown.
	stillTexts []string
}

// Driver returns the driver of what the page shows: a still, or the live page.
func (p *Page) Driver() op.Driver {
	if p.shows != nil {
		return p.shows
	}
	return p.Session.Driver()
}

// Blank calls [browser.Session.Blank].
func (p *Page) Blank(ctx context.Context) (op.Driver, func(), error) { return p.Session.Blank(ctx) }

// show puts the still in place of the live page, and reports whether it could.
func (p *Page) show(ctx context.Context, still browser.Still) bool {
	if p.viewer == nil {
		viewer, err := p.Session.NewViewer(ctx)
		if err != nil {
			return false // the run on the live page will report the error
		}
		p.viewer = viewer
	}
	if p.ShowLive(); p.viewer.Show(ctx, still) {
		p.shows, p.stillTexts = p.viewer, still.Texts
	}
	return p.shows != nil
}

// ShowLive puts the live page back in place of any still.
func (p *Page) ShowLive() { p.shows = nil }

// CloseViewer releases the viewer in which stills are shown.
func (p *Page) CloseViewer() {
	if p.viewer != nil {
		p.viewer.Close()
	}
	p.viewer, p.shows = nil, nil
}

// IsInput reports whether an operation may change the page.
func IsInput(o op.Op) bool {
	return o.Class == op.Input || o.Class == op.Navigation || o.Class == op.Scroll
}

// readOnly is a driver that refuses to change the page.
type readOnly struct{ op.Driver }

func (r readOnly) Start(ctx context.Context, o op.Op) func() (any, error) {
	if IsInput(o) {
		return func() (any, error) {
			return nil, &op.Error{Cause: op.Refused, Message: "this look at the page may not change it"}
		}
	}
	return r.Driver.Start(ctx, o)
}

// Pause waits for d.
func Pause(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
