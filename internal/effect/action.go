package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/stepcode"
)

// action is one watched call, and what came of it.
//
// The first failure is kept in err. After that, its methods leave the page alone
// and answer with nothing, so the code that drives a widget need not check each call.
type action struct {
	w    *Watcher
	ctx  context.Context
	op   op.Op
	done chan struct{}

	result any
	err    error
	sent   bool     // input has reached the page
	inputs []string // the methods of the way in hand

	// way is the code to stand in place of the call, if any, and check the code
	// to follow. Both call the call's locator `field` and its argument `value`.
	way, check []string
	// names are the declarations in way that its later parts use.
	names []string
	// first and then are a person's acts before and after all that.
	first, then string
	// typed is the field as it was before the call typed into it.
	typed *control
}

// lateEffect is how long an effect may take after the page has settled.
const lateEffect = 500 * time.Millisecond

func (a *action) fail(err error) { a.err = cmp.Or(a.err, err) }

// succeeded reports whether err is nil. Only a fault of the browser fails the action.
func (a *action) succeeded(err error) bool {
	if !isPageError(err) {
		a.fail(err)
	}
	return err == nil
}

// callAsWritten carries out the call as it was written.
func (a *action) callAsWritten() {
	if a.err == nil {
		a.result, a.err = op.Do(a.ctx, a.w.driver, a.op)
		a.sent, a.inputs = a.sent || a.err == nil, []string{a.op.Method}
	}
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

// inspectPage asks about the document that the call's element is in, which has to answer.
func inspectPage[T any](a *action, method string, args ...any) T {
	answer, err := ask[T](a, op.Op{Method: method, Class: op.Read, Locator: a.document(), Args: args})
	a.fail(err)
	return answer
}

// inspectField waits for the call's element, and fails as the call itself would.
func inspectField[T any](a *action, method string) T {
	o := op.Op{Method: method, Class: op.Read, Locator: a.field(), Timeout: a.op.Timeout}
	answer, err := ask[T](a, o)
	if e, ok := errors.AsType[*op.Error](err); ok {
		e.Message = strings.Replace(e.Message, o.String(), a.op.String(), 1)
	}
	a.fail(err)
	return answer
}

func ask[T any](a *action, o op.Op) (nothing T, _ error) {
	if a.err != nil {
		return nothing, a.err
	}
	answer, err := op.Do(a.ctx, onTab{a}, o)
	if err != nil {
		return nothing, err
	}
	return op.Decode[T](answer)
}

func (a *action) document() op.Locator { return a.inRoot(op.Part{Kind: op.BySelector, Value: "html"}) }

// inRoot returns a locator in the page or the frame that the call's element is in.
func (a *action) inRoot(parts ...op.Part) op.Locator {
	return slices.Concat(a.op.Locator.Root(), parts)
}

// await asks until the answer is there, or the moment for it has passed. Popups fade in.
func await[T any](a *action, look func() T, there func(T) bool) T {
	return awaitFor(a, 2*lateEffect, look, there)
}

func awaitFor[T any](a *action, limit time.Duration, look func() T, there func(T) bool) T {
	for deadline := time.Now().Add(limit); ; {
		late := time.Now().After(deadline)
		if answer := look(); a.err != nil || there(answer) || late {
			return answer
		}
		select {
		case <-a.ctx.Done():
			a.fail(a.ctx.Err())
		case <-time.After(40 * time.Millisecond):
		}
	}
}

// value is the call's argument. An option is known by its label.
func (a *action) value() any {
	if len(a.op.Args) == 0 {
		return ""
	}
	return unwrapOptions(a.op.Args[0])
}

func unwrapOptions(v any) any {
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = unwrapOptions(item)
		}
		return items
	case map[string]any:
		if len(v) == 1 && v["label"] != nil {
			return v["label"]
		}
	}
	return v
}

// onTab is a driver whose operations run on the tab of an action.
type onTab struct{ *action }

func (t onTab) Start(ctx context.Context, o op.Op) func() (any, error) {
	o.Tab = t.op.Tab
	return t.w.driver.Start(ctx, o)
}

// run carries out a piece of code, in which each call waits for at most limit.
func (a *action) run(code string, limit time.Duration) error {
	_, err := a.runForValue(code, limit)
	return err
}

