// Package anthropic is the provider for Anthropic's Messages API.
//
// The setting provider = "anthropic" selects it. Import it only to wrap it, as
// llmtest.Record does.
package anthropic

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

const (
	// version is not the newest, but gateways and local servers speak it too,
	// and nothing that is sent here differs between the two.
	version = "2023-06-01"
	// maxTokens, which the API requires, has to cover a model's thinking too.
	maxTokens = 16000
)

// New returns a provider for the server at baseURL, which leaves out /v1, or for
// Anthropic's own if it is empty. Each request reads ANTHROPIC_API_KEY, which is
// optional with a baseURL.
func New(baseURL string) llm.Provider { return NewWithHeader(baseURL, nil) }

// NewWithHeader is [New] for a provider that also sends header, as llm_headers
// does. A key that belongs to no workspace needs anthropic-workspace-id there.
func NewWithHeader(baseURL string, header http.Header) llm.Provider {
	api := wire.API{
		BaseURL:     baseURL,
		DefaultURL:  "https://api.anthropic.com",
		Path:        "v1/messages",
		KeyVariable: "ANTHROPIC_API_KEY",
		KeyHeader:   "X-Api-Key",
		Header:      map[string]string{"Anthropic-Version": version},
		UserHeader:  header.Clone(),
		BaseURLHint: "for anthropic it leaves out /v1, as in http://localhost:8080",
	}
	return llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		return api.Post(ctx, request(req), response)
	})
}

type object = map[string]any

func request(req llm.Request) object {
	var content []object
	if len(req.Screenshot) > 0 {
		content = append(content, object{"type": "image", "source": object{"type": "base64", "media_type": "image/png", "data": req.Screenshot}})
	}
	content = append(content, object{"type": "text", "text": req.Prompt})
	body := object{"model": req.Model, "max_tokens": maxTokens, "messages": []object{{"role": "user", "content": content}}}
	if req.System != "" {
		body["system"] = []object{{"type": "text", "text": req.System, "cache_control": object{"type": "ephemeral"}}}
	}
	return body
}

func response(body []byte) (llm.Response, error) {
	var answer struct {
		Content     []struct{ Type, Text string }
		StopReason  string                       `json:"stop_reason"`
		StopDetails struct{ Explanation string } `json:"stop_details"`
		Usage       struct {
			Input      int `json:"input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			Output     int `json:"output_tokens"`
		}
	}
	if json.Unmarshal(body, &answer) != nil || (answer.Content == nil && answer.StopReason == "") {
		return llm.Response{}, wire.ErrNoAnswer
	}
	var text strings.Builder
	for _, block := range answer.Content {
		if block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	u := answer.Usage
	resp := llm.Response{Text: text.String(), Usage: llm.Usage{InputTokens: u.Input + u.CacheWrite + u.CacheRead, OutputTokens: u.Output}}
	switch answer.StopReason {
	case "refusal":
		return resp, wire.Refused(cmp.Or(answer.StopDetails.Explanation, "stop_reason: refusal"))
	case "max_tokens", "model_context_window_exceeded":
		return resp, wire.Truncated("stop_reason: " + answer.StopReason)
	}
	return resp, nil
}
