package answer

// This file records an action's answer on its first run. That takes long waits, which a replay cannot afford.

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// maxListed is how many requests a line names, beside those that write, fail or repeat.
	maxListed = 4
	// reaction is how soon after a message the page changes, if it does.
	reaction = 300 * time.Millisecond
	// burstGap is the longest pause between messages that come in one go.
	burstGap = 100 * time.Millisecond
)

// watch is what is gathered about an answer beyond what a replay needs.
type watch struct {
	// recorded says that the page is being observed for a new check, although the answer is already known.
	recorded bool
	timers   []int
	// expectAt is the last moment that gave reason to expect a message.
	expectAt time.Time
	// before is the page as the action found it, if that is known, and now the page at the last look.
	before, now *Look
	// signs has the time at which each new busy sign, such as a spinner, was last seen.
	signs map[string]time.Time
	// changedAt is when the page last changed. overturns counts the changes, except those that only removed an expired notice.
	changedAt time.Time
	overturns int
	// expiries counts the changes that surely only removed a notice.
	expiries int
}

// Look is what a page shows at one moment.
type Look struct {
	Texts, Signs []string
	// Came are the busy signs that have shown since the last look.
	Came []string
}

// Watch starts finding out the answer of an action: the next one if [Tracker.Expect] has announced it, or else the current one.
func (t *Tracker) Watch() {
	if t.next != nil {
		t.next.expected, t.next.watched = Answer{}, true
	} else {
		// What its earlier inputs have set off was not watched.
		a := t.current
		a.timers = union(a.timers, a.expected.timers...)
		a.expected, a.watched, a.done = Answer{never: a.expected.never}, true, false
	}
}

// Record turns observation of the page on or off, for a check that is about to be written. Unlike Watch, it keeps the answer.
func (t *Tracker) Record(on bool) { t.current.recorded = on }

// Observes reports whether the page is being observed, for the current action or for the next.
func (t *Tracker) Observes() bool { return t.Records() || t.next != nil && t.next.watched }

// Records reports whether the page is being observed for the current action.
func (t *Tracker) Records() bool { return t.current.watched || t.current.recorded }

// Overturns counts the changes of the page since the action, except those that only removed an expired notice.
func (t *Tracker) Overturns() int { return t.current.overturns }

// Expiries counts the changes of the page since the action that surely only removed an expired notice.
func (t *Tracker) Expiries() int { return t.current.expiries }

// Before returns the texts that showed before the current action, if it was watched.
func (t *Tracker) Before() (texts []string, known bool) {
	if before := t.current.before; before != nil {
		return before.Texts, true
	}
	return nil, false
}

func (w *watch) expectMessages(now time.Time) { w.expectAt = now }

// Saw notes what the page shows now.
func (t *Tracker) Saw(look Look, now time.Time) {
	a := t.current
	last := a.now
	a.now = &look
	if a.signs == nil {
		a.signs = map[string]time.Time{}
	}
	showed := slices.Concat(look.Signs, look.Came)
	if last != nil {
		showed = append(showed, last.Signs...)
	}
	for _, sign := range showed {
		if a.before == nil || !slices.Contains(a.before.Signs, sign) {
			a.signs[sign] = now
		}
	}
}

func (a *action) noteChange(n News, now time.Time) {
	if a.changedAt = now; !n.Expires {
		a.overturns++
	} else if !n.Adds {
		a.expiries++
	}
	for _, e := range a.channels {
		if last := len(e.messages) - 1; last >= 0 && now.Sub(e.messages[last].at) < reaction {
			e.messages[last].changed = true
		}
	}
}

func (t *Tracker) noteTicker(name string) {
	if a := t.current; a.watched {
		a.expected.tickers, t.Known.tickers = union(a.expected.tickers, name), union(t.Known.tickers, name)
	}
}

// noteLeaving counts a navigation as a change of the page, unless it follows a pause, as after "Saved. Redirecting…".
func (a *action) noteLeaving(began time.Time) {
	if min(began.Sub(a.changedAt), began.Sub(a.inputAt)) < 400*time.Millisecond {
		a.overturns++
	}
}

// watching is [Tracker.Waiting] for an answer that is not known yet.
func (t *Tracker) watching(busy bool, work []Open, now time.Time) (waiting bool, open []Open) {
	a := t.current
	lasted := now.Sub(a.inputAt)
	for _, o := range work {
		if !t.giveUpOn(o, lasted) {
			open = append(open, o)
		}
	}
	if len(work) > 0 {
		return true, open // the page is asked again, under the new rules
	}
	last := slices.MaxFunc([]time.Time{a.inputAt, a.partAt, a.expectAt}, time.Time.Compare)
	if lasted >= t.App.Timeout {
		t.findChatter(now)
	}
	if lasted >= 2*t.App.Timeout {
		return false, nil
	}
	for _, sign := range a.newSigns(t.Known.signs) {
		if sure(sign) || now.Sub(last) < patience {
			return true, nil
		}
	}
	return busy && now.Sub(last) < time.Second || now.Sub(a.expectAt) < patience, nil
}

