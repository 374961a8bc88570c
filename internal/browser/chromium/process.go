package chromium

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

// Start runs the first installed browser that the settings allow and that
// answers, with a profile of its own. If none does, the error tells of each.
func Start(ctx context.Context, b config.Browser) (*Process, error) {
	paths, err := installed(b)
	for _, path := range paths {
		p, failed := launch(ctx, path, b)
		if failed == nil {
			return p, nil
		}
		if err = errors.Join(err, failed); ctx.Err() != nil {
			break
		}
	}
	return nil, err
}

func launch(ctx context.Context, path string, b config.Browser) (*Process, error) {
	parent, err := profileParent(path)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	profile, err := newProfile(parent)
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
	if err == nil {
		err = p.awaitAnswer(ctx)
	}
	if err != nil {
		printed := p.LastWords()
		return nil, errors.Join(fmt.Errorf("%w\nwhile starting %s%s%s", err, path, startAdvice(b, printed), printed), p.Stop())
	}
	p.sweep.Go(func() { clearStaleProfiles(parent) })
	return p, nil
}

// awaitAnswer tells a browser that works from one that dies on the way up.
func (p *Process) awaitAnswer(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { _ = p.Transport.Close() })()
	err := p.Transport.Write([]byte(`{"id":1,"method":"Browser.getVersion"}`))
	if err == nil {
		_, err = p.Transport.Read()
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		_ = p.Transport.Close()
	}
	return err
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

// Path returns the executable that is running.
func (p *Process) Path() string { return p.cmd.Path }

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
