// Package activity records what a browser context did besides showing pages: its
// requests, console messages and uncaught exceptions. The records are capped, so
// that a chatty page cannot grow the process. What a check is most likely to
// look for, a write or an error, is dropped last.
package activity

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/secret"
)

// The caps, which docs/suites.md states.
const (
	MaxRequests = 1000
	MaxBody     = 4 << 20  // bytes of one request's body
	maxBytes    = 32 << 20 // of all requests together
	maxMessages = 500      // and as many exceptions
	maxText     = 8 << 10  // bytes of a message or a stack
)

// Mark is a moment in a [Log]. Later ones are greater.
type Mark int

// Request is one request. Each hop of a redirect is one of its own.
type Request struct {
	// ID is the browser's, which the hops of a redirect share.
	ID, Tab     string
	Method, URL string
	// Type is document, script, fetch, xhr, image and so on.
	Type    string
	Headers map[string]string // by names in lower case
	Body    []byte
	// BodyCut reports that Body is not the whole of what was sent.
	BodyCut bool

	Response // zero until the answer begins
	// Failure is the browser's name for a network error.
	Failure string
	// Canceled reports that the page gave the request up, or left.
	Canceled bool
	Started  time.Time
	// Duration is zero until Done.
	Duration time.Duration
	Done     bool

	// Sent is when it started, and Answered when its answer did.
	Sent, Answered Mark
}

// Response is the start of an answer.
type Response struct {
	Status          int
	StatusText      string
	ResponseHeaders map[string]string
}

// Failed reports a network error or a status from 400.
func (r Request) Failed() bool { return r.Status >= 400 || r.Failure != "" && !r.Canceled }

func (r *Request) size() int {
	n := len(r.URL) + len(r.Body)
	for _, headers := range []map[string]string{r.Headers, r.ResponseHeaders} {
		for name, value := range headers {
			n += len(name) + len(value)
		}
	}
	return n
}

// Message is a line of the console.
type Message struct {
	Tab string
	// Type is log, info, warning, error and so on.
	Type, Text   string
	URL          string
	Line, Column int
	Time         time.Time
	At           Mark
}

// Exception is an error or a rejected promise that the page did not catch.
type Exception struct {
	Tab                  string
	Name, Message, Stack string
	At                   Mark
}

// String returns the exception as a console shows its first line.
func (e Exception) String() string {
	if e.Name == "" || e.Message == "" {
		return e.Name + e.Message
	}
	return e.Name + ": " + e.Message
}

// Activity is a part of a [Log], oldest first.
type Activity struct {
	Requests   []Request
	Messages   []Message
	Exceptions []Exception
}

// Log is the activity of one browser context. The zero value is ready, and it is safe for concurrent use.
type Log struct {
	mu         sync.Mutex
	hide       *secret.Set
	now        Mark
	requests   []*Request
	bytes      int
	messages   []Message
	exceptions []Exception
	navigated  map[string]Mark // by tab
}

// Reset empties the log, and names the secrets that it is to mask from now on.
func (l *Log) Reset(hide *secret.Set) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hide, l.requests, l.bytes, l.messages, l.exceptions = hide, nil, 0, nil, nil
	clear(l.navigated)
}

// Mark returns the present moment.
func (l *Log) Mark() Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now
}

func (l *Log) tick() Mark {
	l.now++
	return l.now
}

// Started records a request.
func (l *Log) Started(r Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r.Sent, r.Started = l.tick(), time.Now()
	r.setBody(r.Body)
	l.requests = append(l.requests, &r)
	l.grow(r.size())
}

func (r *Request) setBody(body []byte) {
	if r.Body = body; len(body) > MaxBody {
		r.Body, r.BodyCut = slices.Clone(body[:MaxBody]), true
	}
}

// grow makes room, first by giving up old bodies and then old requests.
func (l *Log) grow(by int) {
	l.bytes += by
	for i := 0; l.bytes > maxBytes && i < len(l.requests); i++ {
		if r := l.requests[i]; len(r.Body) > 0 {
			l.bytes -= len(r.Body)
			r.Body, r.BodyCut = nil, true
		}
	}
	for len(l.requests) > MaxRequests || l.bytes > maxBytes {
		l.requests = dropOldest(l.requests, func(r *Request) bool { return r.Method == http.MethodGet && !r.Failed() }, func(r *Request) { l.bytes -= r.size() })
	}
}

