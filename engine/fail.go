package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	fixTheProduct = "Fix the product. If it changed on purpose, change the sentence, or delete the step's file to have it written anew."
	lookAndDecide = "Look at the page. If it changed on purpose, change the sentence, edit or delete the step's file, or steer it with PRETTYPLAY_INTERACTIVE=true."
)

// fail builds the error of a step.
func (e *Engine) fail(s *Step, kind error, reason string, cause error) *failure.StepError {
	failed := &failure.StepError{
		Kind: kind, Reason: reason, Sentence: s.sentence(), Type: string(s.typ()),
		Code: e.shown(s, s.code), Cause: e.hidden(cause), Verdict: s.verdict,
	}
	if s.old != nil {
		failed.Code = e.shown(s, cmp.Or(s.saved, s.old.Code))
	}
	if _, err := os.Stat(s.file); err == nil {
		failed.File = shortPath(s.file)
	}
	if session := e.page.live(); session != nil {
		failed.URL = e.cfg.Hide.Redact(session.URL())
	}
	return failed
}

func (e *Engine) defect(s *Step, reason string, cause error) *failure.StepError {
	failed := e.fail(s, failure.ErrProductDefect, reason, cause)
	failed.Next = fixTheProduct
	return failed
}

// halt builds the error of a step that something outside it stopped: the
// context, the browser, the app or the model.
func (e *Engine) halt(ctx context.Context, s *Step, err error) error {
	s.stopped = true
	if failed, ok := errors.AsType[*failure.StepError](err); ok {
		return failed
	}
	failed := e.fail(s, failure.ErrBrowser, "the browser could not go on", err)
	switch {
	case ctx.Err() != nil:
		failed.Kind, failed.Reason, failed.Cause = ctx.Err(), "the step was stopped", e.hidden(context.Cause(ctx))
	case errors.Is(err, failure.ErrLLMUnavailable):
		failed.Kind, failed.Reason = failure.ErrLLMUnavailable, "the step needs the model, which did not answer"
		failed.Next = "Check the provider with `prettyplay doctor`, and run the test again."
		if first := s.firstFailure(); first != nil {
			failed.Cause, failed.Then = e.hidden(first), failed.Cause
		}
	case errors.Is(err, failure.ErrConfig):
		failed.Kind, failed.Reason = failure.ErrConfig, "the step cannot run with these settings"
	case causeOf(err) == op.Unreachable:
		failed.Kind, failed.Reason = failure.ErrIncurable, "the app could not be reached"
		failed.Next = "Start the app, and check app_url."
	}
	return failed
}

func (s *Step) firstFailure() error {
	if s.old != nil && s.old.Run.Err != nil {
		return s.old.Run.Err
	}
	return s.lastFailure()
}

// fault returns the error of the step if err is no fault of its code, so that
// no model is asked to heal a dead browser or an app that is down.
func (e *Engine) fault(ctx context.Context, s *Step, err error) error {
	if ctx.Err() != nil || errors.Is(err, failure.ErrBrowser) || causeOf(err) == op.Unreachable {
		return e.halt(ctx, s, err)
	}
	ill := e.page.live().Health(ctx)
	if ill == nil {
		ill = e.appDown(ctx)
	}
	if ill != nil {
		return e.halt(ctx, s, fmt.Errorf("%w\n%v", ill, err)) //nolint:errorlint // err is a symptom, and must not decide the kind
	}
	return nil
}

// appDown notices an app on this machine that has stopped under a page that is
// still open. Of any other host, the browser may see more than this process.
func (e *Engine) appDown(ctx context.Context) error {
	app, err := url.Parse(e.cfg.Settings.AppURL)
	if err != nil || app.Port() == "" || e.cfg.Settings.Browser.Endpoint != "" ||
		app.Hostname() != "localhost" && !net.ParseIP(app.Hostname()).IsLoopback() {
		return nil
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", app.Host)
	if err != nil {
		return &op.Error{Cause: op.Unreachable, Message: "nothing answers at app_url: " + err.Error()}
	}
	_ = conn.Close() // nothing was sent
	return nil
}

// redacted is an error whose text has no secret, and that does not give away the error that had.
type redacted struct {
	text string
	is   func(error) bool
}

func (r redacted) Error() string        { return r.text }
func (r redacted) Is(target error) bool { return r.is(target) }

func (e *Engine) hidden(err error) error {
	if err == nil {
		return nil
	}
	if text := e.cfg.Hide.Redact(err.Error()); text != err.Error() {
		return redacted{text, func(target error) bool { return errors.Is(err, target) }}
	}
	return err
}

// shortPath returns path from the package's folder, if it lies there.
func shortPath(path string) string {
	dir, _ := os.Getwd() // without one, the path stays whole
	if rest, ok := strings.CutPrefix(path, dir+string(filepath.Separator)); ok && dir != "" {
		return rest
	}
	return path
}

// evidenceTime bounds the taking of a picture, which must not hold up a failure.
const evidenceTime = 5 * time.Second

func (e *Engine) attach(ctx context.Context, s *Step) {
	if e.cfg.Attach == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	if png, err := e.page.live().Screenshot(ctx); err == nil {
		e.cfg.Attach(s.number, png, "")
	}
}

// keepEvidence leaves a screenshot and a snapshot of the page that a step failed on.
func (e *Engine) keepEvidence(ctx context.Context, s *Step, failed *failure.StepError) {
	session := e.page.live()
	if session == nil || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) || errors.Is(failed, failure.ErrAuthoring) && s.file == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	png, err := session.Screenshot(ctx)
	snapshot, snapshotErr := session.Snapshot(ctx, s.prepared.Instruction)
	snapshot = e.cfg.Hide.Redact(snapshot)
	if e.cfg.Attach != nil {
		e.cfg.Attach(s.number, png, snapshot)
	}
	if err = errors.Join(err, snapshotErr); err == nil {
		failed.Evidence, err = writeEvidence(png, snapshot)
	}
	if err != nil {
		e.warn(s, "no screenshot was kept: %v", err)
	}
}

func writeEvidence(png []byte, snapshot string) (string, error) {
	dir, err := os.MkdirTemp("", "prettyplay-failure-")
	if err != nil {
		return "", err
	}
	screenshot := filepath.Join(dir, "screenshot.png")
	err = errors.Join(os.WriteFile(screenshot, png, 0o600), os.WriteFile(filepath.Join(dir, "snapshot.txt"), []byte(snapshot), 0o600))
	if err != nil {
		return "", err
	}
	return dir, nil
}
