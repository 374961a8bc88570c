package browser

// This file asks what the page has shown since the last action, and no longer does. See inpage/trail.js.

import (
	"context"
	"encoding/json"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// pastTexts is the part of an action's trail that its document no longer holds.
type pastTexts struct {
	Action int
	Frames []json.RawMessage
}

const maxPast = 100

// keepPast is called with mu held.
func (s *Session) keepPast(more pastTexts) {
	past := &s.recording.past
	if past.Action != s.answers.Action() {
		*past = pastTexts{Action: s.answers.Action()}
	}
	if more.Action == past.Action && len(past.Frames) < maxPast {
		past.Frames = append(past.Frames, more.Frames...)
	}
}

// onUnclaimedDialog puts an alert that no step code asked for on the trail. The caller holds mu.
func (t *tab) onUnclaimedDialog(e protocol.DialogOpened) {
	if e.Type != "alert" {
		return
	}
	role := "status"
	if sentence.SpeaksOfFailure(e.Message) {
		role = "alert"
	}
	frame, _ := json.Marshal([]fields{{"text": e.Message, "path": []fields{
		{"id": 1, "tag": "html"}, {"id": 2, "tag": "body"}, {"id": 3, "tag": "main"}, {"id": 4, "tag": "div", "attributes": [][2]string{{"role", role}}},
	}}})
	t.s.keepPast(pastTexts{t.s.answers.Action(), []json.RawMessage{frame}})
	t.s.answers.Note(t.id, answer.News{Alert: true}, time.Now())
}

// past returns what the in-page code needs to complete its trail.
func (s *Session) past() []json.RawMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.recording.past.Action != s.answers.Action() {
		return nil
	}
	return s.recording.past.Frames
}

// Recall returns the text of something that has come since the last action and gone again, and that
// o would have found. With a text among its arguments, o finds only what contains that.
func (s *Session) Recall(ctx context.Context, o op.Op) (text string, found bool, err error) {
	look := op.Op{Method: "recall", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Options: o.Options, Args: []any{s.past()}}
	if m := o.Meaning(); m.Topic == op.Text {
		look.Args = append(look.Args, o.Args[0], m.Seen)
	}
	recalled, err := op.Do(ctx, s.Driver(), look)
	if op.CauseOf(err) != "" { // such as a frame that has gone
		return "", false, nil
	}
	text, found = recalled.(string)
	return s.secrets.Redact(text), found, err
}

// OldAmong returns those of some texts on the page that were there before the last action, each as
// often as it was. Where that cannot be told, it returns none.
func (s *Session) OldAmong(ctx context.Context, texts []string) []string {
	var before []string
	var known bool
	s.Answers(func(t *answer.Tracker) { before, known = t.Before() })
	if known {
		old, _ := split(texts, before)
		return old
	}
	var came *[]string
	if top, err := s.mainFrame(ctx); err != nil || top.call(ctx, &came, "trailNewTexts") != nil || came == nil {
		return nil
	}
	_, old := split(texts, *came)
	return old
}

// split returns the texts that have a counterpart of their own among others, and the rest.
func split(texts, others []string) (paired, rest []string) {
	left := map[string]int{}
	for _, text := range others {
		left[sentence.Letters(text)]++
	}
	for _, text := range texts {
		if left[sentence.Letters(text)]--; left[sentence.Letters(text)] >= 0 {
			paired = append(paired, text)
		} else {
			rest = append(rest, text)
		}
	}
	return paired, rest
}
