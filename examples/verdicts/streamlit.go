package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// streamlitApp is streamlit/app.py, whose every answer comes through a WebSocket.
var streamlitApp = app{
	name: "streamlit",
	// Its front end is megabytes of script, which take seconds to start on a busy machine.
	timeout: 15 * time.Second,
	start:   startStreamlit,
	flows: []flows.Flow{
		onPage("register", "Register", func(play flows.Player) {
			play.Step(`type "Ada" into Name`)
			play.Step(`type "Leeds" into City`)
			play.Step("click Register")
			play.Expect(`the page shows "Registered Ada of Leeds"`)
			play.Expect(`the page does not show "Traceback"`)
		}),
		onPage("notes", "Note", func(play flows.Player) {
			play.Step(`type "Order more cups" into Note and press Enter`)
			play.Expect(`the page does not show "Could not save"`)
		}),
		onPage("stock", "Search", func(play flows.Player) {
			play.Step(`type "tea" into Search and press Enter`)
			play.Expect(`the page shows "Teapot"`)
		}),
		onPage("stock", "SearchAndDelete", func(play flows.Player) {
			play.Step(`type "tea" into Search and press Enter`)
			play.Step("click the first Delete button")
			play.Expect(`the page shows "Deleted Teapot"`)
		}),
		onPage("stock", "Delete", func(play flows.Player) {
			play.Step("click the first Delete button")
			play.Expect(`the page shows "3 in stock"`)
		}),
		onPage("prices", "Import", func(play flows.Player) {
			play.Step("click Import prices")
			play.Expect(`the page does not show "Import failed"`)
		}),
		onPage("reminders", "Toast", func(play flows.Player) {
			play.Step("click Send reminder")
			play.Expect(`the page shows "Reminder sent"`)
			play.Expect(`the page does not show "Reminder bounced"`)
		}),
		onPage("hours", "Checkbox", func(play flows.Player) {
			play.Step("check Open on Sundays")
			play.Expect("Open on Sundays is checked")
		}),
	},
	breaks: map[string][]string{
		"Register":        {"city-lost", "register-crashes"},
		"Note":            {"note-fails", "note-error-wiped"},
		"Search":          {"search-loses"},
		"SearchAndDelete": {"search-stale"},
		"Delete":          {"delete-rolled-back"},
		"Import":          {"import-fails", "import-hangs"},
		"Toast":           {"toast-missing", "reminder-bounces"},
		"Checkbox":        {"tick-rolled-back"},
	},
}

func onPage(page, name string, steps func(flows.Player)) flows.Flow {
	return flows.Flow{Name: name, Run: func(play flows.Player) {
		play.Step("open /?page=" + page)
		steps(play)
	}}
}

// startStreamlit runs one server for all trials. Each reaches it through a proxy of its own.
func startStreamlit(module string) (handlerFor func(trial) http.Handler, stop func(), err error) {
	port, err := freePort()
	if err != nil {
		return nil, nil, err
	}
	// Below the level "critical" it prints the exceptions that the defects raise.
	cmd := exec.Command(filepath.Join(module, ".tools/streamlit/bin/python"), "-m", "streamlit", "run",
		filepath.Join(module, "examples/verdicts/streamlit/app.py"),
		"--server.address=127.0.0.1", "--server.port="+port, "--server.headless=true", "--server.fileWatcherType=none",
		"--browser.gatherUsageStats=false", "--logger.level=critical")
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		return nil, nil, fmt.Errorf("%w; scripts/setup.sh streamlit installs it", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it ends by being killed
		close(exited)
	}()
	stop = func() {
		_ = cmd.Process.Kill() // asked politely, it would wait for the scripts that hang
		<-exited
	}
	server := &url.URL{Scheme: "http", Host: net.JoinHostPort("127.0.0.1", port)}
	if err := awaitHealthy(server.JoinPath("_stcore/health").String(), exited); err != nil {
		stop()
		return nil, nil, err
	}
	return func(t trial) http.Handler { return streamlitProxy(server, t) }, stop, nil
}

// streamlitProxy tells the script of the trial's defect, and delays what the script sends.
func streamlitProxy(server *url.URL, t trial) http.Handler {
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(server)
			r.Out.Host = r.In.Host // Streamlit compares it with the socket's origin
			r.Out.Header.Set("X-Defect", t.defect)
		},
		ModifyResponse: func(r *http.Response) error {
			if socket, ok := r.Body.(io.ReadWriteCloser); ok && r.StatusCode == http.StatusSwitchingProtocols {
				r.Body = delayReads(socket, t.latency)
			}
			return nil
		},
		ErrorLog: log.New(io.Discard, "", 0), // of requests that a closing tab gave up
	}
}

func freePort() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port), l.Close()
}

func awaitHealthy(address string, exited <-chan struct{}) error {
	const limit = 2 * time.Minute
	client := http.Client{Timeout: 5 * time.Second}
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); {
		if r, err := client.Get(address); err == nil {
			r.Body.Close()
			if r.StatusCode == http.StatusOK {
				return nil
			}
		}
		select {
		case <-exited:
			return errors.New("the Streamlit server ended as it started")
		case <-time.After(100 * time.Millisecond):
		}
	}
	return fmt.Errorf("the Streamlit server did not answer within %s", limit)
}
