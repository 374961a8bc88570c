package devtools

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"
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
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment}
	defer transport.CloseIdleConnections()
	client := &http.Client{Transport: transport}
	if strings.HasPrefix(u.Scheme, "http") {
		var err error
		if u, err = discover(ctx, client, u); err != nil {
			return nil, err
		}
	}
	ws, _, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // the library owns the body
	return ws, err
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
	_ = json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(&version)
	u, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || u.Host == "" {
		return nil, fmt.Errorf("/json/version answered %s without a webSocketDebuggerUrl", resp.Status)
	}
	// Behind a proxy a browser advertises an address that only it can reach,
	// and the credentials are for the host that the user named.
	u.Scheme, u.Host, u.User = strings.Replace(base.Scheme, "http", "ws", 1), base.Host, base.User
	if u.RawQuery == "" {
		u.RawQuery = base.RawQuery
	}
	return u, nil
}
