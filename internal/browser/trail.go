package browser

// This file reads the "trail": the texts that the page has shown since the last action, even briefly. See inpage/trail.js.

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// pastTexts is the part of the trail that the current document cannot know: that of earlier documents and of alert dialogs.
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

// Recall looks for something that o would have found, but that appeared after the last action and has gone again, such as a
// toast. It returns that thing's text. If o checks for a text, only things that contain the text count. With
// noticesOnly, words do not count if they stood in one of the many like rows of a large render.
func (s *Session) Recall(ctx context.Context, o op.Op, noticesOnly bool) (text string, found bool, err error) {
	look := op.Op{Method: "recall", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Options: map[string]any{"notices": noticesOnly}, Args: []any{s.past()}}
	maps.Copy(look.Options, o.Options)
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

// OldAmong returns those of the given texts that were already on the page before the last action. A text
// that was there once is returned once. If that cannot be known, it returns none.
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

// split pairs each text with a different one of others that has the same letters. It returns the paired texts, and the rest.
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