// dropOldest removes the oldest dull item, or else the oldest. The newest tenth
// is spared, or a list full of errors would take nothing else in.
func dropOldest[T any](items []T, dull func(T) bool, dropped func(T)) []T {
	i := max(slices.IndexFunc(items[:len(items)-len(items)/10], dull), 0)
	dropped(items[i])
	return slices.Delete(items, i, i+1)
}

// update changes the latest hop of a request, if the log still has it.
func (l *Log) update(id string, change func(*Request)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range slices.Backward(l.requests) {
		if r.ID == id {
			before := r.size()
			change(r)
			l.grow(r.size() - before)
			return
		}
	}
}

// SentBody records a body that became known after its request.
func (l *Log) SentBody(id string, body []byte) {
	l.update(id, func(r *Request) {
		r.BodyCut = false
		r.setBody(body)
	})
}

// Answered records the start of a request's answer.
func (l *Log) Answered(id string, response Response) {
	l.update(id, func(r *Request) { r.Response, r.Answered = response, l.tick() })
}

// Ended records the end of a request, with the name of its error if it failed.
func (l *Log) Ended(id, failure string, canceled bool) {
	l.update(id, func(r *Request) {
		r.Done, r.Failure, r.Canceled, r.Duration = true, failure, canceled, time.Since(r.Started)
	})
}

// Logged records a console message.
func (l *Log) Logged(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m.At, m.Time, m.Text, m.URL = l.tick(), time.Now(), l.clip(m.Text), l.clip(m.URL)
	if l.messages = append(l.messages, m); len(l.messages) > maxMessages {
		l.messages = dropOldest(l.messages, func(m Message) bool { return m.Type != "error" }, func(Message) {})
	}
}

// Threw records an exception.
func (l *Log) Threw(e Exception) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e.At, e.Name, e.Message, e.Stack = l.tick(), l.clip(e.Name), l.clip(e.Message), l.clip(e.Stack)
	if l.exceptions = append(l.exceptions, e); len(l.exceptions) > maxMessages {
		l.exceptions = slices.Delete(l.exceptions, 0, 1)
	}
}

// clip masks a long text before it cuts it, or the cut could leave a bit of a secret.
func (l *Log) clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	text = l.hide.Redact(text[:min(len(text), 2*maxText)])
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "") + "…"
}

// Navigated records that a tab shows a new document.
func (l *Log) Navigated(tab string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.navigated == nil {
		l.navigated = map[string]Mark{}
	}
	l.navigated[tab] = l.now
}

// LastNavigation returns the moment at which a tab's document began.
func (l *Log) LastNavigation(tab string) Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.navigated[tab]
}

// Raw returns what began after the mark, secrets and all. Its maps and bodies are not to be changed.
func (l *Log) Raw(after Mark) (a Activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range from(l.requests, after, func(r *Request) Mark { return r.Sent }) {
		a.Requests = append(a.Requests, *r)
	}
	a.Messages = slices.Clone(from(l.messages, after, func(m Message) Mark { return m.At }))
	a.Exceptions = slices.Clone(from(l.exceptions, after, func(e Exception) Mark { return e.At }))
	return a
}

func from[T any](items []T, after Mark, at func(T) Mark) []T {
	i, _ := slices.BinarySearchFunc(items, after+1, func(item T, m Mark) int { return cmp.Compare(at(item), m) })
	return items[i:]
}

// First returns, of the requests that fit, the one whose answer began first.
func (l *Log) First(fits func(Request) bool) (first Request, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.requests {
		if fits(*r) && (!found || r.Answered < first.Answered) {
			first, found = *r, true
		}
	}
	return first, found
}

// Exceptions returns those that came after the mark, secrets and all.
func (l *Log) Exceptions(after Mark) []Exception {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(from(l.exceptions, after, func(e Exception) Mark { return e.At }))
}

// Since returns what began after the mark, fit to be shown: with secrets masked, and no headers or bodies.
func (l *Log) Since(after Mark) Activity {
	a := l.Raw(after)
	l.mu.Lock()
	redact := l.hide.Redact
	l.mu.Unlock()
	for i := range a.Requests {
		r := &a.Requests[i]
		r.URL, r.StatusText, r.Headers, r.ResponseHeaders, r.Body = redact(r.URL), redact(r.StatusText), nil, nil, nil
	}
	for i := range a.Messages {
		m := &a.Messages[i]
		m.Text, m.URL = redact(m.Text), redact(m.URL)
	}
	for i := range a.Exceptions {
		e := &a.Exceptions[i]
		e.Name, e.Message, e.Stack = redact(e.Name), redact(e.Message), redact(e.Stack)
	}
	return a
}
