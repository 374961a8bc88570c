package browser

// This file finds credentials that nobody declared as secrets, such as session cookies, so that they are masked too.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// noteCredentials notes the credentials in an event's address and headers, which costs no round trip. The caller holds mu.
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

// FindCredentials notes the credentials in the cookies and in the storage of the open documents. That costs a round
// trip, so call it only before showing something of the page. What cannot be read is skipped.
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

// watchForPassword marks the params in text as passwords if they are about to be typed into a password field. It asks the
// frame in focused, or else every frame, without waiting. Call done after typing, to read the reply.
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
