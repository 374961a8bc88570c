package answer

// This file says what a step still has to wait for.

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// patience is the silence after which no more messages are expected.
	patience = 2500 * time.Millisecond
	// burstEnd is that silence for messages that come in one go.
	burstEnd = 250 * time.Millisecond
)

// Rules tell a page which of its work is part of the answer. inpage/main/rules.js applies them.
type Rules struct {
	Action        int      `json:"action"`
	Watched       bool     `json:"watched,omitempty"`
	Observed      bool     `json:"observed,omitempty"`
	Follows       bool     `json:"follows,omitempty"`
	Listed        string   `json:"listed,omitempty"`
	Listens       bool     `json:"listens,omitempty"`
	Channels      []string `json:"channels,omitempty"`
	Signs         []string `json:"signs,omitempty"`
	Timers        []int    `json:"timers,omitempty"`
	SkippedTimers []int    `json:"skippedTimers,omitempty"`
	Tickers       []string `json:"tickers,omitempty"`
	Endless       string   `json:"endless,omitempty"`
	Loops         string   `json:"loops,omitempty"`
	KnownEndless  string   `json:"knownEndless,omitempty"`
	KnownLoops    string   `json:"knownLoops,omitempty"`
	Background    string   `json:"background,omitempty"`
}

// Rules returns the rules for the current action.
func (t *Tracker) Rules() Rules {
	a := t.current
	e := a.expected
	r := Rules{
		Action: a.id, Watched: a.watched, Observed: t.Observes(), Follows: e.known && !a.loose, Listens: !a.done && len(e.channels) > 0,
		Timers: e.timers, SkippedTimers: e.skippedTimers, Tickers: t.Known.tickers,
		Endless: pattern(e.endless), Loops: pattern(e.loops), KnownEndless: pattern(t.Known.endless), KnownLoops: pattern(t.Known.loops),
	}
	var listed []string
	for _, each := range e.requests {
		name, _, _ := strings.Cut(each.name, " (")
		listed = append(listed, name)
	}
	r.Listed = pattern(listed)
	for _, c := range e.channels {
		r.Channels = append(r.Channels, c.name)
	}
	if !a.done && !a.outage {
		r.Signs = e.signs
	}
	return r
}

// Endless reports whether a request is known never to end.
func (t *Tracker) Endless(request string) bool {
	return len(t.Known.endless) > 0 && slices.Contains(t.Known.endless, t.name(request))
}

// Open is a piece of work that has not ended.
type Open struct {
	// Request is a method and URL, Timer a delay in ms, and Sign a busy sign.
	Request, Sign string
	Timer         int
	// Load says that a document's loading set it off, and Leaves that it is a navigation.
	Load, Leaves bool
	// Streams says that its answer has begun, and Again that it has been sent before.
	Streams, Again bool
	// Loop is set if the work is part of a loop, such as polling.
	Loop *Loop

	messages string
}

// Loop is the requests and timers that follow one another.
type Loop struct {
	Requests []string
	Timers   []int
}

// Describe names open work for people.
func (t *Tracker) Describe(open []Open) (names []string) {
	for _, o := range open {
		switch {
		case o.Loop != nil && len(o.Loop.Requests) > 0:
			names = union(names, "the polling of "+t.name(o.Loop.Requests[0]))
		case o.Request != "":
			names = union(names, t.name(o.Request))
		case o.Timer > 0:
			names = union(names, timerName(o.Timer))
		case o.Sign != "":
			names = union(names, "the busy sign "+o.Sign)
		case o.messages != "":
			names = union(names, o.messages)
		}
	}
	return names
}

// NeedsRest reports whether [Tracker.Waiting] must be told of all the page's work before an operation goes on.
func (t *Tracker) NeedsRest() bool {
	a := t.current
	return t.Observes() || !a.done && (len(a.expected.channels)+len(a.expected.signs) > 0 || a.expected.closes)
}

// Deadline returns when a wait for the answer runs out, given when it would by the time-outs alone.
func (t *Tracker) Deadline(usual time.Time) time.Time {
	a := t.current
	longer := a.inputAt.Add(t.App.Timeout + a.expected.took)
	if a.watched {
		longer = a.inputAt.Add(2*t.App.Timeout + time.Second)
	} else if a.expected.took == 0 {
		return usual
	}
	if longer.After(usual) {
		return longer
	}
	return usual
}

