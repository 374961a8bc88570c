package main

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRelay(t *testing.T) {
	f := folder(t.TempDir())
	one, two := player{f, "one", 1}, player{f, "two", 1}
	post := func(ctx context.Context, id, prompt string) <-chan string {
		reply := make(chan string, 1)
		go func() {
			text, _ := f.ask(ctx, request{System: "the rules", Prompt: prompt})
			reply <- text
		}()
		require.Eventually(t, func() bool { return f.pending(id) }, time.Minute, 10*time.Millisecond)
		return reply
	}
	next := func(p player) string {
		text, err := p.next(0)
		require.NoError(t, err)
		return text
	}
	impatient, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	first, second, third := post(t.Context(), "1", "first"), post(t.Context(), "2", "second"), post(impatient, "3", "third")

	assert.Regexp(t, `^=== system prompt \w+ \(shown once\)\nthe rules\n\n=== request 1, .*\nfirst\n\n$`, next(one))
	assert.Regexp(t, `(?s)the rules.*request 2,`, next(two), "another player gets another request")
	assert.Regexp(t, `^=== request 1, .*\nfirst\n\n$`, next(one), "an unanswered request comes again, without the rules")

	giveUp()
	<-third
	assert.ErrorContains(t, one.reply("=== reply 3\nlate\n=== reply 2\r\nB\n\n=== reply 1\nA\nA"), "request 3 is not waiting")
	assert.Equal(t, "A\nA\n", <-first)
	assert.Equal(t, "B\n", <-second)
	_, err := one.next(0)
	assert.ErrorIs(t, err, errNothing)
	assert.ErrorContains(t, one.reply("A"), "no reply was found")
}
