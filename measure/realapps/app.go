package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// app is something to test.
type app interface {
	// start serves a fresh instance until stop is called.
	start(ctx context.Context) (url string, stop func(), err error)
	// version changes when the app or its seeded data may have.
	version() string
}

// scripted is a folder with a start.sh.
type scripted string

// The first start installs the app.
const startLimit = 15 * time.Minute

func (a scripted) start(ctx context.Context) (string, func(), error) {
	port, err := freePort()
	if err != nil {
		return "", nil, err
	}
	dir, err := os.MkdirTemp("", "realapp")
	if err != nil {
		return "", nil, err
	}
	exited, kill, err := a.launch(dir, port)
	stop := func() {
		kill()
		_ = os.RemoveAll(dir) // only a temporary folder
	}
	url := "http://127.0.0.1:" + port
	if err == nil {
		err = await(ctx, exited, func() bool { return answers(url) })
	}
	if err != nil {
		defer stop()
		return "", nil, fmt.Errorf("%s did not start: %w\n%s", filepath.Base(string(a)), err, tail(filepath.Join(dir, "log")))
	}
	return url, stop, nil
}

func (a scripted) launch(dir, port string) (exited <-chan struct{}, kill func(), err error) {
	data := filepath.Join(dir, "data")
	if err := os.Mkdir(data, 0o755); err != nil {
		return nil, func() {}, err
	}
	cmd := exec.Command(filepath.Join(string(a), "start.sh"), data, port)
	cmd.Dir = string(a)
	if exited, err = spawn(cmd, filepath.Join(dir, "log")); err != nil {
		return nil, func() {}, err
	}
	return exited, func() { killGroup(cmd.Process); <-exited }, nil
}

func (a scripted) version() string {
	sum := sha256.New()
	_ = filepath.WalkDir(string(a), func(path string, entry fs.DirEntry, err error) error { // it returns no error
		if err == nil && filepath.Ext(path) != ".tests" && entry.Name() != "about.txt" {
			content, _ := os.ReadFile(path) // a folder has none
			sum.Write(content)
		}
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// spawn starts cmd in a process group of its own, with its output in the file log.
func spawn(cmd *exec.Cmd, log string) (<-chan struct{}, error) {
	out, err := os.Create(log)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	cmd.Stdout, cmd.Stderr = out, out
	if err := startGroup(cmd); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the log says why
		close(exited)
	}()
	return exited, nil
}

// await waits until a process is ready.
func await(ctx context.Context, exited <-chan struct{}, ready func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for !ready() {
		select {
		case <-exited:
			return os.ErrProcessDone
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	return nil
}

func answers(url string) bool {
	client := http.Client{Timeout: 20 * time.Second, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(url)
	if err == nil {
		response.Body.Close()
	}
	return err == nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}

func tail(path string) []byte {
	text, _ := os.ReadFile(path) // there may be no log yet
	return text[max(0, len(text)-2000):]
}
