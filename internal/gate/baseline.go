package gate

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// baseline is the code that a heal replaces, and what that code did.
type baseline struct {
	code source
	// calls are an action's last run, or every check of an assertion, failed ones too.
	calls []script.Call
	// passed marks code that a group's recovery replaces although it ran green.
	passed bool
	// targets are the elements that an assertion looked at.
	targets []target
}

// failed returns the call on which the old code stopped.
func (b *baseline) failed() (script.Call, bool) {
	for _, c := range slices.Backward(b.calls) {
		if c.Err != nil && !b.passed {
			return c, true
		}
	}
	return script.Call{}, false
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
	// Targets are what [Gate.Targets] gave when Code was accepted, if that is known.
	Targets []string
}

// Heal holds every later candidate to what the old code did. It returns a
// [*Defect] when the old check shows that no heal could be honest.
func (g *Gate) Heal(ctx context.Context, old Old) error {
	t := &trial{Gate: g, ctx: ctx}
	defer t.release()
	g.old = &baseline{code: readCode(g.Translate(old)), calls: settled(old.Run.Trace), passed: old.Run.Err == nil}
	if !g.env.Assertion {
		g.plan = t.planOf(old)
		return t.fault
	}
	for _, e := range effectsOf(old.Targets) {
		g.old.targets = append(g.old.targets, *e.target)
	}
	if !old.Stale {
		if err := t.sawOtherwise(old.Run, old.Code); err != nil {
			return err
		}
	}
	// The run stopped at its first failure. A survey reaches the checks behind it.
	survey := t.probe(g.old.code.text, looking(g.page.Driver()), func(env *script.Env) { env.Lenient = true })
	if len(survey.Trace) >= len(g.old.calls) || old.Stale {
		g.old.calls = settled(survey.Trace)
	}
	if err := t.sawOtherwise(survey, g.old.code.text); err != nil {
		return err
	}
	return t.fault
}

// Translate rewrites the old code for the values that the sentence has now.
func (g *Gate) Translate(old Old) string {
	code, was := readCode(old.Code), sentence.Read(old.Step).Values
	var edits []edit
	for i, v := range g.sentence.Values {
		if len(was) == len(g.sentence.Values) && v.Param == "" && v.Text != was[i].Text {
			edits = append(edits, code.replacing(was[i], v.Text)...)
		}
	}
	return code.altered(edits)
}

// Heals reports whether [Gate.Heal] has been called.
func (g *Gate) Heals() bool { return g.old != nil }
