package browser

// This file holds back what a person does in a visible browser, so that a step can do it in their place.
// inpage/hands has the other half.

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// Gesture is one thing that a person did, and the page has not seen.
type Gesture struct {
	// Kind is click, right-click, point, drag, enter (a field), key, typing (a key that only edits a field),
	// edit, choose, upload, open or close.
	Kind string
	// Count is the number of clicks in a row: 2 for a double click.
	Count int
	// Key is spelled as for keyboard.press.
	Key string
	// Values are the new text of an edited field, the labels of the chosen options, the names of files, or an address.
	Values []string
	// Password marks an edit of a password field. Set marks an edit of a field that takes no typed text, such as a
	// date or a slider. Name is the field's accessible name, or else its name attribute.
	Password, Set bool
	Name          string
	// At is where the pointer was, unless that was in a frame.
	At *protocol.Point
	// Number identifies the gesture within its document.
	Number int

	frame *frame
}

// Question is a confirm or a prompt of the page.
type Question struct{ Type, Message, Default string }

// Hands holds back the input of the person at a session's browser. Typing, scrolling and mouse moves
// still reach the page. Everything else is swallowed, and becomes a [Gesture].
type Hands struct {
	s    *Session
	stop context.CancelFunc

	// Guarded by the session's mu.
	idle     bool // nothing is being done in the person's place
	queue    []Gesture
	edit     *Gesture
	question *Question
	asking   bool
	reply    *struct{ Text *string }
	heard    map[*frame]int // the number of the last gesture, for each document that has the script

	telling sync.Mutex // keeps calls to the documents in order
}

var handsScript = sync.OnceValue(func() string { return joinScripts("inpage/hands/*.js") + "; exported" })

// ErrWindowClosed says that the person has closed the last tab, or the browser.
var ErrWindowClosed = errors.New("the browser's window was closed")

// HoldInput begins to hold back a person's input, until [Hands.Close].
func (s *Session) HoldInput(ctx context.Context) *Hands {
	h := &Hands{s: s, heard: map[*frame]int{}}
	ctx, h.stop = context.WithCancel(ctx)
	s.update(func() { s.hands = h })
	go func() {
		isNew := func(f *frame) bool { _, known := h.heard[f]; return !known }
		for s.until(ctx, forever(), func() bool { return slices.ContainsFunc(h.frames(), isNew) }) == nil {
			h.tell(ctx, "answerPing")
		}
	}()
	return h
}

// Close gives the pages back to the person.
func (h *Hands) Close() {
	h.stop()
	h.tell(context.Background(), "handsEnd")
	h.s.update(func() { h.s.hands = nil })
}

// frames returns every document of the session. The caller holds mu.
func (h *Hands) frames() (all []*frame) {
	for _, t := range h.s.tabs {
		for _, f := range t.frames {
			if !t.private {
				all = append(all, f)
			}
		}
	}
	return all
}

// tell calls the named function in every document, after telling each whether the person's input may pass
// now. It ignores errors, since a document that is unloading does not answer.
func (h *Hands) tell(ctx context.Context, name string, args ...any) {
	h.telling.Lock()
	defer h.telling.Unlock()
	h.s.mu.Lock()
	frames, idle := h.frames(), h.idle && len(h.queue) == 0
	before := h.heard
	h.heard = map[*frame]int{}
	numbers := make([]int, len(frames))
	for i, f := range frames {
		h.heard[f], numbers[i] = before[f], before[f]
	}
	h.s.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	var calls []*protocol.Call
	for i, f := range frames {
		if _, known := before[f]; !known {
			_ = f.doc.Load(handsScript()).Wait(ctx)
		}
		calls = append(calls, f.start("handsTurn", idle, numbers[i], f.id).Call, f.start(name, args...).Call)
	}
	for _, call := range calls {
		_ = call.Wait(ctx)
	}
}

// send gives input to the tab. While a person's is held back, the pages are told to let this through.
func (t *tab) send(events []protocol.Input) *protocol.Call {
	t.s.mu.Lock()
	h, id := t.s.hands, t.s.nextID()
	t.s.mu.Unlock()
	if h == nil {
		return t.page.Input(events...)
	}
	ours := []string{}
	for _, event := range events {
		if key, isKey := event.(protocol.Key); isKey && key.Down {
			ours = append(ours, key.Name)
		} else if _, isText := event.(protocol.Text); !isText && !isKey {
			ours = append(ours, "mouse")
		}
	}
	h.tell(t.s.life, "handsLetThrough", id, ours)
	sent := t.page.Input(events...)
	return protocol.AsyncCall(func() error {
		err := sent.Err()
		go h.tell(t.s.life, "handsLetThrough", id, nil)
		return err
	})
}

