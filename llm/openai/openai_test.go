package openai

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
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

func TestThinkingIsCounted(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	for usage, want := range map[string]llm.Usage{
		`{"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 105}`: {InputTokens: 9, OutputTokens: 96},
		`{"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 12}`:  {InputTokens: 9, OutputTokens: 3},
		`{"total_tokens": 105}`: {},
	} {
		x := wiretest.Ask(t, New, llm.Request{}, `{"choices": [{"message": {"content": "hi"}}], "usage": `+usage+`}`)
		assert.Equal(t, want, x.Response.Usage, usage)
	}
}

type chatBody struct {
	Messages  []struct{ Content string }
	MaxTokens int `json:"max_tokens"`
}

// chatServer returns a provider for a server that answers with answer, and the token limit of each request so far.
func chatServer(t *testing.T, answer func(http.ResponseWriter, chatBody)) (llm.Provider, *[]int) {
	t.Setenv("OPENAI_API_KEY", "")
	limits := new([]int)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body chatBody
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&body))
		*limits = append(*limits, body.MaxTokens)
		answer(w, body)
	}))
	t.Cleanup(server.Close)
	return New(server.URL), limits
}

func TestASmallBalance(t *testing.T) {
	for balance, want := range map[int][]int{100_000: {0}, 30_000: {0, 16000}, 2625: {0, 2625}, 59: {0}} {
		provider, limits := chatServer(t, func(w http.ResponseWriter, body chatBody) {
			if asked := cmp.Or(body.MaxTokens, 65536); asked > balance {
				w.WriteHeader(http.StatusPaymentRequired)
				fmt.Fprintf(w, `{"error": {"code": 402, "message": "Use fewer max_tokens. You asked for %d, but can only afford %d."}}`, asked, balance)
				return
			}
			fmt.Fprint(w, `{"choices": [{"message": {"content": "hi"}}]}`)
		})
		resp, err := provider.Complete(t.Context(), llm.Request{Prompt: "ask"})
		assert.Equal(t, want, *limits, balance)
		if balance < leastLimit {
			assert.ErrorContains(t, err, "the quota is exhausted")
		} else {
			assert.Equal(t, "hi", resp.Text, err)
		}
	}
}
