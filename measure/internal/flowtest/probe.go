package flowtest

import (
	"context"
	"errors"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/prettyplay/prettyplay"
)

// Firefox has no Page() to evaluate a js line with. There each page opens a socket,
// which no step waits for, and answers what comes through it.
const (
	probePath   = "/flowtest-probe"
	probeScript = `<script>document.currentScript.remove();
if (self === top) new WebSocket('ws://' + location.host + '` + probePath + `').onmessage = async ({ data, target }) => {
  try { target.send(Boolean(await (0, eval)(data))) } catch (error) { target.send(error) }
}</script>`
)

// probe has the sockets of the pages, in the order in which they loaded.
type probe struct {
	mu    sync.Mutex
	conns []*websocket.Conn
}

func needsProbe() bool { return os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox" }

func (p *probe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if conn, err := websocket.Accept(w, r, nil); err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.conns = append(p.conns, conn)
	}
}

// holds reports whether an expression is true in the page.
func (p *probe) holds(s *prettyplay.Scenario, expression string) (bool, error) {
	if !needsProbe() {
		page, err := s.Page()
		if err != nil {
			return false, err
		}
		got, err := page.Eval("async () => Boolean(await (" + expression + "))")
		return err == nil && got.Value.Bool(), err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// The newest page that is still there answers, which after a popup is its opener.
	for ; len(p.conns) > 0; p.conns = p.conns[:len(p.conns)-1] {
		switch answer, err := ask(p.conns[len(p.conns)-1], expression); {
		case err != nil:
		case answer == "true" || answer == "false":
			return answer == "true", nil
		default:
			return false, errors.New(answer)
		}
	}
	return false, errors.New("the page has not opened its socket")
}

func ask(conn *websocket.Conn, expression string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if err := conn.Write(ctx, websocket.MessageText, []byte("("+expression+")")); err != nil {
		return "", err
	}
	_, answer, err := conn.Read(ctx)
	return string(answer), err
}