// hear handles the events that come from the person, and reports whether the tab should skip this one. The caller holds mu.
func (h *Hands) hear(t *tab, event protocol.Event) (taken bool) {
	switch e := event.(type) {
	case protocol.Notice:
		return strings.HasPrefix(e.JSON, `{"hands":`) && h.onNotice(t, e)
	case protocol.NavigationStarted: // if the page did not ask for it, the address bar or a browser button did
		if h.idle && t.pending == nil && t == h.s.current && e.URL != t.requests.download {
			h.queue = append(h.queue, Gesture{Kind: "open", Values: []string{e.URL}})
		}
	case protocol.Closed:
		if h.idle && t == h.s.current {
			h.queue = append(h.queue, Gesture{Kind: "close"})
		}
	case protocol.DialogOpened:
		if h.asking {
			return true
		}
		claimed := slices.ContainsFunc(h.s.listeners, func(l *listener) bool {
			return l.tab == t && l.event == "dialog" && l.value == nil && l.ctx.Err() == nil
		})
		if !claimed && (e.Type == "confirm" || e.Type == "prompt") {
			h.question = &Question{e.Type, e.Message, e.DefaultValue}
			e.Answer(false, "")
			return true
		}
	}
	return false
}

func (h *Hands) onNotice(t *tab, e protocol.Notice) bool {
	var notice struct {
		Hands struct {
			Gesture
			Frame string
			Reply *struct{ Text *string }
		}
	}
	if json.Unmarshal([]byte(e.JSON), &notice) != nil {
		return false
	}
	g := notice.Hands.Gesture
	switch g.frame = t.frames[notice.Hands.Frame]; {
	case notice.Hands.Reply != nil:
		h.reply = notice.Hands.Reply
	case g.frame == nil:
	case g.Kind == "edit":
		h.edit = &g
	default:
		h.queue, h.heard[g.frame] = append(h.queue, g), g.Number
	}
	return true
}

// Wait returns once the person has made a gesture, or the page has asked a question.
func (h *Hands) Wait(ctx context.Context) error {
	err := h.s.until(ctx, forever(), func() bool { return len(h.queue) > 0 || h.question != nil || h.s.current.closed })
	if !h.HasTabs() {
		return ErrWindowClosed
	}
	return err
}

// HasTabs reports whether any tab is still open.
func (h *Hands) HasTabs() bool {
	h.s.mu.Lock()
	defer h.s.mu.Unlock()
	return !h.s.current.closed && h.s.browser.conn.Err() == nil
}

// Hold keeps all of the person's input back, their typing too, until release is called.
func (h *Hands) Hold(ctx context.Context) (release func()) {
	h.s.update(func() { h.idle = false })
	h.tell(ctx, "answerPing")
	return func() {
		h.s.update(func() { h.idle = true })
		h.tell(ctx, "answerPing")
	}
}

// Take waits up to wait for a gesture, and removes and returns the oldest one if it fits. The meaning of a key
// (typing, a click or a plain key) is decided by the element that has the focus now.
func (h *Hands) Take(ctx context.Context, wait time.Duration, fits func(Gesture) bool) (g Gesture, ok bool) {
	_ = h.s.until(ctx, time.Now().Add(wait), func() bool { return len(h.queue) > 0 })
	h.s.update(func() {
		if ok = len(h.queue) > 0 && fits(h.queue[0]); ok {
			g, h.queue = h.queue[0], h.queue[1:]
		}
	})
	if g.Kind == "key" {
		h.call(ctx, g, &g, "handsReadKey")
	}
	return g, ok
}

// Editing reports whether [Hands.TakeEdit] has anything to return.
func (h *Hands) Editing() bool {
	h.s.mu.Lock()
	defer h.s.mu.Unlock()
	return h.edit != nil && len(h.edit.Values) > 0
}

// TakeEdit returns what the person has typed into a field since the last call.
func (h *Hands) TakeEdit(ctx context.Context) (g Gesture, ok bool) {
	h.tell(ctx, "answerPing") // what the pages have reported comes first
	h.s.update(func() {
		if h.edit != nil {
			g, h.edit = *h.edit, nil
		}
	})
	h.call(ctx, g, &g, "handsTakeEdit")
	return g, len(g.Values) > 0
}

