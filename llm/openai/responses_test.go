package openai

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
)

// askResponsesOnly sends req to a server whose Chat Completions API refuses with refusal, and whose Responses API answers with answer.
func askResponsesOnly(t *testing.T, req llm.Request, refusal, answer string) (sent string, _ llm.Response, _ error) {
	t.Setenv("OPENAI_API_KEY", "sk-test-1")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer sk-test-1", r.Header.Get("Authorization"))
		if r.URL.Path != "/v1/responses" {
			http.Error(w, fmt.Sprintf(`{"error": {"message": %q}}`, refusal), http.StatusNotFound)
			return
		}
		body, _ := io.ReadAll(r.Body)
		sent = string(body)
		fmt.Fprint(w, answer)
	}))
	resp, err := New(server.URL+"/v1").Complete(t.Context(), req)
	server.Close()
	return sent, resp, err
}

const onlyResponses = "This model is only supported in v1/responses and not in v1/chat/completions."

func TestAModelOfTheResponsesAPI(t *testing.T) {
	sent, resp, err := askResponsesOnly(t, llm.Request{Model: "m", System: "rules", Prompt: "ask", Screenshot: []byte("png")}, onlyResponses,
		`{"status": "completed", "error": null, "incomplete_details": null, "usage": {"input_tokens": 9, "output_tokens": 70}, "output": [
			{"type": "reasoning", "content": [{"type": "reasoning_text", "text": "hm"}]},
			{"type": "message", "content": [{"type": "output_text", "text": "hi"}]}]}`)
	require.NoError(t, err)
	assert.Equal(t, llm.Response{Text: "hi", Usage: llm.Usage{InputTokens: 9, OutputTokens: 70}}, resp)
	assert.JSONEq(t, `{"model": "m", "store": false, "instructions": "rules", "input": [{"role": "user", "content": [
		{"type": "input_text", "text": "ask"}, {"type": "input_image", "image_url": "data:image/png;base64,cG5n", "detail": "auto"}]}]}`, sent)

	sent, _, err = askResponsesOnly(t, llm.Request{}, "The model m does not exist", "")
	assert.ErrorContains(t, err, "was not found")
	assert.Empty(t, sent)
}

func TestFailuresOfTheResponsesAPI(t *testing.T) {
	for answer, want := range map[string]string{
		`{"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": []}`: "unusable reply: the reply was truncated",
		`{"status": "incomplete", "incomplete_details": {"reason": "content_filter"}, "output": []}`:    "unusable reply: the model refused",
		`{"status": "completed", "output": [{"content": [{"type": "refusal", "refusal": "No."}]}]}`:     `refused to answer ("No.")`,
		`{"status": "failed", "error": {"code": "server_error", "message": "Broke"}, "output": []}`:     "the server failed",
	} {
		_, _, err := askResponsesOnly(t, llm.Request{}, onlyResponses, answer)
		assert.ErrorContains(t, err, want)
	}
}
