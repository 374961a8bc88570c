// Package wire is the HTTP exchange that the openai and anthropic providers
// share: credentials, redirects, limits, and the naming of failures.
package wire

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/llm"
)

// maxBody leaves room for the largest reply, its JSON escapes and a model's thinking.
const maxBody = 8 << 20

// API describes one maker's endpoint.
type API struct {
	// BaseURL is the user's; DefaultURL stands in when it is empty.
	BaseURL, DefaultURL string
	Path                string
	// KeyVariable names the environment variable that holds the key, which is
	// sent in KeyHeader after KeyPrefix.
	KeyVariable, KeyHeader, KeyPrefix string
	Header                            map[string]string
	// UserHeader replaces any header of the same name, the key's included.
	UserHeader http.Header
	// BaseURLHint says what a right base_url looks like.
	BaseURLHint string
}

// Post sends request as JSON and has read make a response of the answer's body.
// Neither result holds a credential, whatever the server sent back.
func (a API) Post(ctx context.Context, request any, read func(body []byte) (llm.Response, error)) (llm.Response, error) {
	target, err := url.Parse(cmp.Or(a.BaseURL, a.DefaultURL))
	if err != nil || target.Host == "" || (target.Scheme != "http" && target.Scheme != "https") {
		// The value is left out: it may hold a password that could not be told from the rest.
		return llm.Response{}, fmt.Errorf("base_url is not an http(s) URL; %s", a.BaseURLHint)
	}
	key := strings.TrimSpace(os.Getenv(a.KeyVariable))
	if key == "" && a.BaseURL == "" {
		return llm.Response{}, fmt.Errorf("%s is not set; export it, or set base_url to a server that needs no key", a.KeyVariable)
	}
	if strings.ContainsFunc(key, unicode.IsControl) {
		return llm.Response{}, fmt.Errorf("%s holds a line break or another control character; set it to the key alone", a.KeyVariable)
	}

	x := exchange{api: a, target: target.JoinPath(a.Path), key: key}
	x.noteCredentials()
	body, err := x.send(ctx, request)
	if err != nil {
		return llm.Response{}, x.hidden.Error(err)
	}
	resp, err := read(body)
	if errors.Is(err, ErrNoAnswer) {
		err = x.explain(http.StatusOK, nil, body)
	}
	resp.Text = x.hidden.Reply(resp.Text)
	return resp, x.hidden.Error(err)
}

// ErrNoAnswer is what a reader returns for a body that is not in its API's form.
var ErrNoAnswer = errors.New("no answer")

type exchange struct {
	api    API
	target *url.URL
	key    string
	hidden Credentials
}

func (x *exchange) noteCredentials() {
	x.hidden.Add(x.key)
	for _, value := range config.HeaderCredentials(x.api.UserHeader) {
		x.hidden.Add(value)
	}
	if user := x.target.User; user != nil {
		password, _ := user.Password()
		// A user name with no password is itself the token.
		x.hidden.Add(cmp.Or(password, user.Username()))
		if len(user.Username()) >= 8 {
			x.hidden.Add(user.Username())
		}
		x.hidden.Add(base64.RawStdEncoding.EncodeToString([]byte(user.Username() + ":" + password)))
	}
	for name, values := range x.target.Query() {
		for _, value := range values {
			if name != "api-version" && len(value) >= 4 {
				x.hidden.Add(value)
			}
		}
	}
}

func (x *exchange) send(ctx context.Context, request any) ([]byte, error) {
	payload, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, x.target.String(), bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	// A handshake costs nothing beside a model's answer, and an idle connection
	// would show up as a leaked goroutine in the user's tests.
	req.Close = true
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "prettyplay")
	for name, value := range x.api.Header {
		req.Header.Set(name, value)
	}
	if x.key != "" {
		req.Header.Set(x.api.KeyHeader, x.api.KeyPrefix+x.key)
	}
	if user := x.target.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	for name, values := range x.api.UserHeader {
		req.Header[http.CanonicalHeaderKey(name)] = values
	}

	resp, err := (&http.Client{CheckRedirect: stayOnOrigin}).Do(req)
	if err != nil {
		return nil, x.broken(ctx, "cannot reach", err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxBody+1))
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, x.explain(resp.StatusCode, resp.Header, body)
	case err != nil:
		return nil, x.broken(ctx, "lost the connection to", err)
	case len(body) > maxBody:
		return nil, fmt.Errorf("%w: the answer of %s is larger than the limit of %d MiB", llm.ErrBadReply, public(x.target), maxBody>>20)
	}
	return body, nil
}

// stayOnOrigin is stricter than net/http, which would hand x-api-key and the
// prompt to any host, and Authorization to any port or subdomain.
func stayOnOrigin(req *http.Request, via []*http.Request) error {
	first := via[0].URL
	if req.URL.Scheme != first.Scheme || req.URL.Host != first.Host || req.Method != http.MethodPost || len(via) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

func (x *exchange) broken(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	err = fmt.Errorf("%s %s: %w; check base_url and that the server is running", what, public(x.target), err)
	if untrusted || errors.Is(err, http.ErrSchemeMismatch) {
		return err
	}
	return &llm.TemporaryError{Err: err}
}

// public returns u without the parts that may hold credentials.
func public(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
