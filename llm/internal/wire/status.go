package wire

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/prettyplay/prettyplay/llm"
)

// Neither maker has a status for these alone. OpenAI sends an exhausted quota as
// 429, like a rate limit, and Anthropic an empty balance as 400.
var (
	quotaWords   = regexp.MustCompile(`(?i)insufficient_quota|billing_(error|hard_limit|not_active)|exceeded your current quota|credit[ _]balance|spend[ _]limit|specified (workspace )?API usage limits`)
	contextWords = regexp.MustCompile(`(?i)context[ _](length|size|window)|prompt is too long`)
	filterWords  = regexp.MustCompile(`content_filter|content_policy_violation`)
)

// explain names the failure that an answer stands for, and says what to do.
func (x *exchange) explain(status int, header http.Header, body []byte) error {
	message, labels, isError := parseError(body)
	about := labels + " " + message
	said := fmt.Sprintf("%s answered %d", public(x.target), status)
	if quote := x.hidden.Quote(message); quote != "" {
		said += ": " + quote
	}
	temporary := func(what string) error {
		err := fmt.Errorf("%s (%s)", what, said)
		if header.Get("X-Should-Retry") == "false" {
			return err
		}
		return &llm.TemporaryError{Err: err, RetryAfter: retryAfter(header)}
	}

	switch {
	case status == http.StatusUnauthorized && x.key == "" && x.target.User == nil:
		return fmt.Errorf("the server wants an API key (%s); set %s", said, x.api.KeyVariable)
	case status == http.StatusUnauthorized && x.target.User != nil:
		return fmt.Errorf("the credentials were rejected (%s); check the user and password in base_url, and %s", said, x.api.KeyVariable)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("the API key was rejected (%s); check %s", said, x.api.KeyVariable)
	case status == http.StatusPaymentRequired, status < 500 && quotaWords.MatchString(about):
		return fmt.Errorf("the quota is exhausted (%s); check the account's credit and spending limit", said)
	case status == http.StatusForbidden:
		return fmt.Errorf("access was denied (%s); check that the API key in %s may use this model", said, x.api.KeyVariable)
	case status == http.StatusTooManyRequests:
		return temporary("the rate limit was reached")
	case status == http.StatusRequestEntityTooLarge, contextWords.MatchString(about):
		return fmt.Errorf("the prompt is too long for the model (%s); lower snapshot_size or give the model a larger context", said)
	case status == http.StatusRequestTimeout:
		return temporary("the server timed out")
	case status >= 500, status == http.StatusOK && isError: // gateways report a late failure under 200
		return temporary("the server failed")
	case filterWords.MatchString(labels):
		return fmt.Errorf("%w: a content filter refused the request (%s)", llm.ErrBadReply, said)
	case status == http.StatusNotFound:
		return fmt.Errorf("the model or the endpoint was not found (%s); check model and base_url: %s", said, x.api.BaseURLHint)
	case status >= 300 && status < 400:
		to := "nowhere"
		if location, err := x.target.Parse(header.Get("Location")); err == nil {
			to = x.hidden.Quote(public(location))
		}
		return fmt.Errorf("%s redirects to %s, where credentials and prompts are not forwarded; if you trust that address, put it in base_url", public(x.target), to)
	case status == http.StatusOK:
		return fmt.Errorf("the answer is not in the form of this provider's API (%s); check provider and base_url: %s", said, x.api.BaseURLHint)
	}
	return errors.New("the request was rejected (" + said + ")")
}

// parseError reads both makers' {"error": {"message", "type", "code"}} and the
// {"error": "message"} of some local servers. Any other body is its own message.
func parseError(body []byte) (message, labels string, isError bool) {
	var envelope struct{ Error any }
	_ = json.Unmarshal(body, &envelope) // a proxy's page is not JSON
	switch e := envelope.Error.(type) {
	case string:
		return e, "", true
	case map[string]any:
		message, _ = e["message"].(string)
		return cmp.Or(message, string(body)), fmt.Sprint(e["type"], " ", e["code"]), true
	}
	return string(body[:min(len(body), 64<<10)]), "", false
}

func retryAfter(header http.Header) time.Duration {
	const forever = 1e9 // keeps the products below from overflowing
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms, forever) * float64(time.Millisecond))
	}
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, forever) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

// Truncated is the error for a reply that the server cut off for reason.
func Truncated(reason string) error {
	return fmt.Errorf("%w: the reply was truncated at the model's token limit (%s)", llm.ErrBadReply, reason)
}

// Refused is the error for a refusal, with the model's words or the server's reason.
func Refused(why string) error {
	return fmt.Errorf("%w: the model refused to answer (%q)", llm.ErrBadReply, why)
}
