// Package answer knows how an app answers an action.
//
// When an action first runs, a [Tracker] watches all that it brings about. The result
// is an [Answer], which the step file keeps as one line:
//
//	POST /jobs; 2 messages from socket /ws; busy sign .spinner
//
// On a replay the tracker says what is still to come, and whether the answer was
// broken. It needs no browser: pages send it [News]. docs/internals/waiting.md has the rules.
package answer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Answer is what an action brings about. The zero value is one that is not known.
type Answer struct {
	known    bool
	requests []request
	unlisted int // further requests
	channels []channel
	timers   []int // in ms
	signs    []string
	alert    bool
	closes   bool // the tab does
	fault    bool // an exception, or a form that the browser refused
	// words is a digest of the text that appeared. It identifies an answer that has no request.
	words string
	took  time.Duration // zero if under a second
	never
}

// never is the work that never ends, such as polling, and that no step waits for.
type never struct {
	endless, loops []string // requests
	skippedTimers  []int
	tickers        []string // digests of the code and delay of timers that a load sets going
	chatter        []string // as "#3fa2 from socket /ws"
}

type request struct {
	name string // "GET /jobs/*", with a GraphQL operation in brackets
	// failure is empty, "answered 503" or "got no answer".
	failure string
}

func (r request) String() string { return strings.TrimSpace(r.name + " " + r.failure) }

func (r request) writes() bool {
	return !strings.HasPrefix(r.name, "GET ") && !strings.HasPrefix(r.name, "HEAD ")
}

// channel counts the messages that arrive on one socket, stream or the like, after the page last sent something on it.
type channel struct {
	name string
	// replies says that the page sent something on the channel. each says that every input which sent something got a reply.
	replies, each bool
	// most is 0 if the number varies with how much was sent.
	least, most int
}

func (c channel) String() string {
	count, noun := strconv.Itoa(c.least), [2]string{"message", "messages"}
	if c.replies {
		noun = [2]string{"reply", "replies"}
	}
	if c.most == 0 {
		count = "at least " + count
	} else if c.most > c.least {
		count += " to " + strconv.Itoa(c.most)
	}
	text := count + " " + noun[min(max(c.least, c.most, 1)-1, 1)]
	if c.each {
		text += " to each input"
	}
	return text + " from " + c.name
}

// Known reports whether the answer has been watched.
func (a Answer) Known() bool { return a.known }

const (
	nothing    = "nothing"
	notWaiting = "not waiting for "
	repeatsOf  = "repeats of "
	tabCloses  = "the tab closes"
)

func timerName(ms int) string { return fmt.Sprintf("a timer of %d ms", ms) }

// String returns the line of a step file, which is empty for an answer that is not known.
func (a Answer) String() string {
	var parts []string
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	for _, ms := range a.timers {
		add(true, "%s", timerName(ms))
	}
	for _, r := range a.requests {
		add(true, "%s", r)
	}
	add(a.unlisted > 0, "%d more", a.unlisted)
	for _, c := range a.channels {
		add(true, "%s", c)
	}
	for _, sign := range a.signs {
		add(true, "busy sign %s", strings.ReplaceAll(sign, `"`, "'"))
	}
	add(a.alert, "an alert")
	add(a.closes, tabCloses)
	add(a.fault, "a fault in the page")
	add(a.words != "", "new words %s", a.words)
	add(a.took > 0, "in %d s", a.took/time.Second)
	for _, name := range slices.Concat(a.endless, a.chatter) {
		add(true, notWaiting+"%s", name)
	}
	for _, name := range a.loops {
		add(true, notWaiting+repeatsOf+"%s", name)
	}
	for _, ms := range a.skippedTimers {
		add(true, notWaiting+"%s", timerName(ms))
	}
	for _, name := range a.tickers {
		add(true, notWaiting+"ticker %s", name)
	}
	add(a.known && len(parts) == 0, nothing)
	return strings.Join(parts, "; ")
}

const requestName = `[A-Z]+ \S+`

func number(text string) int {
	n, _ := strconv.Atoi(text) // its pattern has let only a few digits through, or none
	return n
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile("^" + pattern + "$") }

