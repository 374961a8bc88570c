package script

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// run is one execution of a program. The goroutine that called Run owns all of
// it but the context and the meter; others hand it tasks through the inbox.
type run struct {
	p   *Program
	env Env
	vm  *goja.Runtime

	ctx    context.Context
	cancel context.CancelCauseFunc
	meter  meter

	tasks   []func()
	inbox   chan func()
	workers sync.WaitGroup
	// pending counts what the step must wait for. listening counts dialog listeners, which it does not wait for.
	pending, listening int
	// blocked says that the code does nothing until the one thing that is pending has ended.
	blocked atomic.Bool

	enterJS, then goja.Callable
	pages         map[op.Tab]goja.Value
	builtins      *goja.Object // the global object that goja made, which the code does not see
	regexps       trialMatches
	// comparing and inBuiltins count the recursion that goja's own limit does not see.
	comparing, inBuiltins int

	trace []*entry
	races races
	round *round
	// raised has the fault behind each Error that the API threw.
	raised        map[*goja.Object]fault
	unhandled     []*goja.Promise
	failedExpects []failedExpect
	// throwLine is where the code last threw, and stopLine where it was interrupted.
	throwLine, stopLine int

	returned bool
	value    any
	failure  *fault
}

// Run runs the step function for env.Use. When it returns, every operation that
// it started has ended.
func (p *Program) Run(ctx context.Context, env Env) Result {
	if f := p.checkAgainst(env); f != nil {
		return Result{Err: p.locate(*f), Line: f.line}
	}
	return p.run(ctx, env, (*run).begin)
}

func (p *Program) run(ctx context.Context, env Env, begin func(*run)) Result {
	r := &run{p: p, env: env, vm: goja.New(), inbox: make(chan func()), pages: map[op.Tab]goja.Value{}, raised: map[*goja.Object]fault{}}
	r.ctx, r.cancel = context.WithCancelCause(op.WithPatience(ctx, func() bool { return p.outlivesFailure || !r.blocked.Load() }))
	unwatch := r.watch()
	r.loop(func() { begin(r) })
	f := r.verdict()
	r.cancel(&stop{})
	r.workers.Wait()
	unwatch()
	r.regexps.end()

	result := Result{Trace: r.calls()}
	if f != nil {
		result.Err, result.Line = p.locate(*f), f.line
	} else {
		result.Value = r.value
	}
	return result
}

func (r *run) loop(begin func()) {
	defer func() {
		if v := recover(); v != nil {
			r.halt(fault{err: wrongf("the code broke the interpreter: %v", v)})
		}
	}()
	r.installGlobals()
	r.tasks = append(r.tasks, begin)
	for r.ctx.Err() == nil && r.failure == nil {
		switch {
		case len(r.tasks) > 0:
			task := r.tasks[0]
			r.tasks = r.tasks[1:]
			r.enter(task)
		case r.awaited() == 0 && len(r.unhandled) > 0:
			r.enter(func() { r.fail(r.unhandled[0].Result()) })
		case r.awaited() == 0 && r.returned:
			return
		case r.pending+r.listening == 0:
			r.halt(fault{err: wrongf("the code waits for a promise that can never settle")})
		default:
			r.blocked.Store(r.pending == 1)
			select {
			case task := <-r.inbox:
				r.blocked.Store(false)
				r.enter(task)
			case <-r.ctx.Done():
			}
		}
	}
}

// begin runs the top level of the code, and calls its step function.
func (r *run) begin() {
	_, err := r.vm.RunProgram(r.p.compiled)
	rethrow(err)
	name := r.p.stepFor(r.env.Use)
	step := r.vm.Get(name)
	if _, ok := goja.AssertFunction(step); !ok {
		r.abort(wrongf("%s is not a function", name))
	}
	r.invoke(step, r.wrap(host{object: stepObject}), func(v goja.Value) {
		value := r.export(v)
		if hasSecret(value) {
			r.abort(misusedSecret())
		}
		r.value, r.returned = data(value), true
	}, r.fail)
}

func (p *Program) stepFor(use int) string {
	if name := nameFor(use); slices.Contains(p.steps, name) {
		return name
	}
	return "step"
}

// enter runs a task under a JavaScript frame. goja then runs promise jobs once,
// after the task, rather than inside whichever call the task makes first.
func (r *run) enter(task func()) {
	r.meter.resume()
	defer r.meter.suspend()
	r.round = nil
	_, err := r.enterJS(nil, r.vm.ToValue(func(goja.FunctionCall) goja.Value {
		if thrown := r.vm.Try(task); thrown != nil && r.ctx.Err() == nil {
			r.fail(thrown.Value())
		}
		return nil
	}))
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		r.halt(fault{wrongf("the code recurses more than %d calls deep", maxDepth), lineOf(overflow.Stack())})
	} else if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		r.stopLine = lineOf(interrupted.Stack())
	} else if err != nil {
		r.halt(fault{err: &Thrown{Message: "the code threw a value that cannot be shown"}})
	}
}

// rethrow passes on the error of a call into JavaScript.
func rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

