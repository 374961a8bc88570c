package builtin

import (
	"fmt"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// checkFieldError reads `Title shows the error "Too short"` and "Title has no error".
func (l *look) checkFieldError(r reading) (answer, error) {
	remark, not := r.Slot("remark"), r.Negated() != r.Has("none")
	tone, _ := sentence.Tone(sentence.Introduction(r.Slot("text")))
	isError := sentence.KindOf(sentence.Singular(remark)) == "error" || tone == "error"
	part := r.Has("part")
	h, err := l.field(r.Target(), match.Field)
	loc := h.loc
	if err != nil {
		return answer{}, err
	}
	if !r.Has("text") {
		if !isError {
			return answer{}, fmt.Errorf("say which %s, in quotes", remark.Words())
		}
		return l.writeChecks(sees(loc, "toHaveError").negated(not))
	}
	wording := r.Wording()
	if !wording.Verbatim() || sentence.StateOf(wording) != "" {
		return answer{}, needsQuotes(wording)
	}
	message := showing(loc, textOf(wording), part)
	message.matcher = "toHaveMessage"
	c := message
	if isError {
		c.matcher = "toHaveError"
	}
	atAny := func() bool {
		fields := loc.root().find(fieldCSS).shown()
		for i := range min(l.count(fields), mostFields) {
			if message.loc = fields.nth(i); l.holds(message) {
				return true
			}
		}
		return false
	}
	switch shown := l.holds(message); {
	case shown && !l.holds(c):
		return answer{}, fmt.Errorf("%s is beside %s, but is marked as a hint or a success, and not as an error", wording, r.Target())
	case !shown && l.holds(showing(loc.root(), textOf(wording), part)) && !atAny():
		return answer{}, fmt.Errorf("the page shows %s, but nothing ties it to %s or to any other field", wording, r.Target())
	}
	return l.writeChecks(c.negated(not))
}

// mostFields bounds the search for the field that a message belongs to.
const mostFields = 50

// checkValueAndMessages checks a text field together with its messages. `Email does not show "Too short"` must hold of both the
// value and the messages. `Email shows "Too short"` is handled here only if a message has the words and the value does not.
func (l *look) checkValueAndMessages(h thing, r reading, not bool) (answer, bool) {
	if !isTyped(h.Node) || r.Has("part") || len(r.Wordings()) != 1 || !r.Wordings()[0].Verbatim() {
		return answer{}, false
	}
	t := textOf(r.Wordings()[0])
	value, message := showing(h.loc, t, false), sees(h.loc, "toHaveMessage", t.argument())
	checks := []check{message}
	if not {
		checks = []check{l.lacks(h, t, false), l.firstHolding(message.negated(true), sees(h.loc, "toHaveMessage", t.asWords().argument()).negated(true))}
	}
	a, err := l.writeChecks(checks...)
	return a, err == nil && (not || !l.holds(value) && l.holds(message))
}

// checkValidity reads "Title is invalid". Either the app's error mark or the browser's :invalid counts.
func (l *look) checkValidity(s span, valid bool) (answer, error) {
	h, err := l.field(s, match.Field)
	loc := h.loc
	if err != nil {
		return answer{}, err
	}
	marked, byBrowser := sees(loc, "toHaveError"), isShown(loc.and(selector(":invalid")))
	if valid {
		return l.writeChecks(marked.negated(true), byBrowser.negated(true))
	}
	return l.writeChecks(l.firstHolding(marked, byBrowser))
}

// isTyped reports whether n is a field that holds typed text.
func isTyped(n *match.Node) bool {
	return n.Is("<input>, <textarea>") && n.Is("field") && !n.Is("combobox")
}
