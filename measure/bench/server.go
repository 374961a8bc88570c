package main

// This file runs the server of a third-party app for as long as the benchmark lasts.

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// startLimit allows for the first start, which installs the app.
const startLimit = 15 * time.Minute

// start returns the app's address once it answers and has its data.
func (f *fixtures) start(a app) (url string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	url = "http://" + listener.Addr().String()
	listener.Close()
	// It is not under f.dir, which an app that runs as another user could not enter.
	dir, err := os.MkdirTemp("", "prettyplay-bench-"+a.name)
	if err != nil {
		return "", err
	}
	f.stops = append(f.stops, func() { os.RemoveAll(dir) })
	log, err := os.Create(filepath.Join(f.dir, a.name+".log"))
	if err != nil {
		return "", err
	}
	defer log.Close()
	server := exec.Command(a.start, dir, url[strings.LastIndex(url, ":")+1:])
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		return "", err
	}
	ended := make(chan struct{})
	go func() {
		_ = server.Wait() // its log says why
		close(ended)
	}()
	f.stops = append(f.stops, func() {
		_ = server.Process.Kill() // it may have ended
		<-ended
	})
	for late := time.After(startLimit); send(url, "GET /") != nil; {
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-ended:
		case <-late:
		}
		said, _ := os.ReadFile(log.Name())
		return "", fmt.Errorf("%s did not start:\n%s", a.name, said[max(0, len(said)-2000):])
	}
	return url, seed(url, a.seed)
}

func seed(url, file string) error {
	if file == "" {
		return nil
	}
	requests, err := os.ReadFile(file)
	for request := range strings.Lines(string(requests)) {
		if err == nil {
			err = send(url, request)
		}
	}
	return err
}

// send makes a request that is written as "METHOD /path", with JSON after it or not.
func send(url, request string) error {
	method, rest, _ := strings.Cut(strings.TrimSpace(request), " ")
	path, body, _ := strings.Cut(rest, " ")
	req, err := http.NewRequest(method, url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	if body != "" {
		req.Header.Set("Content-Type", "application/json")
		req.SetBasicAuth(appUser, appPassword)
	}
	response, err := (&http.Client{Timeout: time.Minute}).Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return nil
}
