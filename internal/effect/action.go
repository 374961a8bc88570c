package effect

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/acting"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// action is one watched call, and what came of it.
//
// The first failure is kept in err. After that, its methods leave the page alone and answer with nothing.
type action struct {
	w    *Watcher
	ctx  context.Context
	op   op.Op
	done chan struct{}

	result any
	err    error
	sent   bool // input has reached the page

	// word is the ui word that made the input, if its Method is set. needed says that the call as written would not have worked.
	word   op.Op
	needed bool
	// first and then are the statements to stand before and after it. In them, `field` and `value` are the call's own.
	first, then string
	// typed is the field as it was before the call typed into it.
	typed *control
}

// The options that a word is saved with. means say how the input is made, and allowances loosen what counts as its effect. New
// code may propose means, but its allowances are dropped and worked out again.
var (
	means      = []string{"keys", "delay", "open", "format", "gradually"}
	allowances = []string{"verify", "outcome", "listed", "chips"}
)

// use sets the ui word that will make the call. If the code already called a word, that one is kept.
func (a *action) use(word string, args ...any) {
	if a.word = a.op; !a.op.Acts() {
		a.word.Method, a.word.Args = word, args
	}
	a.word.Options = map[string]any{}
	for name, value := range a.op.Options {
		if script.WordTakes(a.word.Method, name) && !slices.Contains(allowances, name) {
			a.word.Options[name] = value
		}
	}
	if sentence.Tries(a.w.env.Sentence) && script.WordTakes(a.word.Method, "verify") {
		a.word.Options["verify"] = false
	}
}

// perform makes the input with its word, and retries with other options until the effect shows. excuse reports whether the effect
// cannot be seen at all, as when the field has gone. The word is then saved with verify: false.
func (a *action) perform(excuse func() bool) {
	tries := a.word.Options["verify"] == false
	for a.err == nil {
		word := a.word
		word.Options = maps.Clone(word.Options)
		delete(word.Options, "verify") // even for "try to …", first look for options that work
		err := a.try(word)
		failed, ok := errors.AsType[*acting.Failure](err)
		if !ok {
			a.fail(err)
			return
		}
		retry := failed.RetryWith != nil && (failed.RetryWith["keys"] == nil || a.typable())
		switch {
		case failed.Made && (excuse() || tries && !retry):
			a.word.Options["verify"] = false
			return
		case !retry:
			a.fail(failed.Err)
		default:
			maps.Copy(a.word.Options, failed.RetryWith)
			a.needed = true
		}
	}
}

// try runs a word once. The page has settled by the time that it looks, so it need not wait as long as a replay does.
func (a *action) try(word op.Op) error {
	setup := acting.Setup{Settings: a.w.env.Settings, Hide: a.w.env.Hide, Learn: func(options map[string]any) { maps.Copy(a.word.Options, options) }}
	if word.Method != "ui.tick" { // a server may tick a box by a message that nothing waits for
		setup.Settings.ExpectTimeout = min(setup.Settings.ExpectTimeout, 2*acting.Late)
	}
	err := acting.Try(a.ctx, a.w.driver, word, setup)
	e, failed := errors.AsType[*op.Error](err)
	if a.sent = a.sent || err == nil || failed && e.Sent; failed {
		e.Message, e.Sent = strings.Replace(e.Message, word.String(), a.op.String(), 1), a.sent
	}
	return err
}

func (a *action) fail(err error) { a.err = cmp.Or(a.err, err) }

// succeeded reports whether err is nil. Only a fault of the browser fails the action.
func (a *action) succeeded(err error) bool {
	if op.CauseOf(err) == "" {
		a.fail(err)
	}
	return err == nil
}

// callAsWritten carries out the call as it was written.
func (a *action) callAsWritten() {
	if a.err == nil {
		a.result, a.err = op.Do(a.ctx, a.w.driver, a.op)
		a.sent = a.sent || a.err == nil
	}
}

// send makes an input that is no part of the call's own, and reports whether it could.
func (a *action) send(method string, l op.Locator, args ...any) bool {
	_, err := ask[any](a, op.Op{Method: method, Class: op.Input, Locator: l, Args: args, Timeout: a.op.Timeout})
	return a.succeeded(err)
}

func (a *action) settle() {
	if a.err == nil {
		a.w.page.Settle(a.ctx, a.op.Timeout)
	}
}

// inspect asks about the elements at l, without waiting. It reports false if the page cannot answer.
func inspect[T any](a *action, method string, l op.Locator, args ...any) (T, bool) {
	answer, err := ask[T](a, op.Op{Method: method, Class: op.Read, Locator: l, Args: args})
	return answer, a.succeeded(err)
}

func ask[T any](a *action, o op.Op) (nothing T, _ error) {
	if a.err != nil {
		return nothing, a.err
	}
	o.Tab = a.op.Tab
	answer, err := op.Do(a.ctx, a.w.driver, o)
	if err != nil {
		return nothing, err
	}
	return op.Decode[T](answer)
}

// inRoot returns a locator in the page or the frame that the call's element is in.
func (a *action) inRoot(selector string) op.Locator {
	return slices.Concat(a.op.Locator.Root(), op.Locator{{Kind: op.BySelector, Value: selector}})
}

// field is what the call works on.
func (a *action) field() op.Locator {
	if len(a.op.Locator) == 0 {
		return a.inRoot(focused)
	}
	return a.op.Locator
}

const focused = "input:focus, textarea:focus"

// awaitState looks at an element until it is as wanted, the time has passed, or nothing could change it any more.
func (a *action) awaitState(before control, limit time.Duration, wanted func(control) bool) control {
	for deadline := time.Now().Add(limit); ; {
		last := time.Now().After(deadline) || op.AtRest(a.ctx, a.w.driver, time.Until(deadline))
		if now := a.stateAfter(before); a.err != nil || wanted(now) || last {
			return now
		}
		select {
		case <-a.ctx.Done():
			a.fail(a.ctx.Err())
		case <-time.After(40 * time.Millisecond):
		}
	}
}

// value is the call's argument.
func (a *action) value() any {
	if len(a.op.Args) == 0 {
		return ""
	}
	return a.op.Args[0]
}

// text returns what the call types, and whether that is a secret.
func (a *action) text() (text string, secret bool) {
	if s, ok := a.value().(op.Secret); ok {
		return s.Reveal(), true
	}
	text, _ = a.value().(string)
	return text, false
}

// isConstant reports whether the text is the same on every run.
func (a *action) isConstant() bool {
	text, secret := a.text()
	return !secret && !slices.ContainsFunc(slices.Collect(maps.Values(a.w.env.Params)), func(value string) bool { return strings.Contains(text, value) })
}
