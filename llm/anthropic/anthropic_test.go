package anthropic

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wiretest"
)

func TestExchange(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "sk-ant-1")
	x := wiretest.Ask(t, New, llm.Request{Model: "m", System: "rules", Prompt: "ask", Screenshot: []byte("png")},
		`{"content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "h"}, {"type": "text", "text": "i"}],
		  "stop_reason": "end_turn", "stop_details": null,
		  "usage": {"input_tokens": 1, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 300, "output_tokens": 2}}`)
	require.NoError(t, x.Err)
	assert.Equal(t, llm.Response{Text: "hi", Usage: llm.Usage{InputTokens: 321, OutputTokens: 2}}, x.Response)
	assert.Equal(t, "/v1/messages", x.Path)
	assert.Equal(t, "sk-ant-1", x.Header.Get("X-Api-Key"))
	assert.Equal(t, "2023-06-01", x.Header.Get("Anthropic-Version"))
	assert.JSONEq(t, `{"model": "m", "max_tokens": 16000,
		"system": [{"type": "text", "text": "rules", "cache_control": {"type": "ephemeral"}}],
		"messages": [{"role": "user", "content": [
			{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "cG5n"}},
			{"type": "text", "text": "ask"}]}]}`, x.Body)
}

func TestBadReplies(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "")
	wiretest.BadReplies(t, New, map[string]string{
		`{"content": [{"type": "text", "text": "async"}], "stop_reason": "max_tokens"}`:     "truncated",
		`{"content": [], "stop_reason": "model_context_window_exceeded"}`:                   "truncated",
		`{"content": [], "stop_reason": "refusal", "stop_details": {"explanation": "No."}}`: `refused to answer ("No.")`,
	})
	assert.ErrorContains(t, wiretest.Ask(t, New, llm.Request{}, `{"choices": []}`).Err, "it leaves out /v1")
}
