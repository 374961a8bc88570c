package builtin

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// patternOf returns the pattern for "contains", "starts with" or "ends with", if the reading has one of them.
func patternOf(r reading, t text, start string) (argument, bool) {
	before, after := t.edges()
	switch {
	case r.Has("start"):
		before = start
	case r.Has("end") && r.Has("path"):
		after = `([?#]|$)`
	case r.Has("end"):
		after = "$"
	case !r.Has("part"):
		return t.argument(), false
	}
	if r.Has("path") && !r.Has("start") { // not in the host, the query or the fragment
		before = `^https?:\/\/[^/]+(?=\/)[^?#]*` + before
	}
	return t.regexp(before, after, "").argument(), true
}

// openPart finds a placeholder in a route pattern: *, {id}, <id>, :id or [id].
var openPart = regexp.MustCompile(`\*|\{[\w.-]+\}|<[\w:]+>|/(:\w+|\[\w+\])`)

// writtenOut returns an error for a route pattern such as /orders/:id, unless the page's URL really has that text.
func (l *look) writtenOut(address text) error {
	if part := openPart.FindString(address.String()); part != "" && !l.holds(expects(nil, "toHaveURL", address.regexp("", "", "").argument())) {
		return fmt.Errorf("the address must be written out, with no %s; or check how the URL starts or ends", strings.TrimPrefix(part, "/"))
	}
	return nil
}

func (l *look) checkURL(r reading) (answer, error) {
	wording := r.Slot("url")
	if wording == nil {
		wording = r.Wording()
	}
	if len(wording) > 1 {
		return answer{}, needsQuotes(wording)
	}
	t := l.relative(textOf(wording))
	if err := l.writtenOut(t); err != nil {
		return answer{}, err
	}
	start := "^"
	if strings.HasPrefix(t.String(), "/") {
		start = `^https?:\/\/[^/]+`
	}
	want, isPattern := patternOf(r, t, start)
	switch {
	case isPattern:
	case !sentence.IsURL(wording):
		return answer{}, fmt.Errorf(`%s is not a URL or a path; start it with "/", or write "contains"`, wording)
	case r.Has("path") || r.Has("url"):
		want = t.regexp(start, `([?#]|$)`, "").argument()
	default:
		want = t.regexp(start, `$`, "").argument()
	}
	return l.ofPage(expects(nil, "toHaveURL", want).negated(r.Negated()))
}

func (l *look) checkTitle(r reading) (answer, error) {
	if bare := r.Slot("bare"); bare != nil && bare[0].Capitalised() && l.has(bare, match.Read) {
		return answer{}, nothingFits("%s is a caption on the page", bare) // it is the field or value labelled Title
	}
	wording := r.Wording()
	l.guessed = l.guessed || r.Has("bare") && l.count(byRole("heading", textOf(wording).loosely())) > 0 // "the title" may be the heading
	want, _ := patternOf(r, textOf(wording), "^")
	c := expects(nil, "toHaveTitle", want).negated(r.Negated())
	if l.mayBeDescription(wording, c, c.not) {
		return answer{}, needsQuotes(wording)
	}
	return l.ofPage(c)
}

func (l *look) ofPage(c check) (answer, error) {
	if c.not {
		return l.writeChecks(l.isThere(nil), c)
	}
	return l.writeChecks(c)
}
