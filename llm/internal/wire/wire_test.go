package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/prettyplay/prettyplay/llm"
)

const key = "sk-test-0123456789/abc+def"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Setenv("WIRE_KEY", key+"\n")
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func post(ctx context.Context, baseURL string) (string, error) {
	api := API{BaseURL: baseURL, DefaultURL: "http://127.0.0.1:0", Path: "ask", KeyVariable: "WIRE_KEY", KeyHeader: "X-Api-Key"}
	resp, err := api.Post(ctx, "hello", func(body []byte) (llm.Response, error) {
		if text, ok := strings.CutPrefix(string(body), "reply:"); ok {
			return llm.Response{Text: text}, nil
		}
		return llm.Response{}, ErrNoAnswer
	})
	return resp.Text, err
}

func isTemporary(err error) bool {
	_, ok := errors.AsType[*llm.TemporaryError](err)
	return ok
}

// gemini returns a 429 as Gemini's OpenAI-compatible endpoint words it.
func gemini(quota string, limit int) string {
	return fmt.Sprintf(`[{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED",
		"message": "You exceeded your current quota.\n* Quota exceeded for metric: requests, limit: %d, model: m", "details": [
		{"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": %q}]},
		{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "26s"}]}}]`, limit, quota)
}

// openRouter returns an error that wraps raw, the error of the server behind it.
func openRouter(code int, raw string) string {
	return fmt.Sprintf(`{"error": {"code": %d, "message": "Provider returned error", "metadata": {"provider_name": "Acme", "raw": %s}}}`, code, raw)
}

func TestAGatewayNamesItsWait(t *testing.T) {
	for want, handler := range map[time.Duration]http.HandlerFunc{
		27 * time.Second: func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, gemini("PerMinute", 10), http.StatusTooManyRequests)
		},
		3 * time.Second: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3")
			http.Error(w, `{"error": {"code": 402, "metadata": {"limit_source": "openrouter_in_flight_budget"}}}`, http.StatusPaymentRequired)
		},
	} {
		_, err := post(t.Context(), serve(t, handler))
		var temporary *llm.TemporaryError
		require.ErrorAs(t, err, &temporary)
		assert.Equal(t, want, temporary.RetryAfter)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	for _, c := range []struct {
		status    int
		body      string
		want      string
		temporary bool
	}{
		{401, `{"error": {"message": "Incorrect API key", "code": "invalid_api_key"}}`, "the API key was rejected", false},
		{403, `{"type": "error", "error": {"type": "permission_error", "message": "no"}}`, "access was denied", false},
		{429, `{"error": {"message": "Check your plan.", "type": "insufficient_quota", "code": null}}`, "quota is exhausted", false},
		{400, `{"error": {"type": "invalid_request_error", "message": "Your credit balance is too low"}}`, "quota is exhausted", false},
		{402, ``, "quota is exhausted", false},
		{429, `{"error": {"message": "Slow down, or add a card under billing", "code": "rate_limit_exceeded"}}`, "rate limit", true},
		{429, gemini("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", 10), "rate limit", true},
		{429, gemini("GenerateRequestsPerDayPerProjectPerModel-FreeTier", 20), "quota is exhausted", false},
		{429, gemini("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", 0), "quota is exhausted", false},
		{402, `{"error": {"code": 402, "message": "Wait.", "metadata": {"reason": "in_flight_budget_exhausted"}}}`, "reserved all the credit", true},
		{402, `{"error": {"code": 402, "message": "Insufficient credits", "metadata": {"limit_source": "openrouter_credits"}}}`, "quota is exhausted", false},
		{200, `{"choices": [{"error": {"code": 429, "message": "Slow down"}}]}`, "rate limit", true},
		{200, `{"choices": [{"error": {"code": 400, "message": "Bad image"}}]}`, "the request was rejected", false},
		{429, `{"error": {"type": "rate_limit_error", "message": "You have reached your API usage limits", "details": {"error_code": "enforced_spend_limit_reached"}}}`, "quota is exhausted", false},
		{429, `{"error": {"type": "rate_limit_error", "message": "Too fast", "details": {"error_code": "other"}}}`, "rate limit", true},
		{400, `{"error": {"type": "invalid_request_error", "message": "Include the anthropic-workspace-id header"}}`, "set llm_headers", false},
		{429, openRouter(429, `"m is rate-limited upstream"`), "Provider returned error: Acme: m is rate-limited upstream", true},
		{400, openRouter(400, `"{\"error\": {\"message\": \"Too many.\", \"code\": \"context_length_exceeded\"}}"`), "Acme: Too many.); lower snapshot_size", false},
		{200, openRouter(400, `{"error": {"message": "One image only, `+key+`"}}`), "Acme: One image only, [redacted])", false},
		{502, openRouter(502, `null`), "Provider returned error)", true},
		{408, ``, "timed out", true},
		{502, "<html>\n\x1b[31mBad gateway</html>", "answered 502: <html> [31mBad gateway</html>", true},
		{529, `{"error": {"type": "overloaded_error", "message": "Overloaded"}}`, "Overloaded", true},
		{200, `{"error": {"message": "upstream", "code": 502}}`, "upstream", true},
		{404, `{"error": "model 'x' not found"}`, "model 'x' not found); check model and base_url", false},
		{400, `{"error": {"message": "Too many.", "code": "context_length_exceeded"}}`, "lower snapshot_size", false},
		{400, `{"error": {"message": "Filtered.", "code": "content_filter"}}`, "unusable reply: a content filter refused", false},
		{422, strings.Repeat("long ", 1e5), "the request was rejected", false},
		{200, `<html>Sign in</html>`, "not in the form of this provider's API", false},
	} {
		_, err := post(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}))
		require.ErrorContains(t, err, c.want)
		assert.Equal(t, c.temporary, isTemporary(err), c.want)
		assert.Less(t, len(err.Error()), 1000)
	}
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{"2": 2 * time.Second, "0.5": time.Second / 2, "-1": 0, "NaN": 0, "soon": 0, "1e99": 1e9 * time.Second, "Mon, 01 Jan 2001 00:00:00 GMT": 0} {
		assert.Equal(t, want, retryAfter(http.Header{"Retry-After": {value}}), value)
	}
	assert.Equal(t, 20*time.Millisecond, retryAfter(http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"20"}}))

	_, err := post(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
		http.Error(w, key, http.StatusTooManyRequests)
	}))
	var temporary *llm.TemporaryError
	require.ErrorAs(t, err, &temporary)
	assert.InDelta(t, time.Hour, temporary.RetryAfter, float64(time.Minute))
}

