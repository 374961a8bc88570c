package builtin

// This file checks the page's requests, console messages and exceptions.

import (
	"errors"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// checkRequest reads "a POST request was sent to /api/orders" and "no request failed".
func (l *look) checkRequest(r reading) (answer, error) {
	var wanted []string
	if r.Has("method") {
		wanted = append(wanted, "method: "+op.Quote(strings.ToUpper(r.Slot("method").Words())))
	}
	if r.Has("url") {
		url := l.relative(textOf(r.Slot("url")))
		if address := url.String(); !strings.HasPrefix(address, "/") && !strings.Contains(address, "://") {
			return answer{}, errors.New(`start a request's path with "/"`)
		}
		wanted = append(wanted, "to: "+url.js())
	}
	// "The request did not fail" also claims that the request was sent and answered.
	var sent code
	if r.Negated() && !r.Has("none") && !r.Has("number") && r.Has("failed") {
		sent = expectRecord("toHaveSent", false, append(slices.Clone(wanted), "failed: false"))
	}
	switch {
	case r.Has("failed"):
		wanted = append(wanted, "failed: true")
	case r.Has("succeeded"):
		wanted = append(wanted, "failed: false")
	case r.Has("status"):
		status := textOf(r.Slot("status"))
		if !status.has(renderer.Param) && strings.Trim(status.String(), digits) == "" {
			wanted = append(wanted, "status: "+status.String())
		} else {
			wanted = append(wanted, "status: Number("+status.js()+")")
		}
	}
	return l.onRecord(r, sent, "toHaveSent", wanted), nil
}

// checkConsole reads "there are no console errors" and "there are no JavaScript errors".
func (l *look) checkConsole(r reading) (answer, error) {
	r.Has("part") // marks "contains" as read: a part of a message always matches
	matcher := "toHaveLogged"
	var wanted []string
	switch {
	case r.Has("script"):
		matcher = "toHaveThrown"
	case r.Has("level"):
		wanted = append(wanted, "level: "+op.Quote(sentence.Singular(r.Slot("level")).Words()))
	}
	if r.Has("text") {
		if !r.Wording().Verbatim() || !r.Has("level") && sentence.Introduction(r.Slot("text")) != nil {
			return answer{}, needsQuotes(r.Wording())
		}
		wanted = append(wanted, "text: "+textOf(r.Wording()).js())
	}
	return l.onRecord(r, nil, matcher, wanted), nil
}

// onRecord writes the check of how many recorded requests, messages or exceptions match wanted. The code in first runs before it.
func (l *look) onRecord(r reading, first code, matcher string, wanted []string) answer {
	limit, not := limitNames[r.Bound()], r.Negated() != r.Has("none")
	switch {
	case r.Has("none") && !r.Negated() || not && !r.Has("number"):
	case !r.Has("number"):
		return l.codeAnswer(expectRecord(matcher, false, wanted), false)
	case r.Bound() == "":
		wanted = append(wanted, "times: "+countOf(r).js)
	default:
		wanted = append(wanted, "times: { "+limit+": "+countOf(r).js+" }")
	}
	anchor, _ := l.writeChecks(l.isThere(nil))
	return l.codeAnswer(slices.Concat(anchor.code, first, expectRecord(matcher, not, wanted)), not)
}

func expectRecord(matcher string, not bool, wanted []string) code {
	if len(wanted) == 0 {
		return expectation("page", not, matcher)
	}
	return expectation("page", not, matcher, "{ "+strings.Join(wanted, ", ")+" }")
}