// runForValue is run, for code that returns something.
func (a *action) runForValue(code string, limit time.Duration) (any, error) {
	if a.err != nil {
		return nil, a.err
	}
	lines := slices.Concat([]string{"const field = " + a.field().String() + ";", "const value = " + op.Source(a.value()) + ";"}, a.names, []string{code})
	program, err := script.Compile(stepcode.Lines(lines).String())
	if err != nil {
		return nil, err
	}
	env := a.w.env
	env.Driver, env.Use, env.Settings.AppURL = onTab{a}, 1, "" // today's value may well hold the app's origin
	env.Settings.ActionTimeout, env.Settings.ExpectTimeout = limit, limit
	result := program.Run(a.ctx, env)
	for _, c := range result.Trace {
		if c.Op.Class == op.Input && c.Err == nil {
			a.sent, a.inputs = true, append(a.inputs, c.Op.Method)
		}
	}
	if e, ok := errors.AsType[*op.Error](result.Err); ok {
		return nil, e // without the line, which is of no code that anyone has seen
	}
	if thrown, ok := errors.AsType[*script.Thrown](result.Err); ok {
		return nil, &op.Error{Cause: op.Blocked, Message: strings.TrimPrefix(thrown.Message, "Error: ")}
	}
	return result.Value, result.Err
}

// evaluate asks a helper about the call's text, which is params.text, and about
// params.shown. The saved code will ask the same one. An error is nil.
func (a *action) evaluate(expression string, shown *string) any {
	env := script.Env{Settings: a.w.env.Settings, Params: map[string]string{}}
	if env.Params["text"], _ = a.text(); shown != nil {
		env.Params["shown"] = *shown
	}
	program, err := script.Compile(stepcode.Lines{"return " + expression + ";"}.String())
	if err != nil {
		return nil
	}
	return program.Run(a.ctx, env).Value
}

// field is what the call works on.
func (a *action) field() op.Locator {
	if len(a.op.Locator) == 0 {
		return op.Locator{{Kind: op.BySelector, Value: focused}}
	}
	return a.op.Locator
}

// partOfField is the source of a locator for what a path leads to from the call's element.
func partOfField(path string) string {
	return "field." + op.Locator{{Kind: op.BySelector, Value: path}}.Chain()
}

const focused = "input:focus, textarea:focus"

// declare declares a constant for the rest of the way.
func (a *action) declare(name, source string) {
	line := "const " + name + " = " + source + ";"
	a.names, a.way = append(a.names, line), append(a.way, line)
}

// do carries out the next part of a way.
func (a *action) do(code string) {
	if code == "" || a.err != nil {
		return
	}
	a.way = append(a.way, code)
	a.err = a.run(code, a.op.Timeout)
	if e, ok := errors.AsType[*op.Error](a.err); ok {
		failed := a.otherEffect(e.Message, e.Expected, e.Received)
		failed.Hints, a.err = e.Hints, failed // a way that breaks off is no refusal of the input
	}
	a.settle()
}

// startOver forgets the way so far.
func (a *action) startOver() { a.way, a.names, a.check, a.inputs = nil, nil, nil, nil }

// addCheck reports whether a check holds, and if so makes it the action's.
func (a *action) addCheck(check string, limit time.Duration) bool {
	holds := a.holdsNow(check, limit)
	if holds {
		a.check = append(a.check, check)
	}
	return holds
}

// requireCheck makes a check the action's if it holds, and else fails.
func (a *action) requireCheck(check string, failure *op.Error) {
	if !a.addCheck(check, lateEffect) {
		a.fail(failure)
	}
}

// holdsNow reports whether a check holds within limit.
func (a *action) holdsNow(check string, limit time.Duration) bool {
	return a.succeeded(a.run(check, max(limit, time.Millisecond)))
}

// isPageError reports whether err is what the page did not allow, rather than a fault of the browser.
func isPageError(err error) bool {
	_, ok := errors.AsType[*op.Error](err)
	return ok
}

const ifRefusalIsMeant = `If the step's point is that the page refuses this, begin the sentence with "try to", and assert the outcome in the next step.`

// allowRefusal drops the verdict on an input that was made, for a sentence that only tries.
func (a *action) allowRefusal() {
	a.check = nil
	if e, ok := errors.AsType[*op.Error](a.err); ok && a.sent && slices.Contains(e.Hints, ifRefusalIsMeant) {
		a.err = nil
	}
}

// noEffect is the failure of the action.
func (a *action) noEffect(format string, args ...any) *op.Error {
	return &op.Error{
		Cause: op.Blocked, Sent: a.sent, Hints: []string{ifRefusalIsMeant},
		Message: a.op.String() + ": " + fmt.Sprintf(format, args...),
	}
}

// otherEffect is noEffect, with what the element should show and what it does.
func (a *action) otherEffect(message, expected, received string) *op.Error {
	failed := a.noEffect("%s", message)
	failed.Expected, failed.Received = expected, received
	return failed
}
