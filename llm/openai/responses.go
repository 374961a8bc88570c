package openai

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

// respond asks the Responses API.
func respond(ctx context.Context, api wire.API, req llm.Request) (llm.Response, error) {
	content := []object{{"type": "input_text", "text": req.Prompt}}
	if len(req.Screenshot) > 0 {
		content = append(content, object{"type": "input_image", "image_url": dataURL(req.Screenshot), "detail": "auto"})
	}
	// This API keeps the exchange, and with it the page, unless it is told not to.
	request := object{"model": req.Model, "store": false, "input": []object{{"role": "user", "content": content}}}
	if req.System != "" {
		request["instructions"] = req.System
	}
	api.Path = "responses"
	return api.Post(ctx, request, readResponse)
}

func readResponse(body []byte) (llm.Response, error) {
	var answer struct {
		Output []struct {
			Content []struct{ Type, Text, Refusal string }
		}
		Status     string
		Incomplete struct{ Reason string } `json:"incomplete_details"`
		Error      any
		Usage      struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
		}
	}
	if json.Unmarshal(body, &answer) != nil || answer.Output == nil || answer.Error != nil {
		return llm.Response{}, wire.ErrNoAnswer
	}
	var text, refusal strings.Builder
	for _, item := range answer.Output {
		for _, part := range item.Content {
			if part.Type == "output_text" {
				text.WriteString(part.Text)
			}
			refusal.WriteString(part.Refusal)
		}
	}
	resp := llm.Response{Text: text.String(), Usage: llm.Usage{InputTokens: answer.Usage.Input, OutputTokens: answer.Usage.Output}}
	switch {
	case refusal.Len() > 0:
		return resp, wire.Refused(refusal.String())
	case answer.Incomplete.Reason == "content_filter":
		return resp, wire.Refused("reason: content_filter")
	case answer.Status == "incomplete":
		return resp, wire.Truncated("reason: " + answer.Incomplete.Reason)
	}
	return resp, nil
}
