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
	for i := range 3000 {
		l.Started(Request{ID: fmt.Sprint(i), Method: "GET"})
		l.Logged(Message{Type: "log", Text: strings.Repeat("é", i*3)})
		l.Threw(Exception{Message: fmt.Sprint(i)})
	}
	a := l.Raw(0)
	require.Len(t, a.Requests, MaxRequests)
	assert.Equal(t, []string{"post", "bad", "2999"}, []string{a.Requests[0].ID, a.Requests[1].ID, a.Requests[MaxRequests-1].ID})
	require.Len(t, a.Messages, maxMessages)
	assert.Equal(t, "first", a.Messages[0].Text)
	assert.Len(t, a.Messages[maxMessages-1].Text, maxText+len("…"))
	assert.Len(t, a.Exceptions, maxMessages)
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
	l.Logged(Message{Text: strings.Repeat("x", maxText-4) + "hunter2 and more"})
	l.Threw(Exception{Message: "hunter2", Stack: "at hunter2"})
	a := l.Since(mark)
	assert.Len(t, a.Messages, 1)
	assert.Equal(t, "/?*", a.Requests[0].URL)
	assert.Empty(t, a.Requests[0].Body)
	assert.NotContains(t, fmt.Sprint(a), "hunt")
}
