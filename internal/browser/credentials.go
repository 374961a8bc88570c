package browser

// This file tells the session's secrets of the credentials that nobody declared.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// noteCredentials takes those that an event shows, which costs no round trip. The caller holds mu.
func (t *tab) noteCredentials(e protocol.Event) {
	note := func(address string) {
		if strings.HasPrefix(address, "http") && strings.ContainsAny(address, "=@") {
			t.s.secrets.NoteText(address)
		}
	}
	switch e := e.(type) {
	case protocol.RequestStarted:
		note(e.URL)
		for name, value := range e.Headers {
			t.s.secrets.NoteHeader(name, value)
		}
	case protocol.Navigated:
		note(e.URL)
	case protocol.NavigatedWithin:
		note(e.URL)
	}
}

// credentialsLimit bounds the wait for a frame that is stuck.
const credentialsLimit = time.Second

// FindCredentials takes those in the cookies, and in the storage of the open documents. It costs a
// round trip, so it is for when something of the page is about to be shown. What cannot be read is skipped.
func (s *Session) FindCredentials(ctx context.Context) {
	if s.life.Err() != nil { // the context may be another test's by now
		return
	}
	var stored []protocol.Reply[string]
	for _, f := range s.allFrames() {
		s.mu.Lock()
		answers := !f.tab.closed && f.tab.excuse() == ""
		s.mu.Unlock()
		if answers {
			stored = append(stored, f.start("storedValues"))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, stuckAfter)
	defer cancel()
	cookies, _ := s.context.Cookies().Await(ctx)
	for _, c := range cookies {
		s.secrets.NoteHeld(c.Name, c.Value)
	}
	ctx, cancel = context.WithTimeout(ctx, credentialsLimit)
	defer cancel()
	for _, reply := range stored {
		answer, _ := reply.Await(ctx)
		items, _ := decode[[][2]string]([]byte(answer))
		for _, item := range items {
			s.secrets.NoteHeld(item[0], item[1])
		}
	}
}

// watchForPassword finds out whether a param in text is about to go into a password field, where focused
// has found it. The question travels with the keys, and the function that it returns takes the answer.
func (r *run) watchForPassword(text string, focused outcome) (done func()) {
	params := r.s.secrets.ParamsIn(text)
	if len(params) == 0 {
		return func() {}
	}
	frames := []*frame{focused.at.frame}
	if frames[0] == nil {
		frames = r.tab.allFrames()
	}
	var replies []protocol.Reply[string]
	for _, f := range frames {
		replies = append(replies, f.start("passwordHasFocus"))
	}
	return func() {
		ctx, cancel := context.WithTimeout(r.ctx, credentialsLimit)
		defer cancel()
		if slices.ContainsFunc(replies, func(reply protocol.Reply[string]) bool { answer, _ := reply.Await(ctx); return answer == "true" }) {
			for _, value := range params {
				r.s.secrets.NotePassword(value)
			}
		}
	}
}
