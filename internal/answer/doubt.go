package answer

// This file tracks "doubt": a sign that the app's answer went wrong, such as a 500 or an exception. After that the page may lack
// anything, so a check for absence proves nothing, and a step that fails should not be healed.

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// fault is one way in which an answer was broken.
type fault struct {
	text string
	// request names the request that failed. A later request of that name clears the fault.
	request string
	action  int
	// unusual says that nothing went wrong, but the answer was not the one that the action used to get.
	unusual bool
	// page says that the document itself failed. foreseen says that the action's recorded answer is broken too, or it has none yet.
	page, foreseen bool
}

const maxFaults = 20

func (t *Tracker) addFault(f fault) {
	a := t.current
	f.action, f.foreseen = a.id, a.watched || !a.expected.known || a.expected.broken()
	if len(t.faults) < maxFaults {
		t.faults = append(t.faults, f)
	}
}

// NoteDocument takes the answer to a request for a tab's document.
func (t *Tracker) NoteDocument(tab string, n News, now time.Time) {
	t.Note(tab, n, now)
	a, name := t.current, t.name(n.Request)
	switch last := len(t.faults) - 1; {
	case last >= 0 && t.faults[last].request == name:
		t.faults[last].page = true
	case a.worked && slices.Contains(turnedAway, n.Status):
		t.addFault(fault{text: fmt.Sprint(name, " answered ", n.Status), request: name, page: true})
	case a.expected.known && signIn.MatchString(name) && !slices.ContainsFunc(a.expected.requests, func(r request) bool { return signIn.MatchString(r.name) }):
		t.addFault(fault{text: "the action led to " + name + ", which it did not use to", request: name, unusual: true})
	}
}

// IsSignIn reports whether a path looks like that of a page for signing in.
func IsSignIn(path string) bool { return signIn.MatchString(path) }

var (
	// turnedAway are the statuses of an error page. A form that comes back with validation errors has other statuses.
	turnedAway = []int{401, 403, 404, 405, 410, 429}
	signIn     = regexp.MustCompile(`(?i)\b((log|sign)[-_]?(in|on)|auth|authorize|sso|sessions?/new)\b`)
)

func (t *Tracker) judgeRequest(r request, n News) {
	a := t.current
	t.faults = slices.DeleteFunc(t.faults, func(f fault) bool {
		// A retry replaces its own fault. A request that succeeds also clears the faults of earlier actions.
		return f.request == r.name || r.failure == "" && f.action != a.id
	})
	usuallyFine := slices.Contains(a.expected.requests, request{name: r.name})
	// Where tests run, a site that only counts visits may well be out of reach.
	// A server that says it has no such feature is no more broken than one that says it has no such page.
	lacksFeature := n.Status == http.StatusNotImplemented && !r.writes()
	if n.Status >= 500 && !lacksFeature || n.Status == 0 && t.isApps(n.Request) || n.Status >= 400 && usuallyFine {
		t.addFault(fault{text: r.String(), request: r.name})
	}
}

func (t *Tracker) noteTrouble(n News) {
	a := t.current
	switch {
	case n.Threw != "" && !t.App.IgnoresExceptions:
		text, _, _ := strings.Cut(t.App.Redact(n.Threw), "\n")
		a.fault = true
		t.addFault(fault{text: "the page threw " + strings.ToValidUTF8(text[:min(len(text), 200)], "")})
	case n.Refused != "":
		a.fault = true
		t.addFault(fault{text: "the browser refused the form, since " + t.App.Redact(n.Refused), request: "form"})
	case n.Submitted:
		t.faults = slices.DeleteFunc(t.faults, func(f fault) bool { return f.request == "form" })
	case n.Alert:
		if a.alert = true; a.expected.known && !a.expected.alert {
			t.addFault(fault{text: "the page raised an alert, which this action did not use to bring", unusual: true})
		}
	}
}

var slip = regexp.MustCompile(`\b(Type|Reference|Range|Syntax)Error: .*`)

// Logged takes an error in the console. Vue and Angular catch what a handler throws, and only log it.
func (t *Tracker) Logged(text string, now time.Time) {
	a := t.current
	if thrown := slip.FindString(text); thrown != "" && a.worked && !a.left && min(now.Sub(a.inputAt), now.Sub(a.partAt)) < reaction {
		t.noteTrouble(News{Threw: thrown})
	}
}

// Closed notes that the tab that the steps work on has closed.
func (t *Tracker) Closed() {
	a := t.current
	if a.closed = true; a.expected.known && !a.expected.closes {
		t.addFault(fault{text: "the tab has closed, which the last action did not use to bring about", request: tabCloses})
	}
}

// Strayed says why input must not be sent, if the tab that it was meant for has closed.
func (t *Tracker) Strayed() string {
	if i := slices.IndexFunc(t.faults, func(f fault) bool { return f.request == tabCloses }); i >= 0 {
		return t.faults[i].text
	}
	return ""
}

// allFaults returns the noted faults, and one for each expected write or message that was not sent. If a mock has failed a
// request, the test expects trouble, and the current action has no faults.
func (t *Tracker) allFaults() []fault {
	a, faults := t.current, slices.Clone(t.faults)
	if a.outage {
		return slices.DeleteFunc(faults, func(f fault) bool { return f.action == a.id })
	}
	if !a.worked || a.spokenFor {
		return faults
	}
	if writes := a.expected.writes(); len(writes) > 0 && !a.wrote && !slices.ContainsFunc(a.requests, request.writes) {
		faults = append(faults, fault{text: writes[0] + " was not sent, nor any other request that writes", action: a.id, unusual: true})
	}
	for _, c := range a.expected.channels {
		// An action that writes to the server may or may not have work for a worker on the side.
		if c.replies && t.has(c.name) && a.exchange(c.name).sends == 0 && (c.name != "a worker" || len(a.expected.writes()) == 0) {
			faults = append(faults, fault{text: "nothing was sent to " + c.name, action: a.id, unusual: true})
		}
	}
	return faults
}

// Doubt describes what is wrong with the app's answer. It returns "" if nothing is, or if [Tracker.SpeakFor] has excused it.
// broken is true for a real error, and false if the answer only differs from the usual one, as it may before a heal.
func (t *Tracker) Doubt() (text string, broken bool) {
	faults := t.allFaults()
	if len(faults) == 0 {
		return "", false
	}
	f := faults[max(slices.IndexFunc(faults, func(f fault) bool { return !f.unusual }), 0)]
	return f.text, !f.unusual
}

// Check describes a check for presence that has passed.
type Check struct {
	// Trouble says that it expects something to have gone wrong, and Old that it looks for what was there before the action.
	Trouble, Old bool
}

// SpeakFor drops the faults that a passing check shows the test to expect, as `the page shows "Server error"` does. If the action
// used to get a sound answer, finding a heading that was there before, or just any text on an error page, drops nothing.
func (t *Tracker) SpeakFor(c Check) {
	t.faults = slices.DeleteFunc(t.allFaults(), func(f fault) bool { return c.Trouble || f.foreseen || !c.Old && !f.page })
	t.current.spokenFor = true
}
