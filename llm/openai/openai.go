// Package openai is the provider for OpenAI's Chat Completions API, which
// Ollama, llama.cpp, vLLM and most gateways speak too.
//
// The setting provider = "openai" selects it. Import it only to wrap it, as
// llmtest.Record does.
package openai

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

// New returns a provider for the server at baseURL, which includes /v1, or for
// OpenAI's own if it is empty. Each request reads OPENAI_API_KEY, which is
// optional with a baseURL.
func New(baseURL string) llm.Provider {
	api := wire.API{
		BaseURL:     baseURL,
		DefaultURL:  "https://api.openai.com/v1",
		Path:        "chat/completions",
		KeyVariable: "OPENAI_API_KEY",
		KeyHeader:   "Authorization",
		KeyPrefix:   "Bearer ",
		BaseURLHint: "for openai it includes /v1, as in http://localhost:11434/v1",
	}
	return llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		return api.Post(ctx, request(req), func(body []byte) (llm.Response, error) { return response(req, body) })
	})
}

type object = map[string]any

// request sets no temperature and no token limit: reasoning models reject the
// first, and servers disagree on the name of the second.
func request(req llm.Request) object {
	var content any = req.Prompt // a plain string, which servers without vision insist on
	if len(req.Screenshot) > 0 {
		content = []object{
			{"type": "text", "text": req.Prompt},
			{"type": "image_url", "image_url": object{"url": "data:image/png;base64," + base64.StdEncoding.EncodeToString(req.Screenshot)}},
		}
	}
	var messages []object
	if req.System != "" {
		messages = append(messages, object{"role": "system", "content": req.System})
	}
	return object{"model": req.Model, "messages": append(messages, object{"role": "user", "content": content})}
}

func response(req llm.Request, body []byte) (llm.Response, error) {
	var answer struct {
		Choices []struct {
			Message struct {
				Content content
				Refusal string
			}
			FinishReason string `json:"finish_reason"`
			Error        any
		}
		Usage struct {
			PromptTokens     int `json:"prompt_tokens"`
			CompletionTokens int `json:"completion_tokens"`
		}
		Error  any
		Server string `json:"system_fingerprint"`
	}
	if json.Unmarshal(body, &answer) != nil || answer.Choices == nil || (answer.Error != nil && len(answer.Choices) == 0) {
		return llm.Response{}, wire.ErrNoAnswer
	}
	resp := llm.Response{Usage: llm.Usage{InputTokens: answer.Usage.PromptTokens, OutputTokens: answer.Usage.CompletionTokens}}
	if len(answer.Choices) == 0 {
		return resp, nil
	}
	choice := answer.Choices[0]
	resp.Text = string(choice.Message.Content)
	switch {
	case choice.Error != nil:
		return llm.Response{}, wire.ErrNoAnswer
	case choice.FinishReason == "error":
		return llm.Response{}, &llm.TemporaryError{Err: errors.New("the server failed while it wrote the reply (finish_reason: error)")}
	case answer.Server == "fp_ollama" && wasCut(req, resp.Usage.InputTokens):
		return llm.Response{}, fmt.Errorf("the prompt is too long for the model (Ollama cut its %d characters to %d tokens); "+
			"start the Ollama server with OLLAMA_CONTEXT_LENGTH=16384 or more, or lower snapshot_size", len(req.System)+len(req.Prompt), resp.Usage.InputTokens)
	case choice.Message.Refusal != "":
		return resp, wire.Refused(choice.Message.Refusal)
	case choice.FinishReason == "content_filter":
		return resp, wire.Refused("finish_reason: content_filter")
	case choice.FinishReason == "length":
		return resp, wire.Truncated("finish_reason: length")
	}
	return resp, nil
}

// wasCut reports whether Ollama can have read all of req in so few tokens. It
// says nothing when it cuts a prompt to the context length, or to half of that.
func wasCut(req llm.Request, tokens int) bool {
	const leastContext = 1024
	characters := utf8.RuneCountInString(strings.Join(strings.Fields(req.System+" "+req.Prompt), " "))
	// A token is about four characters. Over five proves a cut, and a count that
	// is exactly a usual context length needs less proof.
	return tokens >= leastContext && (2*characters > 11*tokens || bits.OnesCount(uint(tokens)) == 1 && characters > 4*tokens)
}

// content is a string in OpenAI's answers, and a list of parts in some gateways'.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return nil
}
