// Package acting has the words that act, such as ui.type and ui.choose. docs/internals/widgets.md says what each means.
//
// A word here is a function of `ui` in step code. It operates a widget and then checks that the input had its effect. It
// is written once, in step code (words/*.js), so that an exported test runs the same source under Playwright. The trace
// and the gate see it as one operation, which the browser's driver hands to [Run].
package acting

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

//go:embed words
var files embed.FS

// Source returns the words as a script that declares ACTING_WORDS. words/kit.js says how to call them.
func Source() string {
	var source strings.Builder
	names, _ := fs.Glob(files, "words/*.js")
	for _, name := range names {
		text, _ := files.ReadFile(name)
		source.Write(text)
		source.WriteByte('\n')
	}
	return source.String()
}

var library = sync.OnceValues(func() (script.Library, error) { return script.CompileLibrary(Source()) })

// Late is how long a word waits, on a settled page, for something that may never come, such as a list closing.
const Late = 500 * time.Millisecond

// Setup is what a word runs with.
type Setup struct {
	// Settings give expect_timeout, which is how long an effect may take to show.
	Settings config.Settings
	Hide     *secret.Set
	// Learn is set while a step is written. It is given options that the saved word needs.
	Learn func(options map[string]any)
}

// Failure is a failure that the word itself found, such as a field that does not keep the text, and not one of its operations.
type Failure struct {
	Err *op.Error
	// Made says that the input was made in full, and only its effect is lacking.
	Made bool
	// RetryWith has the options for another way to make the input, if there is one.
	RetryWith map[string]any
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// Run carries out the word o on d. Its error is as [op.Driver] promises.
func Run(ctx context.Context, d op.Driver, o op.Op, setup Setup) error {
	err := Try(ctx, d, o, setup)
	if f, ok := errors.AsType[*Failure](err); ok {
		return f.Err
	}
	return err
}

const ifRefusalIsMeant = `If the step's point is that the page refuses this, begin the sentence with "try to", and assert the outcome in the next step.`

// Try is [Run], except that a verdict of the word itself is a [*Failure].
func Try(ctx context.Context, d op.Driver, o op.Op, setup Setup) error {
	words, err := library()
	if err != nil {
		return err
	}
	env := script.Env{Driver: &steps{Driver: d, word: o}, Settings: setup.Settings, Hide: setup.Hide, NoWait: o.Timeout == 0}
	env.Settings.ActionTimeout, env.Settings.Browser.Speed = o.Timeout, 100 // browser.speed has already paused once for the whole word
	env.Settings.StepTimeout = 1000 * time.Hour                             // the step that calls the word enforces step_timeout
	run := words.Run(ctx, env, o, script.Kit{
		Timeouts: map[string]any{"expect": float64(setup.Settings.ExpectTimeout.Milliseconds()), "late": float64(Late.Milliseconds())},
		Failure:  func(details any) error { return failureOf(o, details, setup.Hide) },
		Learn:    setup.Learn,
	})
	sent := slices.ContainsFunc(run.Trace, changesPage)
	if f, ok := errors.AsType[*Failure](run.Err); ok {
		f.Err.Sent = sent
		return f
	}
	if e, ok := errors.AsType[*op.Error](run.Err); ok {
		// readWidget does not fail for a missing element, so NotFound here means that the input closed the tab.
		if last := run.Trace[len(run.Trace)-1]; sent && last.Op.Method == "readWidget" && e.Cause == op.NotFound {
			return &Failure{Err: brokenOff(o, *e, run.Trace, sent), Made: true}
		}
		return brokenOff(o, *e, run.Trace, sent)
	}
	// Return the operation's own error: run.Err points at a line of words/*.js, which means nothing to the test's author.
	if i := slices.IndexFunc(run.Trace, func(c script.Call) bool { return c.Err != nil && errors.Is(run.Err, c.Err) }); i >= 0 {
		return run.Trace[i].Err
	}
	return run.Err
}

// steps is the driver for the operations inside a word. Until the first input, it checks that the word's
// locator still finds the element that the step was written for (op.Known).
type steps struct {
	op.Driver
	word  op.Op
	acted bool
}

func (s *steps) Start(ctx context.Context, o op.Op) func() (any, error) {
	if !s.acted && s.word.Known != nil && len(o.Locator) == len(s.word.Locator) {
		o.Known = s.word.Known
	}
	// An input checks that the page may be given the secret. Until one has, reads get dots of the same length instead.
	if i := slices.IndexFunc(o.Args, isSecret); i >= 0 && !s.acted && o.Class == op.Read {
		o.Args = slices.Replace(slices.Clone(o.Args), i, i+1, any(Dots(o.Args[i].(op.Secret))))
	}
	s.acted = s.acted || o.Class == op.Input
	return s.Driver.Start(ctx, o)
}

func isSecret(arg any) bool { _, ok := arg.(op.Secret); return ok }

// Dots returns a text that is as long as a secret.
func Dots(s op.Secret) string { return strings.Repeat(".", len(utf16.Encode([]rune(s.Reveal())))) }

func changesPage(c script.Call) bool {
	e, failed := errors.AsType[*op.Error](c.Err)
	return c.Op.Class == op.Input && c.Op.Method != "hover" && c.Op.Method != "mouse.move" && (!failed || e.Sent)
}

// failureOf reads the details that a word gives to kit.failure.
func failureOf(o op.Op, details any, hide *secret.Set) error {
	said, err := op.Decode[struct {
		Reason, Expected, Received string
		Hints                      []string
		Missing, Made              bool
		RetryWith                  map[string]any
	}](details)
	if err != nil {
		return err
	}
	e := &op.Error{Cause: op.Blocked, Message: o.String() + ": " + said.Reason, Expected: said.Expected, Received: said.Received, Hints: said.Hints}
	if said.Missing {
		e.Cause = op.NotFound
	}
	if said.Made {
		e.Hints = append(e.Hints, ifRefusalIsMeant)
	}
	// A field's wrong value may still be most of the secret, so it is not shown.
	if o.Method == "ui.type" && e.Expected != "" {
		if text, plain := o.Args[0].(string); !plain || hide.Redact(text) != text {
			if e.Expected = op.Source(o.Args[0]); strings.HasPrefix(e.Received, "'") && e.Received != "''" {
				e.Received = "something else, which is not shown"
			}
		}
	}
	return &Failure{Err: e, Made: said.Made, RetryWith: said.RetryWith}
}

// brokenOff rewords the failure of an operation inside a word as a failure of the word.
func brokenOff(o op.Op, e op.Error, trace []script.Call, sent bool) *op.Error {
	for _, c := range slices.Backward(trace) {
		if reason, ok := strings.CutPrefix(e.Message, c.Op.String()); ok {
			if n := len(c.Op.Locator); n > 0 && c.Op.Locator[n-1].Is(op.WidgetPart) {
				reason = ", at its " + c.Op.Locator[n-1].Options["name"].(string) + reason
			} else if c.Op.Class == op.Check {
				reason = ": " + c.Op.Method + reason
			}
			e.Message = o.String() + reason
			break
		}
	}
	// After an input has reached the widget, the locator was right. A missing part then means that the page blocks the word.
	wanting := []op.Cause{op.NotFound, op.Hidden, op.Timeout, op.Ambiguous}
	if e.Sent = sent; e.Cause == op.Mismatch || sent && slices.Contains(wanting, e.Cause) {
		e.Cause = op.Blocked
	}
	return &e
}
