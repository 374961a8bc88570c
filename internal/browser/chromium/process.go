package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/config"
)

// Process is a running browser.
type Process struct {
	// Transport is the browser's DevTools connection.
	Transport devtools.Transport

	cmd     *exec.Cmd
	profile *profile
	kill    func() // ends the browser with all its processes
	sweep   sync.WaitGroup
}

// Start runs the browser at path with a profile of its own.
func Start(ctx context.Context, path string, b config.Browser) (*Process, error) {
	profile, err := newProfile()
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: exec.Command(path, flags(b, profile.dir)...), profile: profile}
	// A file, not a pipe, so that nothing has to read it while all is well.
	log, err := os.Create(p.logPath())
	if err == nil {
		defer log.Close()
		p.cmd.Stderr = log
		err = p.start(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start %s: %w%s", path, err, p.LastWords()), p.Stop())
	}
	p.sweep.Go(clearStaleProfiles)
	return p, nil
}

// PID returns the id of the browser's main process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Scratch returns a folder for downloads and uploads that is removed with the browser.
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
		_ = p.cmd.Wait()
	}
	p.sweep.Wait()
	return p.profile.remove()
}
