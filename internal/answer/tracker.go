package answer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// App is what a [Tracker] needs to know of the test.
type App struct {
	// Origins returns the app's origins.
	Origins func() []string
	// Redact masks secrets.
	Redact func(string) string
	// Timeout is how long a step waits.
	Timeout time.Duration
	// IgnoresExceptions says that an exception in the page does not count as a broken answer.
	IgnoresExceptions bool
}

// Tracker follows the answers in one person's browser. It is not safe for concurrent use.
type Tracker struct {
	App App

	// current is the action whose input came last, and next the one that the next input begins.
	current, next *action
	// Known is the endless work, such as polling, that earlier actions of this test have found.
	Known Background
	// open has the channels of each tab.
	open   map[string][]string
	faults []fault
}

// Background is the work that goes on for ever in an app.
type Background struct {
	never
	signs []string
}

// action is one step's inputs, and what has come of them.
type action struct {
	id       int
	expected Answer
	watched  bool
	// loose says that the test's own Go code may have sent input too, so loops that start now are not known to end.
	loose bool
	// done says that all that was expected has come.
	done bool

	// inputs counts the action's inputs. worked says that at least one was not a navigation, and clicked that one was a click. typed
	// says that the last one entered text.
	inputs                 int
	worked, clicked, typed bool
	// inputAt is when the last input was, and partAt the last part of the answer.
	inputAt, partAt time.Time
	// longest is the longest that an earlier input's answer took.
	longest time.Duration

	requests []request
	// repeated names the requests that were sent more than once, and mocked those that a mock took. wrote says that a request other
	// than GET or HEAD has been sent.
	repeated, mocked []string
	wrote            bool
	// outage says that a mock has failed a request, so the test expects trouble.
	outage   bool
	channels map[string]*exchange
	// left says that a new document has come.
	alert, closed, left bool
	fault               bool
	// signSeen says that an expected busy sign, such as a spinner, has been seen.
	signSeen bool
	// spokenFor says that SpeakFor has run, so missing writes and messages are among the faults already, or have been excused.
	spokenFor bool
	watch
}

// exchange is what has gone to and fro on one channel.
type exchange struct {
	// opened says that the action has opened it, so that its first messages are a greeting.
	opened bool
	sends  int
	// sentBy numbers the last input that sent something, and senders counts such inputs. unanswered says that one got no reply.
	sentBy, senders int
	unanswered      bool
	messages        []message // since the last send
}

type message struct {
	kind    string // as the step file writes it: "#3fa2 from socket /ws"
	at      time.Time
	changed bool // the page changed right after it
}

// maxKept bounds what is remembered of one answer.
const maxKept = 2000

// NewTracker returns the tracker of a browser in which nothing has happened.
func NewTracker(app App) *Tracker {
	return &Tracker{App: app, current: newAction(1, Answer{}), open: map[string][]string{}}
}

func newAction(id int, expected Answer) *action {
	return &action{id: id, expected: expected, channels: map[string]*exchange{}}
}

// Expect sets the answer that is expected of the next action, which begins with the next input.
func (t *Tracker) Expect(a Answer) { t.next = newAction(t.current.id+1, a) }

// Loosen says that the test's own code may send input from now on.
func (t *Tracker) Loosen() { t.current.loose = true }

// Action returns a number that grows with each action.
func (t *Tracker) Action() int { return t.current.id }

// Input notes that an operation is about to send input.
func (t *Tracker) Input(method string, now time.Time) {
	t.Begin(now)
	a := t.current
	a.inputs++
	a.longest = max(a.longest, a.partAt.Sub(a.inputAt))
	a.inputAt, a.done = now, false
	a.worked = a.worked || !slices.Contains([]string{"goto", "reload", "goBack", "goForward"}, method)
	a.clicked = a.clicked || strings.HasSuffix(method, "click")
	if method != "blur" {
		a.typed = slices.Contains([]string{"fill", "clear", "pressSequentially", "keyboard.type", "keyboard.insertText"}, method)
	}
}

// Begin makes the expected action the current one, if there is any.
func (t *Tracker) Begin(now time.Time) {
	if t.next == nil {
		return
	}
	t.faults = t.allFaults()
	if t.next.watched {
		t.next.before, t.next.now = t.current.now, t.current.now
	}
	t.current, t.next = t.next, nil
	t.current.inputAt = now
	t.Known.add(t.current.expected.never)
}

func (b *Background) add(n never) {
	b.endless, b.loops, b.chatter = union(b.endless, n.endless...), union(b.loops, n.loops...), union(b.chatter, n.chatter...)
	b.tickers = union(b.tickers, n.tickers...)
}

// Typed reports whether the last input was text, which a page may comment on while it is typed.
func (t *Tracker) Typed() bool { return t.current.typed }

