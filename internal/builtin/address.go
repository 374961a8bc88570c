package builtin

import (
	"fmt"
	"strings"
)

// compared returns the pattern for "contains", "starts with" or "ends with", if the reading has one of them.
func compared(r reading, t text, start string) (argument, bool) {
	before, after := t.edges(false)
	switch {
	case r.has("start"):
		before = start
	case r.has("end") && r.has("path"):
		after = `([?#]|$)`
	case r.has("end"):
		after = "$"
	case !r.has("part"):
		return t.argument(), false
	}
	if r.has("path") && !r.has("start") { // not in the host, the query or the fragment
		before = `^https?:\/\/[^/]+(?=\/)[^?#]*` + before
	}
	return t.regexp(before, after, "").argument(), true
}

func (l *look) checkURL(r reading) (answer, error) {
	wording := r.bindings["url"]
	if wording == nil {
		wording = wordingOf(r.bindings["text"])
	}
	if len(wording) > 1 {
		return answer{}, unquoted(wording)
	}
	t := l.relative(wording.text())
	start := "^"
	if strings.HasPrefix(t.String(), "/") {
		start = `^https?:\/\/[^/]+`
	}
	want, isPattern := compared(r, t, start)
	switch {
	case isPattern:
	case !isURL(wording):
		return answer{}, fmt.Errorf(`%s is not a URL or a path; start it with "/", or write "contains"`, wording)
	case r.has("path") || r.has("url"):
		want = t.regexp(start, `([?#]|$)`, "").argument()
	default:
		want = t.regexp(start, `$`, "").argument()
	}
	return l.ofPage(check{matcher: "toHaveURL", args: []argument{want}, not: r.has("not")})
}

func (l *look) checkTitle(r reading) (answer, error) {
	if bare := r.bindings["bare"]; bare != nil && bare[0].capitalised() && len(l.hits(bare, readable)) > 0 {
		return answer{}, fmt.Errorf("%w: the document's title", errNothing) // it is the field or value labelled Title
	}
	wording := wordingOf(r.bindings["text"])
	want, _ := compared(r, wording.text(), "^")
	c := check{matcher: "toHaveTitle", args: []argument{want}, not: r.has("not")}
	if l.doubts(wording, c, c.not) {
		return answer{}, unquoted(wording)
	}
	return l.ofPage(c)
}

func (l *look) ofPage(c check) (answer, error) {
	if c.not {
		return l.verdict(l.anchor(nil), c)
	}
	return l.verdict(c)
}
