package builtin

// This file checks what a page did out of sight: its requests, its console and its exceptions.

import (
	"errors"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// noIcon leaves out the icon that a browser asks every site for, unbidden.
const noIcon = ".endsWith('/favicon.ico')"

// checkRequest reads "a POST request was sent to /api/orders" and "no request failed".
func (l *look) checkRequest(r reading) (answer, error) {
	var tests []string
	if r.Has("method") {
		tests = append(tests, "r.method() === "+op.Quote(strings.ToUpper(r.Slot("method").Words())))
	}
	if r.Has("url") {
		url := l.relative(textOf(r.Slot("url")))
		if address := url.String(); !strings.HasPrefix(address, "/") && !strings.Contains(address, "://") {
			return answer{}, errors.New(`start a request's path with "/"`)
		}
		tests = append(tests, "isTo(r, "+url.js()+")")
	} else {
		tests = append(tests, "!r.url()"+noIcon)
	}
	const failed = "hasFailed(r)"
	shown := "`${r.method()} ${r.url()}`"
	not := r.Negated() != r.Has("none")
	switch {
	case r.Has("failed"):
		tests = append(tests, failed)
	case r.Has("succeeded"):
		tests = append(tests, "r.existingResponse() && !"+failed)
	case r.Has("status"):
		tests = append(tests, "r.existingResponse()?.status() === Number("+textOf(r.Slot("status")).js()+")")
	}
	return l.listed(r, "page.requests()", "r", tests, shown, not)
}

// checkConsole reads "there are no console errors" and "there are no JavaScript errors".
func (l *look) checkConsole(r reading) (answer, error) {
	r.Has("part") // a message is always searched within
	source, said := "page.consoleMessages({ filter: 'all' })", "m.text()"
	var tests []string
	switch {
	case r.Has("script"):
		source, said = "page.pageErrors({ filter: 'all' })", "m.message"
	case r.Has("level"):
		tests = append(tests, "m.type() === "+op.Quote(sentence.Singular(r.Slot("level")).Words()), "!m.location().url"+noIcon)
	}
	if r.Has("text") {
		if !r.Wording().Verbatim() || !r.Has("level") && sentence.Introduction(r.Slot("text")) != nil {
			return answer{}, needsQuotes(r.Wording())
		}
		tests = append(tests, textOf(r.Wording()).regexp("", "", "i").js()+".test("+said+")")
	}
	return l.listed(r, source, "m", tests, said, r.Negated() != r.Has("none"))
}

// listed checks how many records of a source pass the tests. A failure shows those that do.
func (l *look) listed(r reading, source, record string, tests []string, shown string, none bool) (answer, error) {
	c := code{"const found = async () =>", "  (await " + source + ")"}
	for _, test := range tests {
		c = append(c, "    .filter(("+record+") => "+test+")")
	}
	c = append(c, "    .map(("+record+") => "+shown+");")
	anchor, _ := l.writeChecks(l.isThere(nil))
	matcher := comparisons[r.Bound()]
	switch {
	case r.Has("none") && !r.Negated() || none && !r.Has("number"):
		return l.codeAnswer(slices.Concat(anchor.code, c, code{"expect(await found()).toEqual([]);"})), nil
	case r.Has("number"):
		return l.codeAnswer(slices.Concat(anchor.code, c, polled("async () => (await found()).length", none, matcher, countOf(r).js))), nil
	}
	return l.codeAnswer(append(c, "await expect.poll(found).not.toEqual([]);")), nil
}
