package browser

import (
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// onEvent keeps the tab's state current.
func (t *tab) onEvent(e protocol.Event) { t.s.update(func() { t.apply(e) }) }

// apply, like the functions that it calls, runs with the session's mu held.
func (t *tab) apply(event protocol.Event) {
	t.record(event)
	t.s.traces.note(event)
	t.s.restState.events++
	if t.s.hands != nil && t.s.hands.hear(t, event) {
		return
	}
	switch e := event.(type) {
	case protocol.Closed:
		t.onClosed()
	case protocol.Broken:
		t.broken = e.Err

	case protocol.FrameReady:
		t.frames[e.Frame.ID()] = &frame{tab: t, id: e.Frame.ID(), doc: e.Frame}
		t.wakes++
	case protocol.FrameGone:
		if t.frameShowing(e.Frame) != nil {
			delete(t.frames, e.Frame.ID())
		}
		t.wakes++
	case protocol.FrameRemoved:
		delete(t.frames, e.Frame)
		delete(t.urls, e.Frame)
		delete(t.refreshing, e.Frame)
		t.requests.drop(func(r request) bool { return r.frame == e.Frame })
	case protocol.Notice:
		t.onNotice(e)

	case protocol.NavigationRequested:
		// The browser may report the navigation's start before the page's request for it arrives.
		if t.pending == nil || !t.pending.started {
			t.pending = &navigation{url: e.URL, requested: time.Now()}
		}
	case protocol.NavigationStarted:
		if e.URL != t.requests.download {
			t.pending = &navigation{url: e.URL, loader: e.Document, requested: time.Now(), started: true}
		}
	case protocol.NavigationEnded:
		t.endNavigation(e.Document)
	case protocol.LoadingStarted:
		if t.pending != nil {
			t.pending.started = true
		}
	case protocol.LoadingStopped:
		if t.pending != nil && t.pending.started {
			t.pending = nil
		}
		t.doc.parsed, t.doc.loaded = true, true
	case protocol.AlreadyShown:
		t.onAlreadyShown(e)
	case protocol.Navigated:
		t.onNavigated(e)
	case protocol.NavigatedWithin:
		t.onNavigatedWithin(e)
	case protocol.Parsed:
		t.doc.parsed, t.requests.acted = true, time.Now()
	case protocol.Loaded:
		t.doc.parsed, t.doc.loaded, t.requests.acted = true, true, time.Now()

	case protocol.ConsoleMessage:
		if e.Type == "error" {
			t.s.answers.Logged(e.Text, time.Now())
		}

	case protocol.RequestStarted:
		t.s.answers.Sending(e.Method, e.URL)
		t.onRequest(e)
	case protocol.ResponseStarted:
		t.onResponse(e)
	case protocol.RequestEnded:
		t.onRequestEnded(e)

	case protocol.DialogOpened:
		t.onDialog(e)
	case protocol.FileChooserOpened:
		t.onFileChooser(e)
	case protocol.DragCaught:
		t.dragCaught = true
	}
}

// frameShowing returns nil for a document that has been replaced.
func (t *tab) frameShowing(doc protocol.Frame) *frame {
	if f := t.frames[doc.ID()]; f != nil && f.doc == doc {
		return f
	}
	return nil
}

// onNotice receives what the in-page code reports of its own accord.
func (t *tab) onNotice(e protocol.Notice) {
	notice, err := decode[struct {
		Token    int
		Verdict  string
		News     ledgerNews
		Download bool
		Working  bool
		URL      string
		Trail    *pastTexts
	}]([]byte(e.JSON))
	switch {
	case err != nil:
		t.broken = err
	case notice.Working:
		t.workingAt, t.unanswered = time.Now(), nil
	case notice.Download:
		t.s.downloads.asked++
		if t.requests.download = notice.URL; t.pending != nil && t.pending.url == notice.URL {
			t.pending = nil
		}
	case notice.Trail != nil:
		t.s.keepPast(*notice.Trail)
	case notice.Verdict == "":
		t.onLedgerNews(notice.News)
		t.wakes++
	case notice.Token == t.gesture.token && t.gesture.verdict == "":
		t.gesture.verdict = notice.Verdict
	}
}
