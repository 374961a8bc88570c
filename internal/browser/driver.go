package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prettyplay/prettyplay/internal/acting"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// method carries out one operation.
type method func(*run) (any, error)

// methods are the operations other than matchers, which inpage/match.js lists,
// and waiting for events, which begins in Start.
var methods = map[string]method{
	"goto":             (*run).goTo,
	"reload":           (*run).reload,
	"goBack":           func(r *run) (any, error) { return r.travel(-1) },
	"goForward":        func(r *run) (any, error) { return r.travel(1) },
	"url":              (*run).url,
	"title":            (*run).read,
	"waitForURL":       (*run).waitForURL,
	"waitForLoadState": (*run).waitForLoadState,
	"bringToFront":     (*run).bringToFront,
	"close":            (*run).close,
	"setViewportSize":  (*run).resize,

	"click":      holding((*run).click),
	"dblclick":   holding((*run).click),
	"hover":      holding((*run).hover),
	"dragTo":     holding((*run).dragTo),
	"check":      holding(func(r *run) (any, error) { return r.setChecked(true) }),
	"uncheck":    holding(func(r *run) (any, error) { return r.setChecked(false) }),
	"setChecked": holding(func(r *run) (any, error) { return r.setChecked(arg[bool](r, 0)) }),

	"fill":              holding((*run).fill),
	"clear":             holding((*run).fill),
	"press":             holding((*run).press),
	"pressSequentially": holding((*run).typeText),
	"selectOption":      (*run).change,
	"setInputFiles":     (*run).setInputFiles,
	"focus":             (*run).change,
	"blur":              (*run).change,

	"scrollIntoViewIfNeeded": (*run).read,
	"waitFor":                (*run).read,
	"count":                  (*run).read,
	"textContent":            (*run).read,
	"innerText":              (*run).read,
	"allTextContents":        (*run).read,
	"allInnerTexts":          (*run).read,
	"inputValue":             (*run).read,
	"getAttribute":           (*run).read,
	"boundingBox":            (*run).read,
	"isVisible":              (*run).read,
	"isHidden":               (*run).read,
	"isEnabled":              (*run).read,
	"isDisabled":             (*run).read,
	"isChecked":              (*run).read,
	"ui.read":                (*run).read,
	"readWidget":             (*run).readWidget,
	"picture":                (*run).picture,
	"recall":                 (*run).read,
	"atRest":                 func(r *run) (any, error) { return r.atRest(), nil },

	"keyboard.down":       holding((*run).keyDown),
	"keyboard.up":         holding((*run).keyUp),
	"keyboard.press":      holding((*run).press),
	"keyboard.type":       holding((*run).typeText),
	"keyboard.insertText": holding((*run).insertText),
	"mouse.click":         holding((*run).mouseClick),
	"mouse.dblclick":      holding((*run).mouseClick),
	"mouse.move":          holding((*run).mouseMove),
	"mouse.down":          holding((*run).mouseDown),
	"mouse.up":            holding((*run).mouseUp),
	"mouse.wheel":         holding((*run).mouseWheel),

	"requests":         readActivity(requestRows),
	"consoleMessages":  readActivity(messageRows),
	"pageErrors":       readActivity(errorRows),
	"request.response": (*run).responseOfRequest,
	"response.text":    (*run).responseText,

	"dialog.accept":        (*run).answerDialog,
	"dialog.dismiss":       (*run).answerDialog,
	"download.failure":     (*run).downloadFailure,
	"download.cancel":      (*run).cancelDownload,
	"filechooser.setFiles": (*run).chooseFiles,
}

// inspects reports whether a method is a function of inpage/inspect. Those
// answer our own questions about a page; step code cannot call them.
func inspects(method string) bool { return strings.HasPrefix(method, "inspect") }

// driver carries out the operations of one run of step code.
type driver struct {
	first *tab
	tie   *Tie
	moved *tab        // replaces first once that tab has closed; guarded by the session's mu
	wait  Wait        // what its checks and reads wait for
	acted atomic.Bool // the code has begun some input or navigation
}

func (s *Session) newDriver(wait Wait) *driver {
	return &driver{first: s.currentTab(), tie: new(Tie), wait: wait}
}

// run is one operation under way.
type run struct {
	ctx       context.Context
	s         *Session
	driver    *driver
	tab       *tab
	op        op.Op
	token     int // tells this operation from others in the page
	began     time.Time
	deadline  time.Time
	sent      bool   // input has reached the page
	closedIt  bool   // the tab may have closed because of this operation's input
	rested    bool   // the page was at rest (see rest.go) before the last attempt
	typedInto *frame // where a secret went

	settling

	holds  bool             // it has the mouse and keyboard
	queued []protocol.Input // not yet sent
}

func (d *driver) newRun(ctx context.Context, o op.Op) *run {
	s := d.first.s
	r := &run{ctx: ctx, s: s, driver: d, tab: d.first, op: o, began: time.Now()}
	r.deadline = r.began.Add(o.Timeout)
	s.mu.Lock()
	defer s.mu.Unlock()
	r.token = s.nextID()
	if o.Tab != "" {
		r.tab = s.tabWhere(func(t *tab) bool { return t.id == string(o.Tab) })
	} else if d.moved != nil {
		r.tab = d.moved
	}
	r.continues = d.acted.Load() || r.tab != nil && r.tab.requests.afterKey && pressesKey(o)
	r.allowDueWork()
	return r
}

