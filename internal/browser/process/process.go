// Package process runs a browser, with a temporary profile, so that neither outlives the program.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Process is a running browser.
type Process struct {
	// Transport is the connection that controls it.
	Transport wire.Transport

	path    string
	cmd     *exec.Cmd
	profile *profile
	kill    func() // ends the browser with all its processes
	exited  chan struct{}
	sweep   sync.WaitGroup
}

// Installed returns the executable of browser.path, or else those of the candidates that exist.
func Installed(b config.Browser, candidates []string) (paths []string, err error) {
	if b.Path != "" {
		path, err := exec.LookPath(b.Path)
		if err != nil {
			return nil, fmt.Errorf("%w: browser.path cannot be run: %w", failure.ErrBrowser, err)
		}
		return []string{path}, nil
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(os.ExpandEnv(candidate)); err == nil {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// Start makes a profile for the browser at path and calls launch, which calls
// [Process.Run] and sets the transport. If that fails, nothing is left.
func Start(path string, b config.Browser, launch func(*Process) error) (*Process, error) {
	parent, err := profileParent(path)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	profile, err := newProfile(parent)
	if err != nil {
		return nil, err
	}
	p := &Process{path: path, profile: profile, exited: make(chan struct{})}
	if err := launch(p); err != nil {
		if p.Transport != nil {
			_ = p.Transport.Close()
		}
		printed := p.LastWords()
		return nil, errors.Join(fmt.Errorf("%w\nwhile starting %s%s%s", err, path, startAdvice(b, printed), printed), p.Stop())
	}
	p.sweep.Go(func() { clearStaleProfiles(parent) })
	return p, nil
}

func startAdvice(b config.Browser, printed string) string {
	switch {
	case strings.Contains(printed, "No usable sandbox"):
		return "\nthis system denies it a sandbox, as Ubuntu does since 23.10: install Google Chrome, which is allowed one," +
			` or, if you trust the pages, set browser.args = ["--no-sandbox"]`
	case !b.Headless && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return "\nbrowser.headless is false but there is no display: set it to true, or run under xvfb-run"
	}
	return ""
}

// Run starts the browser. env is added to ours, and files become its descriptors from 3 on.
func (p *Process) Run(args, env []string, files ...*os.File) error {
	// A file, not a pipe, so that nothing has to read it while all is well.
	log, err := os.Create(p.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	p.cmd = exec.Command(p.path, args...)
	p.cmd.Stderr, p.cmd.Env, p.cmd.ExtraFiles = log, append(os.Environ(), env...), files
	err = p.start()
	if p.kill != nil {
		go func() {
			_ = p.cmd.Wait()
			close(p.exited)
		}()
	}
	return err
}

// AwaitFile waits until the browser has written a file in its profile whose content is whole.
func (p *Process) AwaitFile(ctx context.Context, name string, whole func(content []byte) bool) error {
	for {
		if content, err := os.ReadFile(filepath.Join(p.profile.dir, name)); err == nil && whole(content) {
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-p.exited:
			return errors.New("the browser exited at once")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Path returns the executable that is running.
func (p *Process) Path() string { return p.path }

// PID returns the id of the browser's main process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Scratch returns the profile's folder, which also takes downloads and uploads and is removed with the browser.
func (p *Process) Scratch() string { return p.profile.dir }

func (p *Process) logPath() string { return filepath.Join(p.profile.dir, "stderr.log") }

// LastWords returns the end of what the browser printed, as lines to add to an error.
func (p *Process) LastWords() string {
	log, _ := os.ReadFile(p.logPath())
	text := strings.TrimSpace(strings.ToValidUTF8(string(log[max(0, len(log)-1500):]), ""))
	if text == "" {
		return ""
	}
	return "\nthe browser printed:\n" + text
}

// Stop kills the browser and removes its profile. Nothing in a profile is worth a graceful exit.
func (p *Process) Stop() error {
	if p.kill != nil {
		p.kill()
		<-p.exited
	}
	p.sweep.Wait()
	return p.profile.remove()
}
