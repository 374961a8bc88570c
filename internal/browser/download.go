package browser

import (
	"os"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

type download struct{ state string }

func (s *Session) onDownloadEvent(event protocol.Event) {
	s.update(func() {
		switch e := event.(type) {
		case protocol.DownloadStarted:
			s.onDownload(e)
		case protocol.DownloadEnded:
			s.onDownloadEnded(e)
		}
	})
}

func (s *Session) onDownload(e protocol.DownloadStarted) {
	t := s.tabWhere(func(t *tab) bool { return t.urls[e.Frame] != "" || t.frames[e.Frame] != nil })
	if t == nil {
		return
	}
	if e.Frame == t.id {
		t.pending = nil
	}
	if t.opener != nil && !t.announced { // a tab that was opened only to download
		t = t.opener
	}
	s.downloads[e.ID] = &download{state: "inProgress"}
	t.emit("download", op.Download{ID: e.ID, URL: e.URL, SuggestedFilename: e.SuggestedFilename})
}

func (s *Session) onDownloadEnded(e protocol.DownloadEnded) {
	d := s.downloads[e.ID]
	if d == nil {
		return
	}
	d.state = "canceled"
	if e.Path != "" {
		d.state = "completed"
		_ = os.Remove(e.Path) // step code cannot read it
	}
}

func (r *run) downloadFailure() (any, error) {
	if r.s.browser.process == nil {
		return nil, r.fail(op.Refused, "a remote browser (browser.endpoint) reports a download but does not save it, so only its url() and suggestedFilename() can be checked")
	}
	id := arg[op.Download](r, 0).ID
	var state string
	deadline := r.deadline
	if r.op.Timeout == 0 {
		deadline = forever()
	}
	err := r.s.until(r.ctx, deadline, func() bool {
		if d := r.s.downloads[id]; d != nil {
			state = d.state
		}
		return state != "inProgress"
	})
	if err != nil || state == "completed" {
		return nil, err
	}
	return "canceled", nil
}

func (r *run) cancelDownload() (any, error) {
	return nil, r.await(r.s.context.CancelDownload(arg[op.Download](r, 0).ID))
}
