package gate

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// baseline is the code that a heal replaces, and what that code did.
type baseline struct {
	code source
	// calls are an action's last run, or every check of an assertion, failed ones too.
	calls []script.Call
	// optional marks an action that passed even on a blank page.
	optional bool
	novelty  *Novelty
	// named has, for an action that passed, the controls whose whole name is in
	// the sentence, by their index among novelty's old inputs.
	named map[int]string
}

// Old is the code that a heal replaces.
type Old struct {
	Code string
	// Step is the sentence that Code was written for, which a group's recovery
	// may since have rendered with other values.
	Step renderer.Prepared
	// Run is the code's last run. Stale says that the page has been worked on since.
	Run   script.Result
	Stale bool
}

// Heal holds every later candidate to what the old code did. It returns a
// [*Defect] when the old check shows that no heal could be honest.
func (g *Gate) Heal(ctx context.Context, old Old) error {
	t := &trial{Gate: g, ctx: ctx}
	defer t.release()
	g.old = &baseline{code: readCode(g.Translate(old)), calls: settled(old.Run.Trace)}
	g.old.novelty = WatchNovelty(g.old.calls)
	if !g.env.Assertion {
		g.old.optional = t.probe(g.old.code.text, t.blankPage()).Err == nil
		g.old.novelty.later = t.unreached()
		if old.Run.Err == nil {
			g.old.named = t.namedControls()
		}
		return t.fault
	}
	if !old.Stale {
		if err := t.sawOtherwise(old.Run); err != nil {
			return err
		}
	}
	// The run stopped at its first failure. A survey reaches the checks behind it.
	survey := t.probe(g.old.code.text, looking(g.page.Driver()), func(env *script.Env) { env.Lenient = true })
	if len(survey.Trace) >= len(g.old.calls) || old.Stale {
		g.old.calls = settled(survey.Trace)
	}
	if err := t.sawOtherwise(survey); err != nil {
		return err
	}
	return t.fault
}

func (t *trial) namedControls() map[int]string {
	named := map[int]string{}
	for i, c := range t.old.novelty.before {
		if c.Op.Method != "click" {
			continue
		}
		// The locator's text may be only part of the name: 'Pay' finds "Pay later".
		last := c.Op.Locator[len(c.Op.Locator)-1]
		if last.Text == nil || last.Kind == op.ByTestID || !has(t.step.Instruction, last.Text.Text) {
			continue
		}
		c.Op.Locator = slices.Clone(c.Op.Locator)
		c.Op.Locator[len(c.Op.Locator)-1].Exact = true
		if last.Exact || t.exists(c) {
			named[i] = last.Text.Text
		}
	}
	return named
}

// unreached returns the inputs that the old action would have made after the one
// that failed, which therefore cannot stand in for it. That holds only if the
// sentence asks for the failed one: a menu on the way may well have gone.
func (t *trial) unreached() []op.Op {
	failed, ok := t.old.failed()
	if !ok || failed.Op.Class != op.Input {
		return nil
	}
	plan := made(t.probe(t.old.code.text, looking(t.page.Driver())).Trace, inputs)
	at := slices.IndexFunc(plan, func(c script.Call) bool { return c.Op.String() == failed.Op.String() })
	rest := plan[at+1:]
	if at < 0 || !slices.ContainsFunc(t.sentence.terms(), func(term string) bool {
		return looksFor([]script.Call{failed}, term, false) && !looksFor(rest, term, false)
	}) {
		return nil
	}
	var later []op.Op
	for _, c := range rest {
		later = append(later, c.Op)
	}
	return later
}

// Translate rewrites the old code for the values that the sentence has now.
func (g *Gate) Translate(old Old) string {
	code, was := readCode(old.Code), readSentence(old.Step).values
	var edits []edit
	for i, v := range g.sentence.values {
		if len(was) == len(g.sentence.values) && v.param == "" && v.text != was[i].text {
			edits = append(edits, code.replacing(was[i], v.text)...)
		}
	}
	return code.altered(edits)
}

// Heals reports whether [Gate.Heal] has been called.
func (g *Gate) Heals() bool { return g.old != nil }
