package engine

// This file tells the failures that are no fault of a step's code, and that no
// model is asked to heal: a dead browser, an app that is down, a context that ended.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// halt builds the error of a step that something outside it stopped, if err is not nil.
func (s *Step) halt(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	s.stopped = true
	if failed, ok := errors.AsType[*failure.StepError](err); ok {
		return failed
	}
	failed := s.Fail(failure.ErrBrowser, "the browser could not go on", err)
	switch {
	case ctx.Err() != nil:
		failed.Kind, failed.Reason, failed.Cause = ctx.Err(), "the step was stopped", s.hidden(context.Cause(ctx))
	case errors.Is(err, failure.ErrLLMUnavailable):
		failed.Kind, failed.Reason = failure.ErrLLMUnavailable, "the step needs the model, which did not answer"
		failed.Next = "Check the provider with `prettyplay doctor`, and run the test again."
		if first := s.FirstFailure(); first != nil {
			failed.Cause, failed.Then = s.hidden(first), failed.Cause
		}
	case errors.Is(err, failure.ErrConfig):
		failed.Kind, failed.Reason = failure.ErrConfig, "the step cannot run with these settings"
	case errors.Is(err, failure.ErrAuthoring):
		failed.Kind, failed.Reason = failure.ErrAuthoring, "the test's own code failed"
	case errors.Is(err, failure.ErrProductDefect):
		failed.Kind, failed.Reason = failure.ErrProductDefect, "the page threw an error"
		failed.Next = `Fix the app, or set page_errors = "warn" for this test.`
	case isUntrue(err):
		failed.Kind, failed.Reason, failed.Next = failure.ErrProductDefect, notAsSaid, fixTheProduct
	case op.CauseOf(err) == op.Unanswered:
		open, _ := errors.AsType[*op.Error](err)
		failed.Kind, failed.Reason, failed.Code = failure.ErrProductDefect, "the app has not answered the last action", ""
		failed.Cause, failed.Next = s.hidden(&op.Error{Cause: open.Cause, Message: open.Message + s.after(s.lastAction())}), strings.Join(open.Hints, "\n")
	case op.CauseOf(err) == op.Unreachable:
		failed.Kind, failed.Reason = failure.ErrIncurable, "the app could not be reached"
		if !strings.Contains(err.Error(), "browser.ignore_https_errors") { // or else it has said what to do
			failed.Next = "Start the app, and check app_url."
		}
	}
	return failed
}

// fault returns the error of the step if err is no fault of its code.
func (s *Step) fault(ctx context.Context, err error) error {
	if ctx.Err() != nil || errors.Is(err, failure.ErrBrowser) || op.CauseOf(err) == op.Unreachable || op.CauseOf(err) == op.Unanswered || isUntrue(err) {
		return s.halt(ctx, err)
	}
	ill := s.page.live().Health(ctx)
	if ill == nil {
		ill = appDown(ctx, s.cfg.Settings)
	}
	if ill != nil {
		return s.halt(ctx, fmt.Errorf("%w\n%v", ill, err)) //nolint:errorlint // err is a symptom, and must not decide the kind
	}
	return cmp.Or(s.checkPage(ctx), s.failOnPicture(err))
}

func (s *Step) checkPage(ctx context.Context) error {
	if s.cfg.CheckPage == nil {
		return nil
	}
	return s.halt(ctx, s.cfg.CheckPage(ctx, s.page.live()))
}

// appDown notices an app on this machine that has stopped under a page that is
// still open. Of any other host, the browser may see more than this process.
func appDown(ctx context.Context, settings config.Settings) error {
	app, err := url.Parse(settings.AppURL)
	if err != nil || app.Port() == "" || settings.Browser.Endpoint != "" ||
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
