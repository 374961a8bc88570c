package activity

// This file keeps the log within its caps, and counts the entries that it drops, so that a check does
// not mistake a dropped request for one that was never sent.

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// The caps, which docs/internals/browser.md states.
const (
	MaxRequests = 20_000
	MaxBody     = 4 << 20  // bytes of one request's body
	maxBytes    = 32 << 20 // of all requests together
	// keepHeaders is how many of the newest requests lose their headers only after every body has gone.
	keepHeaders = 1000

	maxMessages     = 5000      // and as many exceptions
	maxMessageBytes = 8 << 20   // of all messages together, and of all exceptions
	maxText         = 256 << 10 // bytes of a message or a stack
	maxShown        = 8 << 10   // of one that is shown to people
)

// Record names one of the three lists of a [Log].
type Record string

// The records, as an error names them.
const (
	Requests   Record = "requests"
	Messages   Record = "console messages"
	Exceptions Record = "exceptions"
)

// Kind is all that is still known of an entry that was dropped. An empty field is unknown.
type Kind struct {
	Record Record
	Tab    string
	// Method is known for a GET, and Status for a GET that succeeded.
	Method string
	Status int
	// Type is that of a message.
	Type string
}

// Gap counts the dropped entries of one kind.
type Gap struct {
	Kind
	// Count is how many were dropped, and SinceNavigation how many of those came from the tab's current document.
	Count, SinceNavigation int
}

// entry is a request, a message or an exception.
type entry interface {
	size() int
	// routine entries are the least likely to be looked for, and are dropped first.
	routine() bool
	kind() Kind
	at() Mark
}

// capped is a record, oldest first.
type capped[T entry] struct {
	entries []T
	bytes   int
}

func (c *capped[T]) add(e T) { c.entries, c.bytes = append(c.entries, e), c.bytes+e.size() }

func (c *capped[T]) exceeds(count, bytes int) bool { return len(c.entries) > count || c.bytes > bytes }

// after returns the entries that began after the mark.
func (c *capped[T]) after(mark Mark) []T {
	i, _ := slices.BinarySearchFunc(c.entries, mark+1, func(e T, m Mark) int { return cmp.Compare(e.at(), m) })
	return c.entries[i:]
}

// withRoom is what a full record is cut down to. Freeing a tenth at once keeps the work for each entry constant.
func withRoom(limit int) int { return limit - limit/10 }

// dropOldest makes room: it drops the oldest routine entries, and then, if need be, the oldest of any kind. The first round
// spares the newest tenth, or a list full of errors would drop every new routine entry at once.
func (c *capped[T]) dropOldest(count, bytes int, dropped func(T)) {
	for _, all := range []bool{false, true} {
		n, kept := len(c.entries), c.entries[:0]
		for i, e := range c.entries {
			full := len(kept)+n-i > withRoom(count) || c.bytes > withRoom(bytes)
			if full && (all || e.routine() && i < withRoom(n)) {
				c.bytes -= e.size()
				dropped(e)
			} else {
				kept = append(kept, e)
			}
		}
		clear(c.entries[len(kept):])
		c.entries = kept
	}
}

// addText adds a message or an exception to its record.
func addText[T entry](l *Log, c *capped[T], e T) {
	if c.add(e); c.exceeds(maxMessages, maxMessageBytes) {
		c.dropOldest(maxMessages, maxMessageBytes, func(e T) { l.countDropped(e) })
	}
}

// fitRequests gives up the headers of old routine requests, then bodies, then any headers, and only then whole requests.
func (l *Log) fitRequests() {
	c := &l.requests
	if !c.exceeds(MaxRequests, maxBytes) {
		return
	}
	shed := func(requests []*Request, change func(*Request)) {
		for i := 0; i < len(requests) && c.bytes > withRoom(maxBytes); i++ {
			c.bytes -= requests[i].size()
			change(requests[i])
			c.bytes += requests[i].size()
		}
	}
	shed(c.entries[:max(len(c.entries)-keepHeaders, 0)], func(r *Request) {
		if r.routine() {
			r.dropHeaders()
		}
	})
	shed(c.entries, func(r *Request) { r.Body, r.BodyCut = nil, r.BodyCut || len(r.Body) > 0 })
	shed(c.entries, (*Request).dropHeaders)
	if len(c.entries) > MaxRequests || c.bytes > withRoom(maxBytes) {
		c.dropOldest(MaxRequests, maxBytes, func(r *Request) {
			if l.countDropped(r); l.latest[r.ID] == r {
				delete(l.latest, r.ID)
			}
		})
	}
}

func (l *Log) countDropped(e entry) {
	kind := e.kind()
	i := slices.IndexFunc(l.gaps, func(g Gap) bool { return g.Kind == kind })
	if i < 0 {
		i, l.gaps = len(l.gaps), append(l.gaps, Gap{Kind: kind})
	}
	if l.gaps[i].Count++; e.at() > l.navigated[kind.Tab] {
		l.gaps[i].SinceNavigation++
	}
}

func (r *Request) setBody(body []byte) {
	if r.Body = body; len(body) > MaxBody {
		r.Body, r.BodyCut = slices.Clone(body[:MaxBody]), true
	}
}

func (r *Request) dropHeaders() { r.Headers, r.ResponseHeaders, r.HeadersCut = nil, nil, true }

// clip masks a long text before it cuts it, or the cut could leave a bit of a secret.
func (l *Log) clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text = l.hide.Redact(text[:min(len(text), 2*limit)])
	return strings.ToValidUTF8(text[:min(len(text), limit)], "") + "…"
}

// headerOverhead is roughly what a map spends on each entry.
const headerOverhead = 48

func (r *Request) size() int {
	n := len(r.URL) + len(r.Body)
	for _, headers := range []map[string]string{r.Headers, r.ResponseHeaders} {
		for name, value := range headers {
			n += len(name) + len(value) + headerOverhead
		}
	}
	return n
}

func (m Message) size() int   { return len(m.Text) + len(m.URL) }
func (e Exception) size() int { return len(e.Name) + len(e.Message) + len(e.Stack) }

func (r *Request) routine() bool {
	return r.Method == http.MethodGet && r.Done && r.Failure == "" && r.Status > 0 && r.Status < 400
}
func (m Message) routine() bool { return m.Type != "error" }
func (Exception) routine() bool { return false }

func (r *Request) kind() Kind {
	kind := Kind{Record: Requests, Tab: r.Tab}
	if r.Method == http.MethodGet {
		kind.Method = r.Method
	}
	if r.routine() {
		kind.Status = r.Status
	}
	return kind
}
func (m Message) kind() Kind   { return Kind{Record: Messages, Tab: m.Tab, Type: m.Type} }
func (e Exception) kind() Kind { return Kind{Record: Exceptions, Tab: e.Tab} }

func (r *Request) at() Mark  { return r.Sent }
func (m Message) at() Mark   { return m.At }
func (e Exception) at() Mark { return e.At }