// newSigns returns the busy signs that have come and still show.
func (a *action) newSigns(staying []string) []string {
	if a.now == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.now.Signs), func(sign string) bool { return a.signs[sign].IsZero() || slices.Contains(staying, sign) })
}

// sure reports whether a sign can mean nothing but that the page is busy.
func sure(sign string) bool { return sureSign.MatchString(sign) }

var (
	sureSign = regexp.MustCompile(`^\[role=progressbar\]:not|^\[aria-busy|=running\]|^"((up|down|re)?loading|saving|sending|submitting|please wait)"`)
	pollPath = regexp.MustCompile(`(?i)poll|\b(events?|stream|subscribe|listen|updates|comet|watch|sse|socket\.io|sockjs|signalr)\b`)
)

// giveUpOn decides whether open work goes on for ever, and if so takes it out of the answer.
func (t *Tracker) giveUpOn(o Open, lasted time.Duration) bool {
	a, timeout := t.current, t.App.Timeout
	var found never
	limit := 2 * timeout
	switch {
	case o.Loop != nil:
		found.skippedTimers = o.Loop.Timers
		for _, request := range o.Loop.Requests {
			found.loops = union(found.loops, t.name(request))
		}
		if o.Load {
			limit = timeout
		}
		known := func(name string) bool { return slices.Contains(t.Known.loops, name) }
		knownTimer := func(ms int) bool { return slices.Contains(t.Known.skippedTimers, ms) }
		if o.Load && (slices.ContainsFunc(found.loops, known) || len(found.loops) == 0 && slices.ContainsFunc(found.skippedTimers, knownTimer)) {
			limit = 0
		}
		if len(found.loops)+len(found.skippedTimers) == 0 {
			found.skippedTimers = []int{o.Timer}
		}
	case o.Request != "":
		name := t.name(o.Request)
		likePoll := o.Streams || o.Again || pollPath.MatchString(name)
		// A request that an input made, or that a spinner is waiting for, is slow and not endless.
		late := !o.Load && (!likePoll || (request{name: name}).writes()) || !likePoll && slices.ContainsFunc(a.newSigns(nil), sure)
		if o.Leaves || late || slices.Contains(a.mocked, name) {
			return false
		}
		found.endless = []string{name}
		if o.Load && likePoll {
			limit = timeout
		}
		if slices.Contains(t.Known.endless, name) {
			limit = 0
		}
	default:
		found.skippedTimers = []int{o.Timer}
	}
	if lasted < limit {
		return false
	}
	e := &a.expected
	e.endless, e.loops, e.skippedTimers = union(e.endless, found.endless...), union(e.loops, found.loops...), union(e.skippedTimers, found.skippedTimers...)
	t.Known.add(found)
	t.Known.skippedTimers = union(t.Known.skippedTimers, found.skippedTimers...)
	return true
}

// findChatter finds the kinds of message that keep coming, such as heartbeats, and removes them from the answer.
func (t *Tracker) findChatter(now time.Time) {
	a := t.current
	for _, e := range a.channels {
		times := map[string][]time.Time{}
		for _, m := range e.messages {
			times[m.kind] = append(times[m.kind], m.at)
		}
		for _, kind := range slices.Sorted(maps.Keys(times)) {
			at := times[kind]
			first, last := at[0], at[len(at)-1]
			if span := last.Sub(first); span > time.Second && now.Sub(last) < 2*span/time.Duration(len(at)-1) {
				a.expected.chatter, t.Known.chatter = union(a.expected.chatter, kind), union(t.Known.chatter, kind)
			}
		}
		e.messages = slices.DeleteFunc(e.messages, func(m message) bool { return slices.Contains(t.Known.chatter, m.kind) })
	}
}

