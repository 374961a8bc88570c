package activity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/secret"
)

func TestAChattyPageKeepsItsWritesAndErrors(t *testing.T) {
	var l Log
	l.Started(Request{ID: "post", Method: "POST"})
	l.Started(Request{ID: "bad", Method: "GET"})
	l.Answered("bad", Response{Status: 500})
	l.Logged(Message{Type: "error", Text: "first"})
	const n = 2 * MaxRequests
	for i := range n {
		load(&l, fmt.Sprint(i), nil)
		l.Logged(Message{Type: "log"})
		l.Threw(Exception{})
	}
	a := l.Raw(0)
	assert.Equal(t, []string{"post", "bad", fmt.Sprint(n - 1)}, []string{a.Requests[0].ID, a.Requests[1].ID, a.Requests[len(a.Requests)-1].ID})
	assert.Equal(t, "first", a.Messages[0].Text)
	assert.LessOrEqual(t, len(a.Requests), MaxRequests)
	assert.LessOrEqual(t, max(len(a.Messages), len(a.Exceptions)), maxMessages)
	assert.Len(t, l.latest, len(a.Requests))
	gap := func(kind Kind, count int) Gap { return Gap{kind, count, count} }
	assert.ElementsMatch(t, []Gap{
		gap(Kind{Record: Requests, Method: "GET", Status: 200}, n+2-len(a.Requests)),
		gap(Kind{Record: Messages, Type: "log"}, n+1-len(a.Messages)),
		gap(Kind{Record: Exceptions}, n-len(a.Exceptions)),
	}, a.Gaps)
	l.Navigated("")
	assert.Zero(t, l.Raw(0).Gaps[0].SinceNavigation)
}

func load(l *Log, id string, headers map[string]string) {
	l.Started(Request{ID: id, Method: "GET", Headers: headers})
	l.Answered(id, Response{Status: 200})
	l.Ended(id, "", false)
}

func TestHeadersOfOldLoadsGoFirst(t *testing.T) {
	var l Log
	large := map[string]string{"accept": strings.Repeat("x", 10_000)}
	l.Started(Request{Method: "POST", Headers: large, Body: []byte("mug")})
	for i := range 10_000 {
		load(&l, fmt.Sprint(i), large)
	}
	a := l.Raw(0)
	require.Len(t, a.Requests, 10_001)
	assert.Equal(t, "mug", string(a.Requests[0].Body))
	assert.Equal(t, []bool{false, true, false}, []bool{a.Requests[0].HeadersCut, a.Requests[1].HeadersCut, a.Requests[9000].HeadersCut})
	assert.LessOrEqual(t, l.requests.bytes, maxBytes)
}

func TestLongMessagesAreCapped(t *testing.T) {
	var l Log
	for range 100 {
		l.Logged(Message{Text: strings.Repeat("é", maxText)})
	}
	last := l.Raw(l.Mark() - 1).Messages[0]
	assert.True(t, last.Cut)
	assert.Len(t, last.Text, maxText+len("…"))
	assert.Len(t, l.Since(0).Messages[0].Text, maxShown+len("…"))
	assert.LessOrEqual(t, l.messages.bytes, maxMessageBytes)
}

func TestBodiesAreCapped(t *testing.T) {
	var l Log
	for range 20 {
		l.Started(Request{Method: "POST", Body: make([]byte, MaxBody+1)})
	}
	requests, total := l.Raw(0).Requests, 0
	for _, r := range requests {
		assert.True(t, r.BodyCut)
		total += len(r.Body)
	}
	require.Len(t, requests, 20)
	assert.Len(t, requests[19].Body, MaxBody)
	assert.LessOrEqual(t, total, maxBytes)
}

func TestSinceMasksWhatCameAfterTheMark(t *testing.T) {
	var l Log
	hide := new(secret.Set)
	hide.Add("*", "hunter2")
	l.Reset(hide)
	l.Logged(Message{Text: "before"})
	mark := l.Mark()
	l.Started(Request{URL: "/?hunter2", Body: []byte("hunter2"), Headers: map[string]string{"a": "hunter2"}})
	l.Logged(Message{Text: strings.Repeat("x", maxShown-4) + "hunter2 and more"})
	l.Threw(Exception{Message: "hunter2", Stack: "at hunter2"})
	a := l.Since(mark)
	assert.Len(t, a.Messages, 1)
	assert.Equal(t, "/?*", a.Requests[0].URL)
	assert.Empty(t, a.Requests[0].Body)
	assert.NotContains(t, fmt.Sprint(a), "hunt")
}