// call runs an in-page function on a gesture, in its document. Errors are ignored: if the document has gone, so has the target.
func (h *Hands) call(ctx context.Context, g Gesture, out any, name string, args ...any) {
	if g.frame != nil {
		_ = g.frame.call(ctx, out, name, append([]any{g.Number}, args...)...)
	}
}

// Elsewhere reports whether a gesture was made in another tab than the one that steps work on.
func (h *Hands) Elsewhere(g Gesture) bool { return g.frame != nil && g.frame.tab != h.s.currentTab() }

// Mark gives the state "marked" to a gesture's element and those around it, in the model for ranking.
// Part is "target", "drop" for the end of a drag, or "trail" for what the pointer crossed before.
func (h *Hands) Mark(ctx context.Context, g Gesture, part string) {
	h.tell(ctx, "handsMark")
	h.call(ctx, g, nil, "handsMark", part)
}

// Digest returns a text that changes with what the current tab shows or has marked, or "" if that cannot be told.
// It costs far less than the page's model.
func (h *Hands) Digest(ctx context.Context) string {
	var all []string
	for _, f := range h.s.currentTab().allFrames() {
		var digest json.Number
		if f.call(ctx, &digest, "handsDigest") != nil {
			return ""
		}
		all = append(all, f.id+" "+digest.String())
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// Revert gives an edited field its old value back. If that takes typing, it only focuses the field,
// and returns the text to type with done false.
func (h *Hands) Revert(ctx context.Context, g Gesture) (before string, done bool) {
	var typed *string
	if h.call(ctx, g, &typed, "handsRevert"); typed == nil {
		return "", true
	}
	return *typed, false
}

// TakesClick reports whether a gesture's target is a text field that is still at its point.
func (h *Hands) TakesClick(ctx context.Context, g Gesture) (takes bool) {
	h.call(ctx, g, &takes, "handsTakesClick", g.At)
	return takes
}

// GiveBack focuses a gesture's field for the person, and opens the browser's own list or picker if the field has one.
func (h *Hands) GiveBack(ctx context.Context, g Gesture) { h.call(ctx, g, nil, "handsGiveBack") }

// AsPerson runs input that is the person's own, so that what it types counts as their edit.
func (h *Hands) AsPerson(ctx context.Context, g Gesture, input func()) {
	h.call(ctx, g, nil, "handsCountEdits", true)
	input()
	h.call(ctx, g, nil, "handsCountEdits", false)
}

// Pointer returns where the last step has left the pointer.
func (h *Hands) Pointer() protocol.Point { return h.s.currentTab().input.at }

// TakeQuestion returns a confirm or a prompt that was dismissed since the last call, because no step expected it.
func (h *Hands) TakeQuestion() (q *Question) {
	h.s.update(func() { q, h.question = h.question, nil })
	return q
}

// NoteChoices records which boxes are checked and which options are selected. putBack restores them without firing events.
func (h *Hands) NoteChoices(ctx context.Context) (putBack func()) {
	h.tell(ctx, "handsNoteChoices")
	return func() { h.tell(ctx, "handsPutChoicesBack") }
}

// Ask puts a page's question to the person, in the browser's own dialog. The answer is nil if they dismiss it.
func (h *Hands) Ask(ctx context.Context, q Question) (answer *string, err error) {
	top, err := h.s.mainFrame(ctx)
	if err != nil {
		return nil, err
	}
	h.s.update(func() { h.asking, h.reply = true, nil })
	defer h.s.update(func() { h.asking = false })
	top.start("handsAsk", q.Type, q.Message, q.Default)
	err = top.tab.until(ctx, forever(), func() bool {
		if h.reply != nil {
			answer = h.reply.Text
		}
		return h.reply != nil
	})
	return answer, err
}

// CloseNewTabs closes the tabs that the current one has opened, and reports whether there were any.
func (h *Hands) CloseNewTabs(ctx context.Context) bool {
	var opened []*tab
	h.s.update(func() {
		for _, t := range h.s.tabs {
			if t.opener == h.s.current && !t.closed && !t.downloaded {
				opened, t.announced = append(opened, t), true // so that no step gets it as a popup
				t.page.Close(false)
			}
		}
	})
	// A tab that fails to close is left for the next line of the recording to run into.
	_ = h.s.until(ctx, time.Now().Add(startLimit), func() bool { return !slices.ContainsFunc(opened, func(t *tab) bool { return !t.closed }) })
	return opened != nil
}