// Finish ends the watch, and returns the answer. Open is the work that outlasted it.
func (t *Tracker) Finish(open []Open) Answer {
	if t.next != nil { // it has sent no input
		t.next.expected, t.next.watched = Answer{known: true}, false
		return t.next.expected
	}
	a := t.current
	found := Answer{known: true, never: a.expected.never, alert: a.alert, closes: a.closed, fault: a.fault}
	found.timers = slices.DeleteFunc(slices.Clone(a.timers), func(ms int) bool {
		return slices.ContainsFunc(found.skippedTimers, func(skipped int) bool { return max(ms-skipped, skipped-ms) <= skipped/10 })
	})
	slices.Sort(found.timers)
	staying := a.newSigns(nil)
	t.Known.signs = union(t.Known.signs, staying...)
	if i := slices.IndexFunc(staying, sure); i >= 0 && a.worked {
		t.addFault(fault{text: "the busy sign " + staying[i] + " still shows", unusual: true})
	}
	end := a.inputAt
	found.signs, end = a.endedSigns(end)
	found.requests, found.unlisted = t.listedRequests(open)
	for _, name := range slices.Sorted(maps.Keys(a.channels)) {
		if c, ok := a.channelOf(name, end); ok {
			found.channels = append(found.channels, c)
			end = slices.MaxFunc([]time.Time{end, a.channels[name].messages[len(a.channels[name].messages)-1].at}, time.Time.Compare)
		}
	}
	if len(found.channels) > 0 {
		found.chatter = slices.DeleteFunc(slices.Clone(t.Known.chatter), func(kind string) bool {
			return !slices.ContainsFunc(found.channels, func(c channel) bool { return strings.HasSuffix(kind, " from "+c.name) })
		})
	}
	if len(found.loops)+len(found.skippedTimers) == 0 && a.partAt.After(end) {
		end = a.partAt
	}
	if took := max(end.Sub(a.inputAt), a.longest); took > time.Second {
		found.took = (took + time.Second - 1).Truncate(time.Second)
	}
	if a.clicked && (len(found.requests) == 0 || len(found.channels) > 0) {
		found.words = a.newWords()
	}
	a.expected, a.watched, a.done = found, false, len(open) == 0
	return found
}

// endedSigns returns the last three busy signs to disappear, and the later of end and the time when the last one did.
func (a *action) endedSigns(end time.Time) (signs []string, _ time.Time) {
	for sign, at := range a.signs {
		if !slices.Contains(a.now.Signs, sign) {
			signs = append(signs, sign)
			end = slices.MaxFunc([]time.Time{end, at}, time.Time.Compare)
		}
	}
	slices.Sort(signs)
	slices.SortStableFunc(signs, func(x, y string) int { return a.signs[y].Compare(a.signs[x]) })
	return signs[:min(len(signs), 3)], end
}

// listedRequests returns the requests that a line names, and how many more there were.
func (t *Tracker) listedRequests(open []Open) (listed []request, unlisted int) {
	all := slices.Clone(t.current.requests)
	for _, o := range open {
		if name := t.name(o.Request); o.Request != "" && !slices.ContainsFunc(all, func(r request) bool { return r.name == name }) {
			all = append(all, request{name: name})
		}
	}
	for _, r := range all {
		switch {
		case slices.Contains(t.current.expected.endless, r.name):
		case len(listed) < maxListed || (r.writes() || r.failure != "" || slices.Contains(t.current.repeated, r.name)) && len(listed) < 3*maxListed:
			listed = append(listed, r)
		default:
			unlisted++
		}
	}
	return listed, unlisted
}

// channelOf says how many messages a replay must wait for, and how many it may. Where a server
// sends several in one go their number can vary, so only the first of the last burst is required.
func (a *action) channelOf(name string, signsEnded time.Time) (c channel, ok bool) {
	e := a.channels[name]
	c = channel{name: name, replies: e.sends > 0, most: len(e.messages)}
	if len(e.messages) == 0 {
		return c, false
	}
	for i, m := range e.messages {
		if m.changed || i == 0 && c.replies {
			c.least = i + 1
		}
	}
	if c.least > 1 && len(a.signs) > 0 && signsEnded.After(e.messages[c.least-1].at.Add(-burstGap)) {
		c.least = 1 // the busy sign's going will show the end
	}
	for c.least > 1 && e.messages[c.least-1].at.Sub(e.messages[c.least-2].at) < burstGap {
		c.least--
	}
	if e.sends > 1 {
		c.most, c.each = 0, e.senders > 1 && !e.unanswered
	}
	if c.least == 0 && !a.worked {
		c.most = e.greeting()
		return c, c.most > 0
	}
	return c, true
}

// greeting counts the messages that a newly opened channel began with. They change nothing on the page, but a replay must wait for
// them, or a late one would be taken for the reply to the next input.
func (e *exchange) greeting() (n int) {
	for e.opened && n < len(e.messages) && (n == 0 || e.messages[n].at.Sub(e.messages[n-1].at) < time.Second) {
		n++
	}
	return n
}

var digits = regexp.MustCompile(`\d+`)

// newWords returns a digest of the words that the action has put on the page, or nothing if there are none.
func (a *action) newWords() string {
	if a.before == nil || a.now == nil {
		return ""
	}
	had := map[string]int{}
	for _, text := range a.before.Texts {
		had[text]++
	}
	var came []string
	for _, text := range a.now.Texts {
		if had[text]--; had[text] < 0 {
			came = append(came, digits.ReplaceAllString(text, "0"))
		}
	}
	if slices.Sort(came); len(came) == 0 {
		return ""
	}
	return digest(strings.Join(slices.Compact(came), "\n"))
}