func (d *driver) Start(ctx context.Context, o op.Op) func() (any, error) {
	s := d.first.s
	if o.Acts() {
		done := make(chan error, 1)
		go func() { done <- acting.Run(ctx, d, o, acting.Setup{Settings: s.settings, Hide: s.secrets}) }()
		return func() (any, error) { return nil, <-done }
	}
	acts := o.Class == op.Input || o.Class == op.Navigation
	r := d.newRun(ctx, o)
	if acts {
		d.acted.Store(true)
		s.update(func() { s.lastPicture = markedPicture{} })
	}

	do := r.method()
	var value any
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = r.following(do)
		r.hideWhatWasKept()
		err = s.redact(r.explain(err))
	}()
	return func() (any, error) {
		<-done
		return value, err
	}
}

// method picks what to do. For an event it also begins to listen.
func (r *run) method() method {
	failing := func(err error) method { return func(*run) (any, error) { return nil, err } }
	switch {
	case r.ctx.Err() != nil:
		return failing(context.Cause(r.ctx))
	case r.s.life.Err() != nil: // the context may be another test's by now
		return failing(errEnded)
	case r.tab == nil:
		return failing(r.fail(op.NotFound, "there is no such tab"))
	case r.op.Method == "waitForEvent" || r.op.Method == "once":
		return r.listen()
	case r.op.Method == "waitForResponse":
		return r.waitForResponse()
	case r.op.Meaning().Topic == op.Looks: // package baseline answers it, by way of "picture"
		return failing(r.fail(op.Mismatch, "there is no baseline to compare with here"))
	case r.op.Class == op.Check:
		return (*run).match
	case inspects(r.op.Method):
		return (*run).read
	case methods[r.op.Method] == nil:
		return failing(r.fail(op.Invalid, "the browser has no such operation"))
	}
	return methods[r.op.Method]
}

// explain converts a low-level error into one of the errors that [op.Driver] promises.
func (r *run) explain(err error) error {
	if err == nil || r.tab == nil {
		return err
	}
	if e, ok := errors.AsType[*op.Error](err); ok {
		e.Sent = r.sent
		return e
	}
	if r.ctx.Err() != nil {
		return fmt.Errorf("%s: %w", r.s.secrets.Redact(r.op.String()), context.Cause(r.ctx))
	}
	if fault := r.tab.fault(); fault != nil {
		return fault
	}
	wrong, misused := errors.AsType[misuse](err)
	number, notFinite := errors.AsType[*json.UnsupportedValueError](err)
	switch {
	case misused:
		return r.fail(op.Invalid, "%s", wrong)
	case notFinite:
		return r.fail(op.Invalid, "%s is not a finite number", number.Str)
	case errors.Is(err, protocol.ErrClosed):
		return r.fail(op.NotFound, "%s", protocol.ErrClosed)
	case errors.Is(err, errLate), errors.Is(err, protocol.ErrGone):
		return r.fail(op.Timeout, "%s%s", err, r.waited())
	}
	// The browser's own words may quote what it was sent.
	if text := err.Error(); r.s.secrets.Redact(text) != text {
		err = errors.New(r.s.secrets.Redact(strings.TrimPrefix(text, failure.ErrBrowser.Error()+": ")))
	}
	return browserFault(err)
}

func (r *run) fail(cause op.Cause, format string, args ...any) *op.Error {
	return &op.Error{Cause: cause, Message: r.op.String() + ": " + fmt.Sprintf(format, args...), Sent: r.sent}
}

func (r *run) waited() string {
	if r.op.Timeout == 0 {
		return ""
	}
	if r.rested {
		return " (waited until the page was at rest)"
	}
	return fmt.Sprintf(" (waited %s)", r.op.Timeout)
}

// answerBy is the deadline for a reply from the browser. An operation with no timeout looks only once, but needs time for that.
func (r *run) answerBy() time.Time {
	if r.op.Timeout == 0 {
		return time.Now().Add(max(r.s.settings.ActionTimeout, stuckAfter))
	}
	return r.deadline
}

func (r *run) await(call *protocol.Call) error { return r.tab.await(r.ctx, call, r.answerBy()) }

func (r *run) call(f *frame, out any, name string, args ...any) error {
	return f.result(r.ctx, f.start(name, args...), r.answerBy(), out)
}

// arg returns a positional argument, or the zero value if it is missing.
func arg[T any](r *run, i int) (v T) {
	if i < len(r.op.Args) {
		v, _ = r.op.Args[i].(T)
	}
	return v
}

// option returns an option, or fallback if it is missing.
func option[T any](r *run, name string, fallback T) T {
	if v, ok := r.op.Options[name].(T); ok {
		return v
	}
	return fallback
}

func (r *run) flag(name string) bool { return option(r, name, false) }

// delay is the option of that name.
func (r *run) delay() time.Duration {
	return time.Duration(option(r, "delay", 0.0) * float64(time.Millisecond))
}
