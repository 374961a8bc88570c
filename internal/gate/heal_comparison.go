package gate

// This file holds what no trace shows: how code compares what it has read. That
// takes further runs, of the heal with other values and of the old code with the heal's readings.

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// shared returns the values and words that the old code has in common with the sentence.
func (t *trial) shared(old *baseline) []value {
	var shared []value
	for _, v := range t.sentence.Values {
		if !v.Bare || len(old.code.sites(v)) > 0 {
			shared = append(shared, v)
		}
	}
	for _, word := range t.sentence.Words() {
		if len(old.code.written(word)) > 0 && (looksFor(old.calls, word, false) || looksFor(old.calls, word, true)) {
			shared = append(shared, value{Text: word, Bare: true})
		}
	}
	return shared
}

// wasAbsent reports whether the old code wanted v absent. Where that code does
// not show it, the sentence has to.
func (t *trial) wasAbsent(old *baseline, v value) bool {
	if present, absent := looksFor(old.calls, v.Text, false), looksFor(old.calls, v.Text, true); present || absent {
		return !present
	}
	return t.sentence.Negative && t.checksAbsence(v)
}

// stillDecides alters v in the heal, which has to notice as the old code would have.
func (t *trial) stillDecides(old *baseline, v value) error {
	if v.Param == "" && len(t.code.sites(v)) == 0 {
		if slices.Contains(stateWords, v.Text) && t.checksState(v.Text) {
			return nil
		}
		return refuse("the old check used %s from the sentence, and a heal must still use it", v)
	}
	together := t.sentence.Alternatives(v)
	if t.wasAbsent(old, v) {
		if !t.checksAbsence(v) {
			return refuse("the old check required %s to be absent, and a heal must too", v)
		}
		return nil
	}
	if looksFor(old.calls, v.Text, true) && !t.checksAbsence(v) {
		return refuse("the old check also required %s to be absent somewhere, and a heal must too", v)
	}
	// A word that is only one of several ways to find the element need not decide alone.
	if !t.matters(v) && !t.matters(together...) && (!v.Bare || !old.code.offers(v.Text)) {
		return refuse("the old check required %s to be there, and a heal must fail without it", v)
	}
	return nil
}

// stillExact stops "exactly 3" from becoming "at least 3".
func (t *trial) stillExact(v value) error {
	n, numeric := amount(v.Text)
	exact := slices.ContainsFunc(t.old.calls, func(c script.Call) bool {
		return slices.Contains([]string{"toHaveCount", "toHaveLength", "toHaveText", "toHaveValue", "toBe", "toEqual"}, c.Op.Method) && !c.Op.Not && anyHas(texts(c.Op.Args), v.Text)
	})
	if !numeric || !exact || n < 1 {
		return nil
	}
	for _, other := range []float64{n - 1, n + 1} {
		if t.with([]value{v}, func(value) string { return op.Source(other) }).Err == nil {
			return refuse("the old check required exactly %s, and the heal would accept %v too", v, other)
		}
	}
	return nil
}

// sameComparison hands the old code what the heal read, in place of what it can
// no longer find. If it still makes a number of that and rejects it, the heal
// has turned "below 100" into something else.
func (t *trial) sameComparison() error {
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
		if n, ok := c.Value.(float64); ok && n != 0 && n != -1 && !math.IsNaN(n) && !t.parsesAnew(c, found) {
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
