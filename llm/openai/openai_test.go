package openai

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wiretest"
)

func TestExchange(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-test-1")
	x := wiretest.Ask(t, func(url string) llm.Provider { return New(url + "/v1/") }, llm.Request{Model: "m", System: "rules", Prompt: "ask"},
		`{"choices": [{"message": {"content": "hi", "refusal": null, "reasoning_content": "hm"}, "finish_reason": "stop"}],
		  "usage": {"prompt_tokens": 9, "completion_tokens": 2}}`)
	require.NoError(t, x.Err)
	assert.Equal(t, llm.Response{Text: "hi", Usage: llm.Usage{InputTokens: 9, OutputTokens: 2}}, x.Response)
	assert.Equal(t, "/v1/chat/completions", x.Path)
	assert.Equal(t, "Bearer sk-test-1", x.Header.Get("Authorization"))
	assert.JSONEq(t, `{"model": "m", "messages": [{"role": "system", "content": "rules"}, {"role": "user", "content": "ask"}]}`, x.Body)
}

func TestScreenshotWithNoKey(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	x := wiretest.Ask(t, New, llm.Request{Model: "m", Prompt: "ask", Screenshot: []byte("png")},
		`{"choices": [{"message": {"content": [{"type": "thinking", "text": "hm"}, {"type": "text", "text": "hi"}]}}]}`)
	require.NoError(t, x.Err)
	assert.Equal(t, "hi", x.Response.Text)
	assert.NotContains(t, x.Header, "Authorization")
	assert.JSONEq(t, `{"model": "m", "messages": [{"role": "user", "content": [
		{"type": "text", "text": "ask"}, {"type": "image_url", "image_url": {"url": "data:image/png;base64,cG5n"}}]}]}`, x.Body)
}

func TestBadReplies(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-test-1")
	wiretest.BadReplies(t, New, map[string]string{
		`{"choices": [{"message": {"content": "async"}, "finish_reason": "length"}]}`:      "truncated",
		`{"choices": [{"message": {"content": null}, "finish_reason": "content_filter"}]}`: "refused",
		`{"choices": [{"message": {"content": null, "refusal": "Not with sk-test-1"}}]}`:   `refused to answer ("Not with [redacted]")`,
	})
	assert.NoError(t, wiretest.Ask(t, New, llm.Request{}, `{"choices": []}`).Err, "the client names an empty reply")
	assert.ErrorContains(t, wiretest.Ask(t, New, llm.Request{}, `{"content": []}`).Err, "it includes /v1")
}

func TestAFailureInsideAChoiceIsRetried(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-test-1")
	for body, want := range map[string]string{
		`{"choices": [{"message": {"content": "async fun"}, "finish_reason": "error", "error": {"code": 502, "message": "Provider disconnected"}}]}`: "Provider disconnected",
		`{"choices": [{"message": {"content": "async fun"}, "finish_reason": "error"}]}`:                                                             "finish_reason: error",
	} {
		x := wiretest.Ask(t, New, llm.Request{}, body)
		var temporary *llm.TemporaryError
		assert.ErrorAs(t, x.Err, &temporary)
		assert.ErrorContains(t, x.Err, want)
		assert.Empty(t, x.Response.Text)
	}
}

func TestAPromptThatOllamaCut(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	req := llm.Request{Prompt: strings.Repeat("      - button \"Add to cart\"\n", 800)} // 18,400 characters, less its indents
	for _, c := range []struct {
		server string
		tokens int
		cut    bool
	}{{"fp_ollama", 2050, true}, {"fp_ollama", 4096, true}, {"fp_ollama", 4100, false}, {"fp_ollama", 8192, false}, {"fp_ollama", 0, false}, {"fp_other", 2050, false}} {
		x := wiretest.Ask(t, New, req, fmt.Sprintf(`{"system_fingerprint": %q, "choices": [{"message": {"content": "hi"}}], "usage": {"prompt_tokens": %d}}`, c.server, c.tokens))
		assert.Equal(t, c.cut, x.Err != nil && strings.Contains(x.Err.Error(), "OLLAMA_CONTEXT_LENGTH"), "%v: %v", c, x.Err)
	}
}
