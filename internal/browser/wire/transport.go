package wire

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"github.com/prettyplay/prettyplay/internal/secret"
)

var (
	errExited  = errors.New("the browser exited or was killed")
	errDropped = errors.New("the connection to the browser was dropped")
)

type pipe struct {
	lines *bufio.Reader
	from  io.Closer
	to    io.WriteCloser
}

// Pipe is the transport of --remote-debugging-pipe: messages that end in a zero byte.
func Pipe(from io.ReadCloser, to io.WriteCloser) Transport {
	return &pipe{bufio.NewReaderSize(from, 64<<10), from, to}
}

func (p *pipe) Read() ([]byte, error) {
	message, err := p.lines.ReadBytes(0)
	if err != nil {
		return nil, errExited
	}
	return message[:len(message)-1], nil
}

func (p *pipe) Write(message []byte) error {
	if _, err := p.to.Write(append(message, 0)); err != nil {
		return errExited
	}
	return nil
}

func (p *pipe) Close() error { return errors.Join(p.to.Close(), p.from.Close()) }

type socket struct{ ws *websocket.Conn }

func (s socket) Read() ([]byte, error) {
	_, message, err := s.ws.Read(context.Background())
	if err != nil {
		return nil, errDropped
	}
	return message, nil
}

func (s socket) Write(message []byte) error {
	if s.ws.Write(context.Background(), websocket.MessageText, message) != nil {
		return errDropped
	}
	return nil
}

func (s socket) Close() error { return s.ws.CloseNow() }

// Dial connects to a browser's websocket, or to the one that an http(s) address
// advertises. Grids put tokens in the user, path and query of the address, so
// errors name its host alone.
func Dial(ctx context.Context, endpoint string) (Transport, error) {
	u, err := url.Parse(endpoint)
	if err != nil {
		return nil, errors.New("the endpoint is not a URL")
	}
	ws, err := dial(ctx, u)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, fmt.Errorf("cannot connect to the browser at %s://%s: %w", u.Scheme, u.Host, err)
	}
	ws.SetReadLimit(-1)
	return socket{ws}, nil
}

func dial(ctx context.Context, u *url.URL) (*websocket.Conn, error) {
	// Its own transport, so that no idle connection outlives the browser.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return acknowledging(conn), err
	}}
	defer transport.CloseIdleConnections()
	client := &http.Client{Transport: anyHostName{transport}}
	if strings.HasPrefix(u.Scheme, "http") {
		var err error
		if u, err = discover(ctx, client, u); err != nil {
			return nil, err
		}
	}
	ws, resp, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // the library owns the body
	if err != nil && resp != nil && resp.StatusCode >= http.StatusBadRequest {
		body, _ := io.ReadAll(resp.Body) // the library has kept only its start
		return nil, fmt.Errorf("it answered %s%s", resp.Status, reason(body, u))
	}
	return ws, err
}

// anyHostName reaches a browser under a name such as a Compose service's.
// Chromium serves only requests whose Host is an IP address or localhost. A grid
// may route by that header, so the real name is tried first.
type anyHostName struct{ *http.Transport }

func (t anyHostName) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.Transport.RoundTrip(req)
	// A proxy would take the other Host for the place to connect to.
	if proxy, _ := t.Proxy(req); err != nil || resp.StatusCode != http.StatusInternalServerError || proxy != nil {
		return resp, err
	}
	body, _ := io.ReadAll(io.LimitReader(resp.Body, longestAnswer))
	resp.Body.Close()
	if !bytes.HasPrefix(body, []byte("Host header is specified")) {
		resp.Body = io.NopCloser(bytes.NewReader(body))
		return resp, nil
	}
	req = req.Clone(req.Context())
	req.Host = "localhost"
	return t.Transport.RoundTrip(req)
}

const longestAnswer = 1 << 20

// reason quotes the start of a server's refusal, less any part of the address that it echoes.
func reason(body []byte, u *url.URL) string {
	password, _ := u.User.Password()
	parts := append(strings.Split(u.Path, "/"), u.User.Username(), password)
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	var hidden secret.Set
	for _, part := range parts {
		if len(part) > 3 || part == password {
			hidden.Add("…", part)
		}
	}
	text := strings.Join(strings.Fields(hidden.Redact(string(body))), " ")
	if text == "" {
		return ""
	}
	return fmt.Sprintf(": %.200q", text)
}

func discover(ctx context.Context, client *http.Client, base *url.URL) (*url.URL, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("json/version").String(), nil)
	if err != nil {
		return nil, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	body, _ := io.ReadAll(io.LimitReader(resp.Body, longestAnswer))
	_ = json.Unmarshal(body, &version)
	u, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || u.Host == "" {
		return nil, fmt.Errorf("/json/version answered %s without a webSocketDebuggerUrl%s", resp.Status, reason(body, base))
	}
	// Behind a proxy a browser advertises an address that only it can reach,
	// and the credentials are for the host that the user named.
	u.Scheme, u.Host, u.User = strings.Replace(base.Scheme, "http", "ws", 1), base.Host, base.User
	if u.RawQuery == "" {
		u.RawQuery = base.RawQuery
	}
	return u, nil
}
