package openai

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

type chatReply struct {
	llm.Response
	fromOllama bool
}

// chat asks the Chat Completions API, for at most maxTokens unless that is 0.
func chat(ctx context.Context, api wire.API, req llm.Request, maxTokens int) (reply chatReply, err error) {
	request := chatRequest(req)
	if maxTokens > 0 {
		request["max_tokens"] = maxTokens
	}
	api.Path = "chat/completions"
	reply.Response, err = api.Post(ctx, request, func(body []byte) (llm.Response, error) {
		var answer chatAnswer
		if json.Unmarshal(body, &answer) != nil {
			return llm.Response{}, wire.ErrNoAnswer
		}
		reply.fromOllama = answer.Server == "fp_ollama"
		return answer.response()
	})
	return reply, err
}

// chatRequest sets no temperature and no token limit: reasoning models reject
// the first, and servers disagree on the name of the second.
func chatRequest(req llm.Request) object {
	var content any = req.Prompt // a plain string, which servers without vision insist on
	if len(req.Screenshot) > 0 {
		content = []object{
			{"type": "text", "text": req.Prompt},
			{"type": "image_url", "image_url": object{"url": dataURL(req.Screenshot)}},
		}
	}
	var messages []object
	if req.System != "" {
		messages = append(messages, object{"role": "system", "content": req.System})
	}
	return object{"model": req.Model, "messages": append(messages, object{"role": "user", "content": content})}
}

type chatAnswer struct {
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
		TotalTokens      int `json:"total_tokens"`
	}
	Error  any
	Server string `json:"system_fingerprint"`
}

func (answer chatAnswer) response() (llm.Response, error) {
	if answer.Choices == nil || (answer.Error != nil && len(answer.Choices) == 0) {
		return llm.Response{}, wire.ErrNoAnswer
	}
	u := answer.Usage
	resp := llm.Response{Usage: llm.Usage{InputTokens: u.PromptTokens, OutputTokens: u.CompletionTokens}}
	if u.PromptTokens > 0 { // Gemini counts a model's thinking only in the total
		resp.Usage.OutputTokens = max(u.CompletionTokens, u.TotalTokens-u.PromptTokens)
	}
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
	case choice.Message.Refusal != "":
		return resp, wire.Refused(choice.Message.Refusal)
	case choice.FinishReason == "content_filter":
		return resp, wire.Refused("finish_reason: content_filter")
	case choice.FinishReason == "length":
		return resp, wire.Truncated("finish_reason: length")
	}
	return resp, nil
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
