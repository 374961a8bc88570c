package browser

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// listener waits for one event of a tab.
type listener struct {
	ctx   context.Context
	tab   *tab
	event string
	value any
}

type dialog struct {
	tab          *tab
	session      string
	origin       string
	defaultValue string
}

type chooser struct {
	frame *frame
	node  int
}

type download struct{ state string }

// forever is the deadline of what waits as long as its context lasts.
func forever() time.Time { return time.Now().Add(24 * 365 * time.Hour) }

// listen begins to wait for an event, and returns the rest of the wait.
func (r *run) listen() method {
	s, t := r.s, r.tab
	l := &listener{ctx: r.ctx, tab: t, event: arg[string](r, 0)}
	s.update(func() {
		s.listeners = append(s.listeners, l)
		if l.event == "filechooser" && !t.choosing {
			t.choosing = true
			for _, session := range t.sessions() {
				s.browser.conn.Send(session, "Page.setInterceptFileChooserDialog", params{"enabled": true})
			}
		}
	})
	return func(r *run) (any, error) {
		arrived := func() bool { return l.value != nil }
		var err error
		if r.op.Method == "once" {
			err = t.until(r.ctx, forever(), arrived)
		} else {
			err = r.watch(arrived)
		}
		s.update(func() { s.listeners = slices.DeleteFunc(s.listeners, func(other *listener) bool { return other == l }) })
		switch {
		case arrived():
			return l.value, nil
		case errors.Is(err, errLate):
			return nil, r.fail(op.Timeout, "no %s came%s", l.event, r.waited())
		}
		return nil, err
	}
}

// emit hands an event to all who wait for it, and returns one of them. The caller holds mu.
func (t *tab) emit(event string, value any) (heard *listener) {
	for _, l := range t.s.listeners {
		if l.tab == t && l.event == event && l.value == nil && l.ctx.Err() == nil {
			l.value, heard = value, l
		}
	}
	return heard
}

func (t *tab) onDialog(e cdp.Event) {
	p := decode[struct{ URL, Message, Type, DefaultPrompt string }](e.Params)
	s := t.s
	id := s.nextID()
	s.dialogs[id] = &dialog{tab: t, session: e.SessionID, origin: config.Origin(p.URL), defaultValue: p.DefaultPrompt}
	// Dismissing beforeunload would undo the navigation that the step asked for.
	accept := s.settings.Browser.AcceptDialogs || p.Type == "beforeunload"
	if l := t.emit("dialog", op.Dialog{ID: id, Type: p.Type, Message: p.Message, DefaultValue: p.DefaultPrompt}); l != nil {
		// A claim that is never answered must not block the steps that follow.
		context.AfterFunc(l.ctx, func() { s.update(func() { s.settleDialog(id, accept, nil) }) })
	} else {
		s.settleDialog(id, accept, nil)
	}
}

// settleDialog answers a dialog unless it is answered already. The caller holds mu.
func (s *Session) settleDialog(id int, accept bool, text *string) bool {
	d := s.dialogs[id]
	if d == nil {
		return false
	}
	delete(s.dialogs, id)
	if text == nil {
		text = &d.defaultValue
	}
	s.browser.conn.Send(d.session, "Page.handleJavaScriptDialog", params{"accept": accept, "promptText": *text})
	return true
}

func (r *run) answerDialog() (any, error) {
	id := arg[op.Dialog](r, 0).ID
	text, secret := r.text(1) // as in Playwright, accept() answers a prompt with no text
	r.s.mu.Lock()
	d := r.s.dialogs[id]
	r.s.mu.Unlock()
	if d != nil && secret {
		if err := r.allowSecret(d.origin); err != nil {
			return nil, err
		}
	}
	r.s.update(func() { r.sent = r.s.settleDialog(id, r.op.Method == "dialog.accept", &text) })
	if !r.sent {
		return nil, r.fail(op.Invalid, "the dialog is answered already")
	}
	return nil, nil
}

func (t *tab) onFileChooser(e cdp.Event) {
	p := decode[struct {
		FrameID, Mode string
		BackendNodeID int
	}](e.Params)
	if f := t.frames[p.FrameID]; f != nil {
		id := t.s.nextID()
		if t.emit("filechooser", op.FileChooser{ID: id, Multiple: p.Mode == "selectMultiple"}) != nil {
			t.s.choosers[id] = chooser{f, p.BackendNodeID}
		}
	}
}

func (r *run) chooseFiles() (any, error) {
	r.s.mu.Lock()
	c := r.s.choosers[arg[op.FileChooser](r, 0).ID]
	r.s.mu.Unlock()
	gone := r.fail(op.NotFound, "the input that opened the file chooser is gone")
	var node struct{ Object struct{ ObjectID string } }
	if c.frame == nil {
		return nil, gone
	}
	err := r.await(c.frame.send("DOM.resolveNode", params{"backendNodeId": c.node, "executionContextId": c.frame.worldNumber}), &node)
	var element int
	if err == nil {
		keep := c.frame.send("Runtime.callFunctionOn", params{"objectId": node.Object.ObjectID, "functionDeclaration": "function () { return `${prettyplay.keep(this)}` }"})
		err = c.frame.result(r.ctx, keep, r.answerBy(), &element)
	}
	var o outcome
	if err == nil {
		err = r.call(c.frame, &o, "actChooseFiles", element, arg[[]op.File](r, 1))
	}
	switch {
	case errors.Is(goneIfRefused(err), errGone):
		return nil, gone
	case err == nil && !o.ok():
		return nil, r.failure(o)
	}
	r.tab.stir(r.began)
	return nil, err
}

// watchDownloads lets a browser of our own save downloads in its profile. A
// remote one only reports them, since we could not clear its disk.
func (s *Session) watchDownloads() {
	behavior := params{"behavior": "deny", "browserContextId": s.id, "eventsEnabled": true}
	if p := s.browser.process; p != nil {
		// The file is named by its id, so the page has no say in the path.
		behavior["behavior"], behavior["downloadPath"] = "allowAndName", p.Downloads()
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
		_ = os.Remove(filepath.Join(s.browser.process.Downloads(), filepath.Base(p.GUID))) // step code cannot read it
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
