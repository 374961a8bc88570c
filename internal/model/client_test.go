package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

var generate = llm.Request{Task: llm.Generate, Prompt: "12345678"}

func busy(after time.Duration) error {
	return &llm.TemporaryError{Err: errors.New("busy"), RetryAfter: after}
}

func TestModelByTask(t *testing.T) {
	s := config.Defaults()
	assert.Equal(t, "builtin", New(s, nil, nil, nil).Name(llm.Generate))
	_, err := New(s, nil, nil, nil).Ask(t.Context(), generate)
	assert.ErrorIs(t, err, failure.ErrLLMUnavailable)

	s.Provider, s.Model, s.GenerationModel = "openai", "small", "large"
	assert.Equal(t, "openai/large", New(s, nil, nil, nil).Name(llm.Generate))
	script := llmtest.New()
	c := New(s, script, nil, nil)
	for task, want := range map[llm.Task]string{llm.Generate: "large", llm.Classify: "small", llm.Review: "small", llm.Diagnose: "small"} {
		script.Reply(task, "ok")
		_, err := c.Ask(t.Context(), llm.Request{Task: task, Screenshot: []byte("png")})
		require.NoError(t, err)
		assert.Equal(t, []llm.Request{{Task: task, Model: want}}, script.Requests(task), "no screenshot unless it is asked for")
		assert.Equal(t, "custom/"+want, c.Name(task))
	}
}

// These tests run on synctest's clock, so they take no real time.
func TestRetries(t *testing.T) {
	plain := errors.New("plain")
	for _, c := range []struct {
		reason      string
		script      *llmtest.Script
		requests    int
		least, most time.Duration
		err         string
	}{
		{"back-off grows", llmtest.New().Fail(llm.Generate, busy(0)).Fail(llm.Generate, busy(0)), 3, time.Second, 1500 * time.Millisecond, ""},
		{"Retry-After is obeyed", llmtest.New().Fail(llm.Generate, busy(20*time.Second)), 2, 20 * time.Second, 20 * time.Second, ""},
		{"a time-out is retried", llmtest.New().Hang(llm.Generate), 2, 120 * time.Second, 121 * time.Second, ""},
		{"the attempts run out", llmtest.New().Hang(llm.Generate).Hang(llm.Generate).Hang(llm.Generate), 3, 360 * time.Second, 362 * time.Second, "after 3 tries: the request timed out after 2m0s"},
		{"an hour is too long", llmtest.New().Fail(llm.Generate, busy(time.Hour)), 1, 0, 0, "a pause of 1h0m0s"},
		{"a plain error is final", llmtest.New().Fail(llm.Generate, plain), 1, 0, 0, "model unavailable: custom: plain"},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			client := New(config.Defaults(), c.script.Always(llm.Generate, "ok"), nil, nil)
			reply, err := client.Ask(t.Context(), generate)
			assert.Len(t, c.script.Requests(), c.requests, c.reason)
			assert.WithinRange(t, time.Now(), start.Add(c.least), start.Add(c.most), c.reason)
			if c.err == "" {
				assert.Equal(t, "ok", reply, c.reason)
				assert.Equal(t, 1, client.Usage().Calls, c.reason)
				return
			}
			assert.ErrorContains(t, err, c.err, c.reason)
			assert.ErrorIs(t, err, failure.ErrLLMUnavailable, c.reason)
			assert.NotErrorIs(t, err, ErrBadReply, c.reason)
			assert.Equal(t, strings.Contains(c.err, "plain"), errors.Is(err, plain), c.reason)
			assert.Zero(t, client.Usage(), c.reason)
		})
	}
}

func TestBadRepliesAreNamedCountedAndNotRetried(t *testing.T) {
	script := llmtest.New().Reply(llm.Generate, " \n", strings.Repeat("x", maxReply+1)).Fail(llm.Generate, fmt.Errorf("%w: refused", llm.ErrBadReply))
	c := New(config.Defaults(), script, nil, nil)
	for _, want := range []string{"empty", "limit of 1 MiB", "refused"} {
		_, err := c.Ask(t.Context(), generate)
		assert.ErrorIs(t, err, ErrBadReply)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, 3, c.Usage().Calls)
}

func TestUnrulyProviders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		for want, misbehave := range map[string]func(){
			"panicked: oops":      func() { panic("oops") },
			"ended its goroutine": runtime.Goexit,
			"timed out":           func() { <-release },
		} {
			p := llm.ProviderFunc(func(context.Context, llm.Request) (llm.Response, error) {
				misbehave()
				return llm.Response{Text: "late"}, nil
			})
			_, err := New(config.Defaults(), p, nil, nil).Ask(t.Context(), generate)
			assert.ErrorIs(t, err, failure.ErrLLMUnavailable)
			assert.ErrorContains(t, err, want)
		}
	})
}

func TestContextEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, cause := make(chan struct{}), errors.New("near the deadline")
		defer close(release)
		deaf := llm.ProviderFunc(func(context.Context, llm.Request) (llm.Response, error) {
			<-release
			return llm.Response{}, nil
		})
		for _, p := range []llm.Provider{deaf, llmtest.New().Hang(llm.Generate), llmtest.New().Fail(llm.Generate, busy(time.Minute))} {
			start := time.Now()
			ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, cause)
			_, err := New(config.Defaults(), p, nil, nil).Ask(ctx, generate)
			cancel()
			assert.ErrorIs(t, err, cause)
			assert.NotErrorIs(t, err, failure.ErrLLMUnavailable)
			assert.LessOrEqual(t, time.Since(start), time.Second+grace)
		}
	})
}

func TestWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := config.Defaults()
		s.LLMTimeout = 20 * time.Second
		var said []string
		c := New(s, llmtest.New().Hang(llm.Generate).Reply(llm.Generate, "ok"), nil, func(text string) { said = append(said, text) })
		_, err := c.Ask(t.Context(), generate)
		require.NoError(t, err)
		require.Len(t, said, 3)
		assert.Equal(t, "waiting for custom to write the step's code (3s so far, llm_timeout is 20s)", said[0])
		assert.Contains(t, said[1], "18s so far")
		assert.Contains(t, said[2], "try 2 of 3 in")
	})
}

func TestSecretsAreHidden(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-0123456789abcdef")
	t.Setenv("ANTHROPIC_API_KEY", "step")
	synctest.Test(t, func(t *testing.T) {
		var secrets secret.Set
		secrets.Add("<pin>", "my secrets&1")
		leak := errors.New("saw my+secrets%261\x1b[2J")
		script := llmtest.New().
			Reply(llm.Generate, "function step({ secrets }) { f(secrets.password, 'my secrets&1') }").
			Fail(llm.Generate, &llm.TemporaryError{Err: leak}).Fail(llm.Generate, leak)
		var said string
		c := New(config.Defaults(), script, &secrets, func(text string) { said += text })

		reply, err := c.Ask(t.Context(), llm.Request{Task: llm.Generate, Prompt: "a my secrets&amp;1, a sk-0123456789abcdef", Sentence: "type my secrets&1"})
		require.NoError(t, err)
		assert.Equal(t, "function step({ secrets }) { f(secrets.password, '<pin>') }", reply)
		assert.Equal(t, llm.Request{Task: llm.Generate, Prompt: "a <pin>, a [redacted]", Sentence: "type <pin>"}, script.Requests()[0])

		_, err = c.Ask(t.Context(), generate)
		assert.EqualError(t, err, "model unavailable: custom: saw <pin> [2J")
		assert.Equal(t, failure.ErrLLMUnavailable, errors.Unwrap(err))
		assert.Contains(t, said, "saw <pin> ")
	})
}

func TestUsage(t *testing.T) {
	resp := llm.Response{Text: "注文 ok", Usage: llm.Usage{InputTokens: 100, OutputTokens: 7}}
	c := New(config.Defaults(), llm.ProviderFunc(func(context.Context, llm.Request) (llm.Response, error) { return resp, nil }), nil, nil)
	_, _ = c.Ask(t.Context(), generate)
	assert.Equal(t, event.Usage{Calls: 1, InputTokens: 100, OutputTokens: 7}, c.Usage())
	resp.Usage = llm.Usage{}
	_, _ = c.Ask(t.Context(), generate)
	assert.Equal(t, event.Usage{Calls: 2, InputTokens: 102, OutputTokens: 10, Estimated: true}, c.Usage())

	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 150, 50))))
	assert.Equal(t, llm.Usage{InputTokens: 10, Estimated: true}, Tokens(llm.Request{Screenshot: picture.Bytes()}, llm.Response{}))
}

func TestSettingsReachTheWire(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("ANTHROPIC_API_KEY", "")
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(529)
			return
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %[1]q}}], "content": [{"type": "text", "text": %[1]q}]}`, r.URL.Path)
	}))
	defer server.Close()
	for provider, path := range map[string]string{"openai": "/chat/completions", "anthropic": "/v1/messages"} {
		s := config.Defaults()
		s.Provider, s.BaseURL = provider, server.URL
		reply, err := New(s, nil, nil, nil).Ask(t.Context(), generate)
		require.NoError(t, err)
		assert.Equal(t, path, reply)
	}
}

func TestHeadersAreSentAndHidden(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-test-1")
	t.Setenv("ANTHROPIC_API_KEY", "sk-test-1")
	for _, status := range []int{http.StatusOK, http.StatusUnauthorized} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, []string{"Bearer gate-hunter2"}, r.Header.Values("Authorization"))
			assert.Equal(t, "wrkspc_01hunter3", r.Header.Get("Anthropic-Workspace-Id"))
			body, _ := io.ReadAll(r.Body)
			assert.Contains(t, string(body), "Tea shop shows [redacted]")
			w.WriteHeader(status)
			fmt.Fprintf(w, `{"choices": [{"message": {"content": %[1]q}}], "content": [{"type": "text", "text": %[1]q}]}`, "gate-hunter2 wrkspc_01hunter3 Tea shop")
		}))
		for _, provider := range []string{"openai", "anthropic"} {
			s := config.Defaults()
			s.Provider, s.BaseURL = provider, server.URL
			s.LLMHeaders = []string{"authorization: Bearer gate-hunter2", "anthropic-workspace-id: wrkspc_01hunter3", "X-Title: Tea shop"}
			reply, err := New(s, nil, nil, nil).Ask(t.Context(), llm.Request{Task: llm.Generate, Prompt: "Tea shop shows gate-hunter2"})
			assert.Contains(t, fmt.Sprint(reply, err), "[redacted] [redacted] Tea shop")
			if status != http.StatusOK {
				assert.ErrorContains(t, err, "check llm_headers")
			}
		}
		server.Close()
	}
}
