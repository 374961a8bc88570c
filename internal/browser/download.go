package browser

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/prettyplay/prettyplay/internal/op"
)

type download struct{ state string }

// watchDownloads lets a browser of our own save downloads in its profile. A
// remote one only reports them, since we could not clear its disk.
func (s *Session) watchDownloads() {
	behavior := params{"behavior": "deny", "browserContextId": s.id, "eventsEnabled": true}
	if p := s.browser.process; p != nil {
		// The file is named by its id, so the page has no say in the path.
		behavior["behavior"], behavior["downloadPath"] = "allowAndName", p.Scratch()
	}
	s.browser.conn.Send("", "Browser.setDownloadBehavior", behavior)
}

func (s *Session) onDownload(event json.RawMessage) {
	p := decode[struct{ FrameID, GUID, URL, SuggestedFilename string }](event)
	t := s.tabWhere(func(t *tab) bool { return t.urls[p.FrameID] != "" || t.frames[p.FrameID] != nil })
	if t == nil {
		return
	}
	if p.FrameID == t.id {
		t.pending = nil
	}
	if t.opener != nil && !t.announced { // a tab that was opened only to download
		t = t.opener
	}
	s.downloads[p.GUID] = &download{state: "inProgress"}
	t.emit("download", op.Download{ID: p.GUID, URL: p.URL, SuggestedFilename: p.SuggestedFilename})
}

func (s *Session) onDownloadProgress(event json.RawMessage) {
	p := decode[struct{ GUID, State string }](event)
	d := s.downloads[p.GUID]
	if d == nil {
		return
	}
	d.state = p.State
	if p.State == "completed" && s.browser.process != nil {
		_ = os.Remove(filepath.Join(s.browser.process.Scratch(), filepath.Base(p.GUID))) // step code cannot read it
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
	err := r.await(r.s.browser.conn.Send("", "Browser.cancelDownload", params{"guid": arg[op.Download](r, 0).ID, "browserContextId": r.s.id}), nil)
	if errors.Is(goneIfRefused(err), errGone) { // it has ended already
		return nil, nil
	}
	return nil, err
}