func TestEchoedCredentialsAreHidden(t *testing.T) {
	for _, c := range []struct {
		status int
		before string
	}{{200, "reply:"}, {200, ""}, {401, ""}, {500, ""}, {400, strings.Repeat("x", maxMessage-12)}} {
		base := serve(t, func(w http.ResponseWriter, r *http.Request) {
			user, password, _ := r.BasicAuth()
			assert.Equal(t, []string{"ada", "p@ss-w0rd", "tok-12345", key, "/v1/ask"}, []string{user, password, r.FormValue("token"), r.Header.Get("X-Api-Key"), r.URL.Path})
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.before, key, " ", url.QueryEscape(key), " ", password, " ", r.Header.Get("Authorization"), " ", r.URL)
		})
		text, err := post(t.Context(), strings.Replace(base, "://", "://ada:p%40ss-w0rd@", 1)+"/v1/?token=tok-12345")
		for ; err != nil; err = errors.Unwrap(err) {
			text += err.Error()
		}
		assert.Contains(t, text, mask)
		assert.NotRegexp(t, `sk-test|w0rd|tok-1|YWRh`, text)
	}
}

func TestAPlaceholderKeyLeavesCodeAlone(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "reply:getByTestId") })
	t.Setenv("WIRE_KEY", "test")
	text, err := post(t.Context(), base)
	require.NoError(t, err)
	assert.Equal(t, "getByTestId", text)
}

func TestRedirects(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the request was forwarded") })
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/away/ask":
			http.Redirect(w, r, elsewhere+"/ask?key="+url.QueryEscape(key), http.StatusTemporaryRedirect)
		case "/moved/ask":
			http.Redirect(w, r, "/ask", http.StatusPermanentRedirect)
		default:
			body, _ := io.ReadAll(r.Body)
			fmt.Fprintf(w, "reply:%s", body)
		}
	})
	_, err := post(t.Context(), base+"/away")
	assert.ErrorContains(t, err, "redirects to "+elsewhere+"/ask, where")
	assert.False(t, isTemporary(err))
	text, err := post(t.Context(), base+"/moved")
	require.NoError(t, err)
	assert.Equal(t, `"hello"`, text)
}

func TestBrokenConnections(t *testing.T) {
	for want, sent := range map[string]string{"cannot reach": "", "lost the connection": "reply: half"} {
		base := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if sent != "" {
				fmt.Fprint(w, sent)
				w.(http.Flusher).Flush()
			}
			panic(http.ErrAbortHandler)
		})
		_, err := post(t.Context(), strings.Replace(base, "://", "://ada:hunter2@", 1)+"?key=hunter3")
		require.ErrorContains(t, err, want)
		assert.True(t, isTemporary(err))
		assert.NotRegexp(t, `hunter|ada`, err.Error())
	}
}

func TestEndlessAnswer(t *testing.T) {
	_, err := post(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for block := make([]byte, 1<<16); ; {
			if _, err := w.Write(block); err != nil {
				return
			}
		}
	}))
	assert.ErrorIs(t, err, llm.ErrBadReply)
	assert.ErrorContains(t, err, "limit of 8 MiB")
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := post(ctx, serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body) // the server notices a hang-up only after the body
		cancel()
		<-r.Context().Done()
	}))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestBadSetup(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	for _, c := range []struct{ key, baseURL, want string }{
		{"", "", "WIRE_KEY is not set"},
		{"", base, "the server wants an API key"},
		{"hunter2\nx", base, "control character"},
		{"", "http://ada:hunter2/x@127.0.0.1", "not an http(s) URL"},
	} {
		t.Setenv("WIRE_KEY", c.key)
		_, err := post(t.Context(), c.baseURL)
		require.ErrorContains(t, err, c.want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
