// Package model is the engine's one way to a language model. It picks the
// provider and model, hides secrets, limits time and size, retries what may
// pass, counts tokens, and takes code or JSON out of a reply.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/anthropic"
	"github.com/prettyplay/prettyplay/llm/command"
	"github.com/prettyplay/prettyplay/llm/openai"
)

// ErrBadReply marks an error of [Client.Ask], [Code] or [JSON] that means the
// model answered, badly. It is a failed attempt, not an outage.
var ErrBadReply = llm.ErrBadReply

const (
	maxReply = 1 << 20

	firstBackoff, maxBackoff = 500 * time.Millisecond, 8 * time.Second
	// maxRetryAfter is the longest pause that a server may ask a test for.
	maxRetryAfter = 2 * time.Minute

	firstNotice, laterNotices = 3 * time.Second, 15 * time.Second
	// grace lets a cancelled provider end its processes before Ask returns.
	grace = 250 * time.Millisecond
)

// Client asks one scenario's model. It is safe for concurrent use.
type Client struct {
	settings config.Settings
	provider llm.Provider // nil when no model is set up
	name     string
	secrets  *secret.Set
	waiting  func(text string)

	mu    sync.Mutex
	usage event.Usage
}

// New returns a client for custom, or for the provider that s names if custom is nil. It does no I/O and reads no key. The secrets
// are hidden in prompts, replies and errors, and the first request adds the API keys to them. waiting is told about slow calls and
// retries, on the goroutine that called Ask. secrets and waiting may be nil.
func New(s config.Settings, custom llm.Provider, secrets *secret.Set, waiting func(text string)) *Client {
	c := &Client{settings: s, provider: custom, name: "custom", secrets: cmp.Or(secrets, new(secret.Set)), waiting: waiting}
	if custom == nil {
		c.provider, c.name = Provider(s), s.Provider
	}
	if waiting == nil {
		c.waiting = func(string) {}
	}
	return c
}

// Provider returns the model provider that s names, or nil for builtin.
func Provider(s config.Settings) llm.Provider {
	switch s.Provider {
	case "openai":
		return openai.NewWithHeader(s.BaseURL, s.LLMHeader())
	case "anthropic":
		return anthropic.NewWithHeader(s.BaseURL, s.LLMHeader())
	case "command":
		return command.New(s.Command...)
	}
	return nil
}

// Name returns the provider and model that answer task, such as "openai/gpt-5".
func (c *Client) Name(task llm.Task) string {
	if model := c.model(task); model != "" && c.provider != nil {
		return c.name + "/" + model
	}
	return c.name
}

func (c *Client) model(task llm.Task) string {
	if task == llm.Generate {
		return cmp.Or(c.settings.GenerationModel, c.settings.Model)
	}
	return cmp.Or(c.settings.ClassificationModel, c.settings.Model)
}

// Ask returns the model's reply to req.
//
// When ctx ends, the error wraps its cause. Every other error wraps
// [failure.ErrLLMUnavailable], and also [ErrBadReply] if the reply was empty,
// truncated, refused or too large.
func (c *Client) Ask(ctx context.Context, req llm.Request) (string, error) {
	if c.provider == nil {
		return "", fmt.Errorf("%w: no model is set up; set provider to openai, anthropic or command (see docs/providers.md)", failure.ErrLLMUnavailable)
	}
	c.hideKeys()
	req.Model = c.model(req.Task)
	req.Prompt, req.Sentence = c.secrets.Redact(req.Prompt), c.secrets.Redact(req.Sentence)
	if !c.settings.SendScreenshots {
		req.Screenshot = nil
	}
	name, attempts := c.Name(req.Task), max(c.settings.LLMRequestAttempts, 1)

	backoff := firstBackoff
	for attempt := 1; ctx.Err() == nil; attempt++ {
		resp, err := c.try(ctx, req)
		if err == nil || errors.Is(err, ErrBadReply) {
			c.count(req, resp)
			if err = cmp.Or(err, checkReply(resp.Text)); err != nil {
				return "", c.unavailable(err, "%s: %v", name, err)
			}
			return c.secrets.Redact(resp.Text), nil
		}
		if ctx.Err() != nil {
			break
		}
		temporary, ok := errors.AsType[*llm.TemporaryError](err)
		switch {
		case !ok || attempts == 1:
			return "", c.unavailable(err, "%v: %s: %v", failure.ErrLLMUnavailable, name, err)
		case attempt == attempts:
			return "", c.unavailable(err, "%v: %s, after %d tries: %v", failure.ErrLLMUnavailable, name, attempts, err)
		case temporary.RetryAfter > maxRetryAfter:
			return "", c.unavailable(err, "%v: %s: %v; it asks for a pause of %v, so run the test again later",
				failure.ErrLLMUnavailable, name, err, temporary.RetryAfter.Round(time.Second))
		}

		// The jitter keeps parallel tests from coming back all at once.
		pause := max(temporary.RetryAfter, backoff-rand.N(backoff/4))
		backoff = min(2*backoff, maxBackoff)
		c.waiting(c.message("%s: %v; try %d of %d in %v", name, err, attempt+1, attempts, pause.Round(100*time.Millisecond)))
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return "", fmt.Errorf("stopped waiting for %s: %w", name, context.Cause(ctx))
}

var purposes = map[llm.Task]string{
	llm.Generate: "write the step's code",
	llm.Classify: "explain the failure",
	llm.Review:   "review the step's code",
	llm.Diagnose: "diagnose the group",
}

// try makes one request. The provider runs on a goroutine of its own, because a
// custom one may ignore ctx, panic, or call t.Fatal.
func (c *Client) try(ctx context.Context, req llm.Request) (llm.Response, error) {
	limit := cmp.Or(c.settings.LLMTimeout, config.Defaults().LLMTimeout)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	timedOut := &llm.TemporaryError{Err: fmt.Errorf("the request timed out after %v; raise llm_timeout if the model needs longer", limit)}

	var resp llm.Response
	err := errors.New("the provider ended its goroutine without an answer")
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("the provider panicked: %v", p)
			}
		}()
		resp, err = c.provider.Complete(ctx, req)
	}()

	start, notice := time.Now(), time.After(firstNotice)
	for {
		select {
		case <-done:
			if err != nil && ctx.Err() != nil {
				return llm.Response{}, timedOut
			}
			return resp, err
		case <-ctx.Done():
			select {
			case <-done:
			case <-time.After(grace):
			}
			return llm.Response{}, timedOut // Ask checks whether it was its own ctx that ended
		case <-notice:
			c.waiting(fmt.Sprintf("waiting for %s to %s (%v so far, llm_timeout is %v)",
				c.Name(req.Task), cmp.Or(purposes[req.Task], "answer"), time.Since(start).Round(time.Second), limit))
			notice = time.After(laterNotices)
		}
	}
}

func checkReply(text string) error {
	switch {
	case len(text) > maxReply:
		return fmt.Errorf("%w: the reply is larger than the limit of %d MiB", ErrBadReply, maxReply>>20)
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%w: the reply is empty", ErrBadReply)
	}
	return nil
}
