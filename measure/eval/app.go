package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// instance is a running app that belongs to one run of one sentence.
type instance struct {
	url    string
	client *http.Client // its cookies are handed to the browser
	// user and password, if set, authorise calls to the app's API.
	user, password string
	// ready is a JavaScript condition that holds once a page has come up.
	ready string
	facts func(ctx context.Context) (facts, error)
	stop  func()
}

func newInstance(url string) *instance {
	jar, _ := cookiejar.New(nil) // it has no way to fail
	return &instance{url: url, client: &http.Client{Jar: jar, Timeout: time.Minute}, ready: "true"}
}

// call makes a request written as "METHOD /path body", where the body is JSON
// or a form, and decodes the answer into result unless that is nil.
func (in *instance) call(ctx context.Context, request string, result any) error {
	method, rest, _ := strings.Cut(strings.TrimSpace(request), " ")
	path, body, _ := strings.Cut(rest, " ")
	req, err := http.NewRequestWithContext(ctx, method, in.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if json.Valid([]byte(body)) {
		req.Header.Set("Content-Type", "application/json")
	}
	if strings.HasPrefix(path, "/api/") {
		req.SetBasicAuth(in.user, in.password)
	}
	resp, err := in.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	switch {
	case err != nil:
		return err
	case resp.StatusCode >= 400:
		return fmt.Errorf("%s %s: %s: %.200s", method, path, resp.Status, answer)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer, result)
}

// serve starts the server that command sets up for a free port and a new folder
// under parent, and waits until it answers at probe.
func serve(ctx context.Context, parent, probe string, command func(dir, port string) (*exec.Cmd, error)) (*instance, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	dir := filepath.Join(parent, port)
	cmd, err := command(dir, port)
	listener.Close()
	if err != nil {
		return nil, err
	}
	var output strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w; run measure/eval/setup.sh first", err)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // its output tells more
		cancel()
		close(ended)
	}()
	in := newInstance("http://127.0.0.1:" + port)
	in.stop = func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-ended
		os.RemoveAll(dir)
	}
	if err := poll(ctx, func() error { return in.call(ctx, "GET "+probe, nil) }); err != nil {
		in.stop()
		return nil, fmt.Errorf("%s did not come up: %w\n%s", cmd.Path, err, &output)
	}
	return in, nil
}

// poll calls try until it succeeds or ctx ends, and returns its last error.
func poll(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(200 * time.Millisecond):
		}
	}
}
