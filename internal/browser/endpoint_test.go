//go:build unix

package browser

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// grid is a separately started browser behind a proxy that asks for credentials.
type grid struct {
	host, socketPath string
	sockets          sync.Map // of net.Conn
}

func startGrid(t *testing.T) *grid {
	path, err := Find(config.Browser{Headless: true})
	require.NoError(t, err)
	profile := t.TempDir()
	cmd := exec.Command(path, "--headless", "--no-sandbox", "--site-per-process", "--disable-background-networking",
		"--remote-debugging-port=0", "--user-data-dir="+profile, "about:blank")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
		eventually(t, "the profile is released", func() bool { return os.RemoveAll(profile) == nil })
	})
	var address []string
	eventually(t, "the browser listens", func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		address = strings.Fields(string(text))
		return len(address) == 2
	})

	g := &grid{socketPath: address[1]}
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: "127.0.0.1:" + address[0]})
		r.Out.URL.RawQuery = ""
		// As if the browser were a Compose service of that name.
		r.Out.Host = strings.Replace(r.In.Host, "127.0.0.1", "browser", 1)
	}}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "s3cret" || r.URL.Query().Get("token") != "t0ken" {
			http.Error(w, "who are you to ask for "+r.URL.String(), http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	server.Config.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			g.sockets.Store(c, true)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	g.host = server.Listener.Addr().String()
	return g
}

func (g *grid) drop() {
	for c := range g.sockets.Range {
		c.(net.Conn).Close()
	}
}

func remote(endpoint string) config.Settings {
	settings := config.Defaults()
	settings.Browser.Endpoint = endpoint
	return settings
}

func TestEndpoint(t *testing.T) {
	chromiumOnly(t, "browser.endpoint is refused")
	g := startGrid(t)
	url := site(t, map[string]string{
		"/":  `<a id=get download=a.csv href="data:,a">get</a><a id=go href=/f>go</a><iframe src=OTHER/f></iframe>`,
		"/f": `<input type=file onchange="files[0].text().then(t => o.textContent = t)"><p id=o></p>`,
	})
	for scheme, path := range map[string]string{"http": "", "ws": g.socketPath} {
		t.Run(scheme, func(t *testing.T) {
			settings := remote(fmt.Sprintf("%s://ada:s3cret@%s%s?token=t0ken", scheme, g.host, path))
			s := openWith(t, settings)
			must(t, s, visit(url),
				act(css("iframe", "input"), "setInputFiles", []op.File{{Name: "a.txt", Data: []byte("hello")}}),
				expect(css("iframe", "#o"), "toHaveText", "hello"),
				act(css("#go"), "click"), op.Op{Method: "goBack", Class: op.Navigation, Timeout: long},
				expect(css("iframe", "input"), "toBeVisible"))

			started := s.Driver().Start(t.Context(), op.Op{Method: "waitForEvent", Class: op.Wait, Args: []any{"download"}, Timeout: long})
			must(t, s, act(css("#get"), "click"))
			download, err := started()
			require.NoError(t, err)
			assert.Equal(t, "a.csv", download.(op.Download).SuggestedFilename)
			assert.Contains(t, mustFail(t, s, look(nil, "download.failure", download)).Message, "does not save it")

			waiting := s.Driver().Start(t.Context(), within(time.Hour, expect(css("h1"), "toBeVisible")))
			g.drop()
			_, err = waiting()
			assert.ErrorIs(t, err, failure.ErrBrowser)
			assert.ErrorContains(t, err, "was dropped")
			must(t, openWith(t, settings), visit(url))
		})
	}

	closed := httptest.NewServer(nil)
	closed.Close()
	for _, host := range []string{g.host, closed.Listener.Addr().String()} {
		for _, scheme := range []string{"http", "ws"} {
			_, err := Open(t.Context(), Options{Settings: remote(scheme + "://wrong-user:wrong-word@" + host + "/wrong-path?token=wrong-token")})
			require.ErrorIs(t, err, failure.ErrBrowser)
			assert.Contains(t, err.Error(), host)
			assert.NotContains(t, err.Error(), "wrong-")
			assert.Equal(t, host == g.host, strings.Contains(err.Error(), `401 Unauthorized`) && strings.Contains(err.Error(), "who are you"), err)
		}
	}
}
