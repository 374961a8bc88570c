package openai

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/llm"
)

func TestAPromptThatOllamaCut(t *testing.T) {
	for _, c := range []struct {
		reason, server, word string
		words                int // each is one token to this server
		context, cutTo       int
		cut                  bool
		requests             int
	}{
		{"prose, cut to half", "fp_ollama", "button", 5000, 4096, 2050, true, 2},
		{"figures, whose tokens are short", "fp_ollama", "7", 4100, 4096, 2050, true, 2},
		{"Chinese", "fp_ollama", "茶", 4100, 4096, 2051, true, 2},
		{"a context that is not round", "fp_ollama", "button", 7000, 6789, 3397, true, 2},
		{"cut to the whole context, by a little", "fp_ollama", "button", 4100, 4096, 4096, true, 2},
		{"it fits", "fp_ollama", "button", 3000, 4096, 2050, false, 1},
		{"it fits, at the length of a cut", "fp_ollama", "button", 2050, 4096, 2050, false, 1},
		{"it fits, in fewer tokens than expected", "fp_ollama", "----------", 3000, 4096, 2050, false, 2},
		{"it fits, and the longer one does not", "fp_ollama", "----------", 4095, 4096, 2050, false, 2},
		{"another server's counts are not judged", "fp_other", "button", 5000, 4096, 2050, false, 1},
	} {
		provider, limits := chatServer(t, func(w http.ResponseWriter, body chatBody) {
			tokens, finish := len(strings.Fields(body.Messages[0].Content)), "stop"
			if tokens >= c.context {
				tokens = c.cutTo
			}
			if body.MaxTokens == 1 {
				finish = "length"
			}
			fmt.Fprintf(w, `{"system_fingerprint": %q, "choices": [{"message": {"content": "hi"}, "finish_reason": %q}], "usage": {"prompt_tokens": %d}}`,
				c.server, finish, tokens)
		})
		resp, err := provider.Complete(t.Context(), llm.Request{Prompt: strings.Repeat(c.word+" ", c.words)})
		assert.Len(t, *limits, c.requests, c.reason)
		if c.cut {
			assert.ErrorContains(t, err, "OLLAMA_CONTEXT_LENGTH=16384", c.reason)
			assert.Empty(t, resp.Text, c.reason)
		} else {
			assert.NoError(t, err, c.reason)
			assert.Equal(t, "hi", resp.Text, c.reason)
		}
	}
}
