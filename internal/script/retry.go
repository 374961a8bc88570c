package script

import (
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// round is one try of toPass, poll or a predicate.
type round struct {
	outer           *round
	deadline        time.Time
	failed, retried bool
}

func (r *round) wasRetried() bool { return r != nil && (r.retried || r.outer.wasRetried()) }

func (r *round) noteFailure() {
	if r != nil {
		r.failed = true
	}
}

// rounds carries the current round across awaits, so that code which runs
// beside a toPass is not taken for part of it. It is a goja.AsyncContextTracker.
type rounds struct{ r *run }

func (t rounds) Grab() any           { return t.r.round }
func (t rounds) Resumed(grabbed any) { t.r.round, _ = grabbed.(*round) }
func (t rounds) Exited()             { t.r.round = nil }

// retry calls try until it reports nil or the time is up, and then resolves or rejects. The pauses between rounds are intervals,
// of which the last repeats. byPage says that only the page decides a round, so retry can stop once the page is at rest.
func (c *call) retry(timeout time.Duration, intervals any, byPage bool, try func(again func(thrown goja.Value)), resolve, reject func(goja.Value)) {
	pauses, _ := intervals.([]any)
	if len(pauses) == 0 {
		pauses = []any{100.0, 250.0, 500.0, 1000.0}
	}
	outer := c.round
	rested := false
	var next func(n int, deadline time.Time)
	next = func(n int, deadline time.Time) {
		this := &round{outer: outer, deadline: deadline}
		c.round = this
		try(func(thrown goja.Value) {
			c.round = outer
			pause := milliseconds(pauses[min(n, len(pauses)-1)].(float64))
			switch {
			case thrown == nil:
				resolve(goja.Undefined())
			case c.env.NoWait || rested || pause >= time.Until(this.deadline):
				outer.noteFailure()
				reject(thrown)
			default:
				c.background(&c.pending, func() {
					c.sleep(pause)
					rested = byPage && op.AtRest(c.ctx, c.env.Driver, time.Until(deadline))
				}, func() {
					this.retried = true
					next(n+1, this.deadline)
				})
			}
		})
		c.round = outer
	}
	next(0, time.Now().Add(c.bound(timeout)))
}