// Waiting takes the page's state, and reports whether to keep waiting. open is the work to blame if the wait then times out.
// within says that the caller is the action's own code, which may have more inputs to send.
func (t *Tracker) Waiting(busy bool, work []Open, within bool, now time.Time) (waiting bool, open []Open) {
	a := t.current
	if a.watched {
		return t.watching(busy, work, now)
	}
	within = within && t.next == nil // the next action's code asks before its first input
	a.signSeen = a.signSeen || slices.ContainsFunc(work, func(o Open) bool { return o.Sign != "" })
	for _, c := range a.expected.channels {
		if !t.awaits(c, within) {
			continue
		}
		got := a.exchange(c.name).messages
		if within && c.each {
			c.least = 1
		}
		if len(got) < c.least {
			busy, work = true, append(work, Open{messages: fmt.Sprintf("%s (%d came)", c, len(got))})
		}
		busy = busy || a.mayComeYet(c, got, now)
	}
	if a.expected.closes && !a.closed && !a.done && !within && len(t.Failed()) == 0 {
		busy, work = true, append(work, Open{messages: "the tab, which should close"})
	}
	a.done = a.done || !busy && !within
	return busy, work
}

// HasCome reports whether the server has done all that the action is known to ask of it, or has not been asked anything yet. Until
// then the server may still need real time to pass. within is as for [Tracker.Waiting].
func (t *Tracker) HasCome(within bool, now time.Time) bool {
	a, e := t.current, t.current.expected
	if !e.known || a.loose || t.Observes() {
		return false
	}
	within = within && t.next == nil
	for _, c := range e.channels {
		if got := a.exchange(c.name).messages; t.awaits(c, within) && (len(got) < c.least || a.mayComeYet(c, got, now)) {
			return false
		}
	}
	lacking := func(listed request) bool {
		return !slices.ContainsFunc(a.requests, func(r request) bool { return r.name == listed.name })
	}
	unasked := within && len(a.requests) == 0 && !a.wrote
	return unasked || !slices.ContainsFunc(e.requests, lacking) && len(a.requests) >= len(e.requests)+e.unlisted
}

// awaits reports whether the messages of a channel are on their way.
func (t *Tracker) awaits(c channel, within bool) bool {
	a := t.current
	switch {
	case a.done, within && c.most == 0 && !c.each:
		return false
	case c.replies:
		return a.exchange(c.name).sends > 0
	}
	// A mock's answer, or an error, is not followed by the server's message.
	return !within && t.has(c.name) && len(a.mocked) == 0 && (len(t.Failed()) == 0 || a.expected.broken())
}

// mayComeYet reports whether a channel that has brought the least that is expected may bring more.
func (a *action) mayComeYet(c channel, got []message, now time.Time) bool {
	if len(got) < c.least || c.most > 0 && len(got) >= c.most {
		return false
	}
	// If slow work's busy sign never showed, it may have been reworded, so wait as long as the work used to take.
	if e := a.expected; len(e.signs) > 0 && !a.signSeen && e.took > 0 && now.Sub(a.inputAt) < e.took+patience {
		return true
	}
	silence, last := patience, a.inputAt
	if c.most == 0 || len(a.expected.signs) > 0 {
		silence = burstEnd
	}
	if len(got) > 0 {
		last = got[len(got)-1].at
	}
	return now.Sub(last) < silence && (c.most > 0 || len(got) > 0 && now.Sub(got[max(c.least, 1)-1].at) < patience)
}

// Unreplied returns how much longer a check for absence must hold, after an action that only sends to a socket. A server that is
// silent on success may still send an error, and nothing shows when it has finished.
func (t *Tracker) Unreplied(now time.Time) time.Duration {
	a := t.current
	if len(a.expected.requests)+len(a.expected.channels) == 0 && a.worked {
		for name, e := range a.channels {
			if e.sends > 0 && strings.HasPrefix(name, "socket ") {
				return a.inputAt.Add(patience).Sub(now)
			}
		}
	}
	return 0
}

// Advice says what to do about a wait that ran out.
func Advice(open []Open) string {
	advice := []string{"If the app may take so long, raise action_timeout and expect_timeout."}
	if slices.ContainsFunc(open, func(o Open) bool { return o.Request != "" && !o.Leaves || o.Loop != nil }) {
		advice = append(advice, "If it is a long poll or a stream, add it to browser.background_requests.")
	}
	if slices.ContainsFunc(open, func(o Open) bool { return o.Request == "" }) {
		advice = append(advice, "If the app now answers in another way, delete the step.answer line of the action's file.")
	}
	return strings.Join(advice, "\n")
}
