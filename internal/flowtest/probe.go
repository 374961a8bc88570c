package flowtest

import (
	"context"
	"errors"
	"net/http"
	"os"
	"sync/atomic"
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

// probe is the socket of the page that loaded last.
type probe struct {
	conn atomic.Pointer[websocket.Conn]
}

func needsProbe() bool { return os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox" }

func (p *probe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if conn, err := websocket.Accept(w, r, nil); err == nil {
		if old := p.conn.Swap(conn); old != nil {
			_ = old.CloseNow() // its page has gone
		}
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
	conn := p.conn.Load()
	if conn == nil {
		return false, errors.New("the page has not opened its socket")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if err := conn.Write(ctx, websocket.MessageText, []byte("("+expression+")")); err != nil {
		return false, err
	}
	_, answer, err := conn.Read(ctx)
	if text := string(answer); err == nil && text != "true" && text != "false" {
		err = errors.New(text)
	}
	return string(answer) == "true", err
}