// readers has the forms of a line's parts.
var readers = []struct {
	form *regexp.Regexp
	read func(a *Answer, m []string)
}{
	{whole(nothing), func(*Answer, []string) {}},
	{whole(`a timer of (\d{1,5}) ms`), func(a *Answer, m []string) { a.timers = append(a.timers, number(m[1])) }},
	{whole(`(` + requestName + `(?: \(\w+\))?)(?: (answered \d{3}|got no answer))?`), func(a *Answer, m []string) { a.requests = append(a.requests, request{m[1], m[2]}) }},
	{whole(`(\d{1,6}) more`), func(a *Answer, m []string) { a.unlisted = number(m[1]) }},
	{whole(`(at least )?(\d{1,6})(?: to (\d{1,6}))? (?:messages?|(reply|replies))( to each input)? from (.+)`), func(a *Answer, m []string) {
		c := channel{name: m[6], replies: m[4] != "", each: m[5] != "", least: number(m[2])}
		if m[1] == "" {
			c.most = max(c.least, number(m[3]))
		}
		a.channels = append(a.channels, c)
	}},
	{whole(`busy sign (.+)`), func(a *Answer, m []string) { a.signs = append(a.signs, quotedWord.ReplaceAllString(m[1], `"$1"`)) }},
	{whole(`an alert`), func(a *Answer, _ []string) { a.alert = true }},
	{whole(tabCloses), func(a *Answer, _ []string) { a.closes = true }},
	{whole(`a fault in the page`), func(a *Answer, _ []string) { a.fault = true }},
	{whole(`new words (#\w+)`), func(a *Answer, m []string) { a.words = m[1] }},
	{whole(`in (\d{1,4}) s`), func(a *Answer, m []string) { a.took = time.Duration(number(m[1])) * time.Second }},
	{whole(notWaiting + `(` + requestName + `)`), func(a *Answer, m []string) { a.endless = append(a.endless, m[1]) }},
	{whole(notWaiting + `(#\w+ from .+)`), func(a *Answer, m []string) { a.chatter = append(a.chatter, m[1]) }},
	{whole(notWaiting + `ticker (#\w+)`), func(a *Answer, m []string) { a.tickers = append(a.tickers, m[1]) }},
	{whole(notWaiting + repeatsOf + `(` + requestName + `)`), func(a *Answer, m []string) { a.loops = append(a.loops, m[1]) }},
	{whole(notWaiting + `a timer of (\d{1,5}) ms`), func(a *Answer, m []string) { a.skippedTimers = append(a.skippedTimers, number(m[1])) }},
}

var quotedWord = whole(`'(.*)'`)

// Parse reads the line of a step file. An empty line is an answer that is not known, and so is the one that comes with an error.
func Parse(line string) (Answer, error) {
	if strings.TrimSpace(line) == "" {
		return Answer{}, nil
	}
	a := Answer{known: true}
parts:
	for part := range strings.SplitSeq(line, ";") {
		part = strings.Join(strings.Fields(part), " ")
		for _, r := range readers {
			if m := r.form.FindStringSubmatch(part); m != nil {
				r.read(&a, m)
				continue parts
			}
		}
		return Answer{}, fmt.Errorf("%.80q is no part of an answer", part)
	}
	return a, nil
}

// Endless names the requests that never end.
func (a Answer) Endless() []string { return a.endless }

// Empty reports whether the answer has neither requests nor new text, so that nothing identifies it.
func (a Answer) Empty() bool { return len(a.requests) == 0 && a.words == "" }

// Same reports whether two answers probably come from the same control. If either has requests that write (any but GET and HEAD),
// only those are compared, since the page that follows may load other things than it used to.
func (a Answer) Same(b Answer) bool {
	if len(a.requests) == 0 || len(b.requests) == 0 || len(a.channels) > 0 && a.words != "" && b.words != "" {
		return len(a.requests) == 0 == (len(b.requests) == 0) && a.words == b.words
	}
	if writes := a.writes(); len(writes) > 0 || len(b.writes()) > 0 {
		return slices.Equal(writes, b.writes())
	}
	return !slices.ContainsFunc(a.requests[:min(len(a.requests), 2)], func(old request) bool {
		return !slices.ContainsFunc(b.requests, func(r request) bool { return r.name == old.name })
	})
}

func (a Answer) writes() (names []string) {
	for _, r := range a.requests {
		if r.writes() {
			names = append(names, r.name)
		}
	}
	slices.Sort(names)
	return names
}

// broken reports whether the answer already had an error when it was recorded, which means that the test expects one.
func (a Answer) broken() bool {
	return a.fault || slices.ContainsFunc(a.requests, func(r request) bool { return r.failure != "" })
}
