package gate

// This file keeps the one more try that a failed first check earns from asking for less.

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Retry holds every later candidate to what a first check, which failed, had taken from the sentence.
func (g *Gate) Retry(code string, run script.Result) {
	g.first = &baseline{code: readCode(code), calls: settled(run.Trace)}
}

// asksNoLess is looser than the rules of a heal, since the first check never
// passed: its roles and labels were guesses, but its values were the sentence's.
func (t *trial) asksNoLess() error {
	if t.first == nil {
		return nil
	}
	expected := func(v value) bool {
		return slices.ContainsFunc(t.first.calls, func(c script.Call) bool { return c.Op.Class == op.Check && anyHas(texts(c.Op.Args), v.Text) })
	}
	// Beside a value, the words of an expected text are a guess too.
	byWords := !slices.ContainsFunc(t.sentence.Values, expected)
	for _, v := range t.shared(t.first) {
		if !v.Bare || expected(v) && (byWords || slices.Contains(t.sentence.Values, v)) {
			if err := t.stillDecides(t.first, v); err != nil {
				return refuse("the check that failed expected %s as the sentence does; the next may look elsewhere, but must expect the same", v)
			}
		}
	}
	return nil
}
