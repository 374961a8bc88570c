package script

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
)

// The limits on step code. docs/internals/step-language.md lists them.
const (
	maxCode    = 256 << 10 // bytes
	maxMemory  = 256 << 20 // bytes
	maxUpload  = 50 << 20  // bytes in one call
	maxString  = 10_000_000
	maxItems   = 1_000_000
	maxDepth   = 1000 // calls
	maxNesting = 200  // levels of a value
	maxCalls   = 100_000
	maxPending = 10_000
	maxParts   = 1000 // of a locator
	maxRepeat  = 10_000
	maxMatch   = 2 * time.Second
)

// meter measures a run's time and memory. It is safe for concurrent use.
//
// Go cannot say which goroutine holds how much. So a run is over its limit when
// the process has allocated that much while the code was executing, and its
// live heap has grown by as much. Tests that run beside it, or an app in the
// same process, cannot bring about both while the code only waits for the page.
type meter struct {
	mu       sync.Mutex
	deadline time.Time
	// grace is the end of the step's time, kept for a waiting operation to say what it lacks.
	grace time.Duration

	baseline, charged int64
	// since is the count of bytes allocated when the code was resumed, or 0 while it waits.
	since  int64
	sample [1]metrics.Sample
}

const (
	allocatedBytes = "/gc/heap/allocs:bytes"
	heapBytes      = "/memory/classes/heap/objects:bytes"
)

func (m *meter) read(name string) int64 {
	m.sample[0].Name = name
	metrics.Read(m.sample[:])
	return int64(m.sample[0].Value.Uint64())
}

func (m *meter) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *meter) resume() { m.locked(func() { m.since = m.read(allocatedBytes) }) }

func (m *meter) suspend() { m.locked(func() { m.charged, m.since = m.used(), 0 }) }

func (m *meter) charge(bytes int) { m.locked(func() { m.charged += int64(bytes) }) }

func (m *meter) extend(d time.Duration) { m.locked(func() { m.deadline = m.deadline.Add(d) }) }

func (m *meter) used() int64 {
	if m.since == 0 {
		return m.charged
	}
	return m.charged + m.read(allocatedBytes) - m.since
}

// left returns how long operations may still wait.
func (m *meter) left() (d time.Duration) {
	m.locked(func() { d = time.Until(m.deadline) - m.grace })
	return d
}

func (m *meter) overMemory() (over bool) {
	m.locked(func() { over = m.used() > maxMemory && m.read(heapBytes)-m.baseline > maxMemory })
	return over
}

func (r *run) stepTimeout() time.Duration {
	return cmp.Or(r.env.Settings.StepTimeout, config.Defaults().StepTimeout)
}

// outOfTime is the error of an operation whose wait step_timeout cut short.
func (r *run) outOfTime(err error) error {
	return fmt.Errorf("%w\nthe wait ended at step_timeout (%v)", err, r.stepTimeout())
}

// watch starts the goroutine that holds the run to its limits and its context.
func (r *run) watch() (unwatch func()) {
	m, timeout := &r.meter, r.stepTimeout()
	m.deadline, m.grace, m.baseline = time.Now().Add(timeout), min(timeout/10, time.Second), m.read(heapBytes)
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		tick := time.NewTicker(10 * time.Millisecond)
		defer tick.Stop()
		for {
			select {
			case <-done:
				return
			case <-tick.C:
			}
			switch {
			case r.ctx.Err() != nil:
				r.vm.Interrupt(nil)
			case m.left()+m.grace < 0:
				r.halt(fault{err: wrongf("the code ran longer than step_timeout (%v)", timeout)})
			default:
				r.limitMemory()
			}
		}
	})
	return func() { close(done); watcher.Wait() }
}

func (r *run) limitMemory() {
	if !r.meter.overMemory() {
		return
	}
	runtime.GC() // garbage does not count
	if r.meter.overMemory() {
		r.halt(fault{err: wrongf("the code holds more than %d MB of memory", maxMemory>>20)})
	}
}

// abortIfHalted leaves a long piece of Go code once the run has been halted.
func (r *run) abortIfHalted() {
	if r.ctx.Err() != nil {
		r.abortAt(fault{})
	}
}

func (r *run) limitItems(n float64) {
	if n > maxItems {
		r.abort(wrongf("an array has more than %d items", maxItems))
	}
}

func (r *run) limitString(n float64) {
	if n > maxString {
		r.abort(wrongf("a string has more than %d characters", maxString))
	}
}
