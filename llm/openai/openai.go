// Package openai is the provider for OpenAI's Chat Completions API, which
// Ollama, llama.cpp, vLLM and most gateways speak too. A model that is served
// only by the Responses API is asked there.
//
// The setting provider = "openai" selects it. Import it only to wrap it, as
// llmtest.Record does.
package openai

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

// The range of token limits to retry with when credit is low. A limit has to cover the model's thinking
// too, so one below leastLimit would spend the last credit on a truncated reply.
const leastLimit, ampleLimit = 1000, 16000

// New returns a provider for the server at baseURL, which includes /v1, or for
// OpenAI's own if it is empty. Each request reads OPENAI_API_KEY, which is
// optional with a baseURL.
func New(baseURL string) llm.Provider { return NewWithHeader(baseURL, nil) }

// NewWithHeader is [New] for a provider that also sends header, as llm_headers does.
func NewWithHeader(baseURL string, header http.Header) llm.Provider {
	api := wire.API{
		BaseURL:     baseURL,
		DefaultURL:  "https://api.openai.com/v1",
		KeyVariable: "OPENAI_API_KEY",
		KeyHeader:   "Authorization",
		KeyPrefix:   "Bearer ",
		UserHeader:  header.Clone(),
		BaseURLHint: "for openai it includes /v1, as in http://localhost:11434/v1",
	}
	return llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		return complete(ctx, api, req)
	})
}

// complete first sends the request that most servers take, and retries in another form if the error asks for that. The form
// cannot be chosen beforehand: gateways hide the real address, and model names change with every release.
func complete(ctx context.Context, api wire.API, req llm.Request) (llm.Response, error) {
	reply, err := chat(ctx, api, req, 0)
	rejection, rejected := errors.AsType[*wire.Rejection](err)
	switch {
	case rejected && rejection.ResponsesOnly:
		return respond(ctx, api, req)
	case rejected && rejection.AffordableTokens >= leastLimit:
		reply, err = chat(ctx, api, req, min(rejection.AffordableTokens, ampleLimit))
	case reply.fromOllama && wasCut(ctx, api, req, reply.Usage.InputTokens):
		return llm.Response{}, cutError(reply.Usage.InputTokens)
	}
	return reply.Response, err
}

type object = map[string]any

func dataURL(png []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
}