// News is one thing that has happened in a page.
type News struct {
	// Action is the action that caused it, or 0 for the current one. Load says that it was caused by way of a page load.
	Action int
	Load   bool

	// Request is the method and URL of a request whose response has begun. Status is 0 if no response came.
	Request, Operation string
	Status             int

	// Opened, Sent and Heard each name a channel. Kind is the same for messages of the same sort.
	Opened, Sent, Heard, Kind string
	// Asked says that a frame of another site has got a message from the page.
	Asked bool

	// Timer is the delay, in ms, of a timer that has caused something.
	Timer int
	// Ticker names a timer that a page load started, and that does nothing but set itself again.
	Ticker string
	// Changed says that the document changed. Expires says that the change is no part of the app's answer, as when a notice goes.
	// Adds says that it brought new words.
	Changed, Expires, Adds bool

	Threw, Refused string
	Submitted      bool
	Alert          bool
}

// Note takes news from a tab.
func (t *Tracker) Note(tab string, n News, now time.Time) {
	a := t.current
	if n.Action != 0 && n.Action != a.id {
		return
	}
	switch {
	case n.Request != "":
		t.noteRequest(n, now)
	case n.Opened != "":
		t.open[tab] = union(t.open[tab], n.Opened)
		a.exchange(n.Opened).opened = true
		a.expectMessages(now)
	case n.Sent != "":
		if !n.Load { // a message that a page sends as it loads is a greeting or a receipt, and expects no reply
			a.exchange(n.Sent).send(a.inputs)
		}
		a.expectMessages(now)
	case n.Heard != "":
		t.noteMessage(n, now)
	case n.Asked:
		a.expectMessages(now)
	case n.Timer > 0:
		a.timers, a.partAt = union(a.timers, n.Timer), now
	case n.Ticker != "":
		t.noteTicker(n.Ticker)
	case n.Changed:
		a.noteChange(n, now)
	default:
		t.noteTrouble(n)
	}
}

// Navigated notes that a tab shows a new document, which began to load at a moment.
func (t *Tracker) Navigated(tab string, began time.Time) {
	delete(t.open, tab)
	t.current.left = true
	t.current.noteLeaving(began)
}

// Sends counts the messages that the current action has sent.
func (t *Tracker) Sends() (n int) {
	for _, e := range t.current.channels {
		n += e.sends
	}
	return n
}

// Sending notes a request that has been sent, whatever has caused it.
func (t *Tracker) Sending(method, url string) {
	a := t.current
	if method != "GET" && method != "HEAD" && !a.wrote {
		a.wrote = t.isApps(method+" "+url) || slices.Contains(a.expected.writes(), t.name(method+" "+url))
	}
}

// Mocked notes that a mock has taken a request. failed says that the mock answered with a failure.
func (t *Tracker) Mocked(request string, failed bool) {
	a := t.current
	a.mocked, a.outage = union(a.mocked, t.name(request)), a.outage || failed
}

func (t *Tracker) noteRequest(n News, now time.Time) {
	a, r := t.current, request{name: t.name(n.Request)}
	if n.Operation != "" {
		r.name += " (" + n.Operation + ")"
	}
	if n.Status == 0 {
		r.failure = "got no answer"
	} else if n.Status >= 400 {
		r.failure = fmt.Sprint("answered ", n.Status)
	}
	if i := slices.IndexFunc(a.requests, func(earlier request) bool { return earlier.name == r.name }); i >= 0 {
		a.requests[i] = r // a retry has the last word
		a.repeated = union(a.repeated, r.name)
	} else if len(a.requests) < maxKept {
		a.requests = append(a.requests, r)
		if t.hasChannels() {
			a.expectMessages(now)
		}
	}
	a.partAt = now
	t.judgeRequest(r, n)
}

func (t *Tracker) hasChannels() bool {
	return len(t.Known.endless) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(t.open)), func(names []string) bool { return len(names) > 0 })
}

// has reports whether messages can come by a channel.
func (t *Tracker) has(name string) bool {
	for _, names := range t.open {
		if slices.Contains(names, name) {
			return true
		}
	}
	return name == "another window" || name == "a long poll"
}

func (a *action) exchange(name string) *exchange {
	if a.channels[name] == nil {
		a.channels[name] = &exchange{}
	}
	return a.channels[name]
}

func (e *exchange) send(input int) {
	if e.sends == 0 || input != e.sentBy {
		e.unanswered = e.unanswered || e.sends > 0 && len(e.messages) == 0
		e.senders++
	}
	e.sends, e.sentBy, e.messages = e.sends+1, input, nil
}

func (t *Tracker) noteMessage(n News, now time.Time) {
	a, kind := t.current, digest(n.Kind)+" from "+n.Heard
	e := a.exchange(n.Heard)
	if slices.Contains(t.Known.chatter, kind) || len(e.messages) == maxKept {
		return
	}
	e.messages = append(e.messages, message{kind: kind, at: now})
	a.expectMessages(now)
}

// Failed names the requests of the current action that got no answer, or a status of 400 or more.
func (t *Tracker) Failed() (names []string) {
	for _, r := range t.current.requests {
		if r.failure != "" {
			names = append(names, r.String())
		}
	}
	return names
}
