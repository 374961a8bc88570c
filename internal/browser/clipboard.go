package browser

// A browser has one clipboard for all its contexts. So a session keeps what its
// pages copied last, and tells each of its documents, where
// inpage/clipboard/main.js lets nothing else be pasted.

import (
	"encoding/json"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// clipboard is the in-page call that gives a document a session's content. It is empty, and
// never sent, until a page copies something.
type clipboard string

func (c clipboard) shareWith(doc protocol.Frame) {
	if c != "" {
		doc.Call(string(c))
	}
}

// withClipboard takes the notices of copies out of a tab's events, and passes the rest on.
func (s *Session) withClipboard(next protocol.Handler) protocol.Handler {
	return func(event protocol.Event) {
		switch e := event.(type) {
		case protocol.Notice:
			if strings.HasPrefix(e.JSON, `{"clipboard":`) {
				s.onCopied(e)
				return
			}
		case protocol.FrameReady:
			s.mu.Lock()
			s.traces.clipboard.shareWith(e.Frame)
			s.mu.Unlock()
		}
		next(event)
	}
}

func (s *Session) onCopied(e protocol.Notice) {
	notice, err := decode[struct{ Clipboard string }]([]byte(e.JSON))
	if err != nil {
		return // the page has forged it
	}
	call, _ := json.Marshal(map[string]any{"name": "clipboardShare", "args": []string{notice.Clipboard}}) // strings always encode
	s.mu.Lock()
	defer s.mu.Unlock()
	s.traces.clipboard = clipboard(call)
	for _, t := range s.tabs {
		for _, f := range t.frames {
			s.traces.clipboard.shareWith(f.doc)
		}
	}
}
