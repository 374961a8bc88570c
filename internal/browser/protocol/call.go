package protocol

import "context"

// Call is a command under way.
type Call struct {
	done chan struct{}
	err  error
}

// Reply is a [Call] with a result.
type Reply[T any] struct {
	*Call
	value *T
}

// Promise returns a reply and the function that answers it, which must be called once.
func Promise[T any]() (Reply[T], func(T, error)) {
	r := Reply[T]{&Call{done: make(chan struct{})}, new(T)}
	return r, func(value T, err error) {
		*r.value, r.err = value, err
		close(r.done)
	}
}

// Answer returns a reply that is answered already.
func Answer[T any](value T, err error) Reply[T] {
	r, answer := Promise[T]()
	answer(value, err)
	return r
}

// Finished returns a call that is answered already.
func Finished(err error) *Call { return Answer(struct{}{}, err).Call }

// Async answers with the result of work that takes several round trips.
// The work may wait for calls, which end at the latest with their tab.
func Async[T any](work func() (T, error)) Reply[T] {
	r, answer := Promise[T]()
	go func() { answer(work()) }()
	return r
}

// AsyncCall is [Async] for work with no result.
func AsyncCall(work func() error) *Call {
	return Async(func() (struct{}, error) { return struct{}{}, work() }).Call
}

// All is answered once all the calls have succeeded. It waits for them in order, and stops at the first error.
func All(calls ...*Call) *Call {
	if len(calls) == 1 {
		return calls[0]
	}
	return AsyncCall(func() error {
		for _, call := range calls {
			if err := call.Err(); err != nil {
				return err
			}
		}
		return nil
	})
}

// Done is closed once the command is answered.
func (c *Call) Done() <-chan struct{} { return c.done }

// Answered reports whether Err would return at once.
func (c *Call) Answered() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Err waits for the answer.
func (c *Call) Err() error {
	<-c.done
	return c.err
}

// Wait is Err, unless ctx ends first.
func (c *Call) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.done:
		return c.err
	}
}

// Result waits for the answer.
func (r Reply[T]) Result() (T, error) {
	<-r.done
	return *r.value, r.err
}

// Await is Result, unless ctx ends first.
func (r Reply[T]) Await(ctx context.Context) (value T, err error) {
	if err := r.Wait(ctx); err != nil {
		return value, err
	}
	return r.Result()
}