// invoke calls f, and later one of the two functions with what it settles to.
func (r *run) invoke(f, arg goja.Value, resolved, rejected func(goja.Value)) {
	function, _ := goja.AssertFunction(f)
	v, err := function(nil, arg)
	if thrown, ok := err.(*goja.Exception); ok { //nolint:errorlint // an interrupt must not pass for one
		r.tasks = append(r.tasks, r.inRound(func() { rejected(thrown.Value()) }))
		return
	}
	rethrow(err)
	r.await(v, resolved, rejected)
}

func (r *run) await(v goja.Value, resolved, rejected func(goja.Value)) {
	round := r.round
	queue := func(next func(goja.Value)) goja.Value {
		return r.vm.ToValue(func(c goja.FunctionCall) goja.Value {
			v := c.Argument(0)
			r.tasks = append(r.tasks, func() { r.round = round; next(v) })
			return goja.Undefined()
		})
	}
	promise, resolve, _ := r.vm.NewPromise()
	_, err := r.then(r.vm.ToValue(promise), queue(resolved), queue(rejected))
	rethrow(err)
	rethrow(resolve(v))
}

// inRound returns task, bound to the current round of toPass or poll.
func (r *run) inRound(task func()) func() {
	round := r.round
	return func() { r.round = round; task() }
}

// background runs work on a goroutine of its own and then next on the run's,
// counting it in count meanwhile. Work must end when the run's context does.
func (r *run) background(count *int, work, next func()) {
	*count++
	next = r.inRound(next)
	r.workers.Go(func() {
		work()
		select {
		case r.inbox <- func() { *count--; next() }:
		case <-r.ctx.Done():
		}
	})
}

// promise returns a promise, and the functions that settle it.
func (r *run) promise() (promise goja.Value, resolve, reject func(goja.Value)) {
	p, fulfil, refuse := r.vm.NewPromise()
	return r.vm.ToValue(p), func(v goja.Value) { rethrow(fulfil(v)) }, func(v goja.Value) { rethrow(refuse(v)) }
}

func (r *run) resolved(v goja.Value) goja.Value {
	promise, resolve, _ := r.promise()
	resolve(v)
	return promise
}

func (r *run) trackRejection(p *goja.Promise, what goja.PromiseRejectionOperation) {
	if what == goja.PromiseRejectionReject {
		r.unhandled = append(r.unhandled, p)
	} else if i := slices.Index(r.unhandled, p); i >= 0 {
		r.unhandled = slices.Delete(r.unhandled, i, i+1)
	}
}

// halt ends the run with a fault that the code cannot catch. Any goroutine may
// call it, and the first call wins.
func (r *run) halt(f fault) {
	r.cancel(&stop{f})
	r.vm.Interrupt(nil)
}

// abort halts the run from inside a call that the code made.
func (r *run) abort(err error) { r.abortAt(fault{err, r.line()}) }

func (r *run) abortAt(f fault) {
	r.halt(f)
	panic(goja.Undefined()) // unwinds to the interpreter, which sees the interrupt before any catch block
}

// raise returns a JavaScript Error that stands for f.
func (r *run) raise(f fault) goja.Value {
	e := r.vm.NewTypeError("%s", f.err.Error())
	if cause, ok := errors.AsType[*op.Error](f.err); ok {
		name := "Error"
		if slices.Contains([]op.Cause{op.NotFound, op.Hidden, op.Blocked, op.Timeout}, cause.Cause) {
			name = "TimeoutError"
		}
		rethrow(e.SetPrototype(e.Prototype().Prototype()))
		rethrow(e.DefineDataProperty("name", r.vm.ToValue(name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	r.raised[e] = f
	return e
}

// fail ends the run with a value that the code threw and did not catch.
func (r *run) fail(thrown goja.Value) {
	f := r.faultOf(thrown)
	r.failure = &f
}

func (r *run) faultOf(thrown goja.Value) fault {
	o, ok := thrown.(*goja.Object)
	if !ok || o.ClassName() != "Error" {
		return fault{&Thrown{Message: "the code threw " + r.env.Hide.Redact(show(r.export(thrown)))}, r.throwLine}
	}
	if f, ok := r.raised[o]; ok {
		return f
	}
	line := lineOf(r.vm.Try(func() { panic(o) }).Stack())
	message := clip.Bytes(r.env.Hide.Redact(o.String()), 2000)
	if name := o.Get("name"); name != nil && name.String() == "ReferenceError" {
		return fault{wrongf("%s", message), line}
	}
	return fault{&Thrown{Message: message}, line}
}

// verdict returns why the run failed, or nil.
func (r *run) verdict() *fault {
	if cause := context.Cause(r.ctx); cause != nil {
		f := fault{err: cause}
		if s, ok := cause.(*stop); ok { //nolint:errorlint // only this run's own cause counts
			f = s.fault
		}
		f.line = cmp.Or(f.line, r.stopLine, r.waitingAt())
		return &f
	}
	if r.env.Assertion && !r.env.Lenient {
		return cmp.Or(r.failedCheck(), r.failure)
	}
	return r.failure
}

// line returns the line of step code that is running.
func (r *run) line() int { return lineOf(r.vm.CaptureCallStack(8, nil)) }

func lineOf(stack []goja.StackFrame) int {
	for _, frame := range stack {
		if frame.SrcName() == sourceName {
			return frame.Position().Line
		}
	}
	return 0
}
