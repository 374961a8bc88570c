package wire

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/prettyplay/prettyplay/llm"
)

// These failures have no HTTP status of their own, so they are recognised by their words. OpenAI and Anthropic
// report a spending cap as 429, like a rate limit, and Anthropic an empty balance as 400.
var (
	quotaWords   = regexp.MustCompile(`(?i)insufficient_quota|billing_(error|hard_limit|not_active)|exceeded your current quota|credit[ _]balance|spend[ _]limit|specified (workspace )?API usage limits`)
	contextWords = regexp.MustCompile(`(?i)context[ _](length|size|window)|prompt is too long`)
	filterWords  = regexp.MustCompile(`content_filter|content_policy_violation`)
	lastingLimit = regexp.MustCompile(`PerDay|limit: 0,`)

	responsesWords = regexp.MustCompile(`(?i)v1/responses|Responses API|not a chat model|unsupported_api_for_model`)
	costlyWords    = regexp.MustCompile(`max_tokens|weight_exceeds_budget`)
	affordable     = regexp.MustCompile(`can only afford (\d+)`)
)

// A Rejection is the failure of a request that the server may take in another form.
type Rejection struct {
	// ResponsesOnly says that the model is served only by OpenAI's Responses API.
	ResponsesOnly bool
	// AffordableTokens is the longest reply that the account can pay for, or 0.
	AffordableTokens int

	text string
}

func (r *Rejection) Error() string { return r.text }

// affordableTokens reads OpenRouter's refusal of a request whose longest reply would cost too much.
func affordableTokens(message string) int {
	const modest = 4096 // when it names no figure
	figure := affordable.FindStringSubmatch(message)
	if figure == nil {
		return modest
	}
	tokens, _ := strconv.Atoi(figure[1])
	return tokens
}

// explain names the failure that an answer stands for, and says what to do.
func (x *exchange) explain(status int, header http.Header, body []byte) error {
	e := parseError(body)
	about := e.labels + " " + e.message
	said := fmt.Sprintf("%s answered %d", public(x.target), status)
	if quote := x.hidden.Quote(e.message); quote != "" {
		said += ": " + quote
	}
	if status == http.StatusOK && e.status >= 400 { // gateways report a late failure under 200
		status = e.status
	}
	wait := cmp.Or(retryAfter(header), e.retryDelay)
	temporary := func(what string) error {
		err := fmt.Errorf("%s (%s)", what, said)
		if header.Get("X-Should-Retry") == "false" {
			return err
		}
		return &llm.TemporaryError{Err: err, RetryAfter: wait}
	}
	exhausted := fmt.Sprintf("the quota is exhausted (%s); check the account's credit and spending limit", said)

	switch {
	case status < 500 && bytes.Contains(body, []byte("anthropic-workspace-id")):
		return fmt.Errorf(`the key needs a workspace (%s); set llm_headers = ["anthropic-workspace-id: ID"] to one that it may use`, said)
	case status == http.StatusUnauthorized && len(x.api.UserHeader) > 0:
		return fmt.Errorf("the credentials were rejected (%s); check llm_headers and %s", said, x.api.KeyVariable)
	case status == http.StatusUnauthorized && x.key == "" && x.target.User == nil:
		return fmt.Errorf("the server wants an API key (%s); set %s", said, x.api.KeyVariable)
	case status == http.StatusUnauthorized && x.target.User != nil:
		return fmt.Errorf("the credentials were rejected (%s); check the user and password in base_url, and %s", said, x.api.KeyVariable)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("the API key was rejected (%s); check %s", said, x.api.KeyVariable)
	// Gemini uses the same words for a per-minute limit and an exhausted quota, and suggests a delay for both.
	case status == http.StatusTooManyRequests && e.retryDelay > 0 && !lastingLimit.Match(body):
		return temporary("the rate limit was reached")
	// OpenRouter holds credit back for the requests under way.
	case status == http.StatusPaymentRequired && (wait > 0 || bytes.Contains(body, []byte("in_flight_budget_exhausted"))):
		return temporary("the requests under way have reserved all the credit")
	case status == http.StatusPaymentRequired && costlyWords.Match(body):
		return &Rejection{text: exhausted, AffordableTokens: affordableTokens(e.message)}
	case status == http.StatusPaymentRequired, status < 500 && quotaWords.MatchString(about):
		return errors.New(exhausted)
	case status == http.StatusForbidden:
		return fmt.Errorf("access was denied (%s); check that the API key in %s may use this model", said, x.api.KeyVariable)
	case status == http.StatusTooManyRequests:
		return temporary("the rate limit was reached")
	case status == http.StatusRequestEntityTooLarge, contextWords.MatchString(about):
		return fmt.Errorf("the prompt is too long for the model (%s); lower snapshot_size or give the model a larger context", said)
	case status == http.StatusRequestTimeout:
		return temporary("the server timed out")
	case status >= 500, status == http.StatusOK && e.found:
		return temporary("the server failed")
	case filterWords.MatchString(e.labels):
		return fmt.Errorf("%w: a content filter refused the request (%s)", llm.ErrBadReply, said)
	case (status == http.StatusNotFound || status == http.StatusBadRequest) && responsesWords.MatchString(about):
		return &Rejection{text: "the model is not served at this endpoint (" + said + "); check model", ResponsesOnly: true}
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
