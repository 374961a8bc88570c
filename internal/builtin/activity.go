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
	const requests = "page.requests()"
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
	}
	// "The request did not fail" is about one that was sent, and has its answer.
	var sent code
	if r.Negated() && !r.Has("none") && !r.Has("number") && r.Has("failed") {
		sent = someRecord("answered", requests, "r", append(slices.Clone(tests), "!!r.existingResponse()"))
	}
	const failed = "hasFailed(r)"
	switch {
	case r.Has("failed"):
		tests = append(tests, failed)
	case r.Has("succeeded"):
		tests = append(tests, "r.existingResponse() && !"+failed)
	case r.Has("status"):
		tests = append(tests, "r.existingResponse()?.status() === Number("+textOf(r.Slot("status")).js()+")")
	}
	if !r.Has("url") { // last, since a request that was dropped still has its status but no URL
		tests = append(tests, "!r.url()"+noIcon)
	}
	return l.listed(r, sent, requests, "r", tests, "`${r.method()} ${r.url()}`")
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
	return l.listed(r, nil, source, "m", tests, said)
}

// listed checks, after the code in first, how many records of a source pass the tests. A failure shows those that do.
func (l *look) listed(r reading, first code, source, record string, tests []string, shown string) (answer, error) {
	c := slices.Concat(first, code{"const found = async () =>", "  (await " + source + ")"})
	for _, test := range tests {
		c = append(c, "    .filter(("+record+") => "+test+")")
	}
	c = append(c, "    .map(("+record+") => "+shown+");")
	anchor, _ := l.writeChecks(l.isThere(nil))
	matcher, none := comparisons[r.Bound()], r.Negated() != r.Has("none")
	switch {
	case r.Has("none") && !r.Negated() || none && !r.Has("number"):
		return l.codeAnswer(slices.Concat(anchor.code, c, code{"expect(await found()).toEqual([]);"})), nil
	case r.Has("number"):
		return l.codeAnswer(slices.Concat(anchor.code, c, polled("async () => (await found()).length", none, matcher, countOf(r).js))), nil
	}
	return l.codeAnswer(someRecord("found", source, record, tests)), nil
}

// someRecord waits for a record that passes the tests. It searches from the newest,
// so that it reaches the dropped ones, which fail the step, only if no other passes.
func someRecord(name, source, record string, tests []string) code {
	test := "() => true"
	if len(tests) > 0 {
		test = "(" + record + ") => " + strings.Join(tests, " && ")
	}
	return code{
		"const " + name + " = async () =>",
		"  (await " + source + ")",
		"    .reverse()",
		"    .some(" + test + ");",
		"await expect.poll(" + name + ").toBe(true);",
	}
}
