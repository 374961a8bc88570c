package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A serverError is what the body of an answer says went wrong.
type serverError struct {
	found           bool
	message, labels string
	status          int // the code, if it is a number
	retryDelay      time.Duration
}

// parseError reads the error in a body. OpenRouter's own message is only
// "Provider returned error", so that of the server behind it is added.
func parseError(body []byte) serverError {
	e, behind := parseOneError(body)
	if len(behind.Raw) == 0 || string(behind.Raw) == "null" {
		return e
	}
	raw := string(behind.Raw) // an object, or a string that holds words or JSON
	_ = json.Unmarshal(behind.Raw, &raw)
	cause, _ := parseOneError([]byte(raw))
	e.message += ": " + strings.TrimPrefix(behind.Provider+": ", ": ") + cause.message
	e.labels += " " + cause.labels
	e.retryDelay = cmp.Or(e.retryDelay, cause.retryDelay)
	return e
}

// upstream is the error that a gateway got from the server behind it.
type upstream struct {
	Provider string `json:"provider_name"`
	Raw      json.RawMessage
}

// parseOneError reads {"error": {"message", "type", "code"}}, which Gemini puts in
// a list and OpenRouter in a choice, and the {"error": "message"} of some local
// servers. Any other body is its own message.
func parseOneError(body []byte) (serverError, upstream) {
	type holder struct{ Error json.RawMessage }
	var answer struct {
		holder
		Choices []holder
	}
	var list []holder
	_, _ = json.Unmarshal(body, &answer), json.Unmarshal(body, &list) // a proxy's page is neither
	for _, h := range slices.Concat([]holder{answer.holder}, answer.Choices, list) {
		if len(h.Error) == 0 || string(h.Error) == "null" {
			continue
		}
		var fields struct {
			Message    string
			Type, Code any
			Details    json.RawMessage
			Metadata   upstream
		}
		_, _ = json.Unmarshal(h.Error, &fields), json.Unmarshal(h.Error, &fields.Message)
		var anthropic struct {
			Code string `json:"error_code"`
		}
		var gemini []struct{ RetryDelay string }
		_, _ = json.Unmarshal(fields.Details, &anthropic), json.Unmarshal(fields.Details, &gemini)

		e := serverError{found: true, message: cmp.Or(fields.Message, string(body)), labels: fmt.Sprint(fields.Type, " ", fields.Code, " ", anthropic.Code)}
		if code, ok := fields.Code.(float64); ok && code < 600 {
			e.status = int(code)
		}
		for _, detail := range gemini {
			if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
				e.retryDelay = delay + time.Second // it is rounded down
			}
		}
		return e, fields.Metadata
	}
	return serverError{message: string(body[:min(len(body), 64<<10)])}, upstream{}
}
