package gate

// This file keeps a healed assertion from comparing its values in another way.

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// keepsOrder refuses a heal that expects the old list in another order.
func (t *trial) keepsOrder([]value) error {
	list := func(c script.Call) []string {
		if c.Op.Class != op.Check || c.Op.Not || len(c.Op.Args) != 1 {
			return nil
		}
		items, _ := c.Op.Args[0].([]any)
		return texts(items)
	}
	for _, old := range t.old.calls {
		for _, c := range t.calls {
			was, is := list(old), list(c)
			if !old.Local && !c.Local && !slices.Equal(was, is) && slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(is))) {
				return refuse("the old check expected %q in that order, and a heal must too", was)
			}
		}
	}
	return nil
}

// keepsComparison hands the old code what the heal read, in place of what it can
// no longer find. If it still makes a number of that and rejects it, the heal
// has turned "below 100" into something else.
func (t *trial) keepsComparison([]value) error {
	var found []any
	for _, c := range t.calls {
		if !c.Local && !empty(c.Value) && (c.Op.Class == op.Read || c.Op.Class == op.Check) {
			found = append(found, c.Value)
		}
	}
	var refusal error
	// The heal may read more than the old code did, so any of its reads may be the first that counts.
	for first := range min(len(found), maxStandIns) {
		run := t.probe(t.old.code.text, standingIn(looking(t.page.Driver()), found[first:]), func(env *script.Env) { env.Lenient = true })
		failed := slices.IndexFunc(run.Trace, func(c script.Call) bool { return c.Local && c.Err != nil })
		if failed < 0 && run.Err == nil {
			return nil
		}
		if failed < 0 {
			continue
		}
		c := run.Trace[failed]
		if n, ok := c.Value.(float64); ok && n != 0 && !math.IsNaN(n) && !t.parsesAnew(c, found) {
			refusal = refuse("given what the heal reads, the old check gets %v and fails its %s(%s); a heal may change how things are found but not what is expected",
				n, c.Op.Method, op.Source(c.Op.Args))
		}
	}
	return refusal
}

const maxStandIns = 8

// parsesAnew reports whether the old code may just have taken the wrong number
// out of a text that now has several, while the heal compares as it did.
func (t *trial) parsesAnew(old script.Call, found []any) bool {
	own := slices.DeleteFunc(slices.Clone(t.calls), func(c script.Call) bool { return !c.Local })
	return slices.ContainsFunc(texts(found), func(text string) bool { return len(numberSpans(text)) > 1 }) &&
		(len(own) == 0 || slices.ContainsFunc(own, func(c script.Call) bool { return c.Op.Method == old.Op.Method && c.Op.Not == old.Op.Not }))
}

// standIns gives, for each read that may lose its element, an answer of the right type.
var standIns = map[string]any{
	"innerText": "", "textContent": "", "inputValue": "", "getAttribute": "",
	"count": 0.0, "allInnerTexts": []any{}, "allTextContents": []any{},
}

// standingIn answers each read that finds nothing on d with the next of the answers that fits it.
func standingIn(d op.Driver, answers []any) op.Driver {
	answers = slices.Clone(answers)
	var mu sync.Mutex
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		wait := d.Start(ctx, o)
		return func() (any, error) {
			v, err := wait()
			like, reads := standIns[o.Method]
			mu.Lock()
			defer mu.Unlock()
			i := slices.IndexFunc(answers, func(a any) bool { return reflect.TypeOf(a) == reflect.TypeOf(like) })
			if reads && i >= 0 && (err != nil || empty(v)) {
				v, err = answers[i], nil
				answers = slices.Delete(answers, i, i+1)
			}
			return v, err
		}
	})
}
