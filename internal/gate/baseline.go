package gate

// This file works out what old code does: the trace that it would have left on a page that had not changed.

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// baseline describes the old code, with which each candidate is compared.
type baseline struct {
	origin origin
	code   source
	// calls are an action's last run, or every check of an assertion, failed ones too.
	calls trace
	// values are the values and words that the code took from the sentence.
	values []value
	// recorded are the fingerprints in the step's file.
	recorded []*effect

	// effects are an action's inputs, and outcomes what it awaits after them.
	effects  []*effect
	outcomes trace
	// open lets a candidate add any input: the old code had none, or is thought to have done too little.
	open bool
	// resumable holds the first calls of the failed run, which a heal need not repeat. It is empty once the page has moved on.
	resumable trace
}

type origin int

const (
	failedCode origin = iota
	// passedCode passed, but the recovery of a group is replacing it anyway.
	passedCode
	// lender is other code for the same sentence, usually from another test. Only its fingerprints count.
	lender
	// firstTry is a check that never passed. Its roles and labels were guesses, but its values were the sentence's.
	firstTry
)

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

// Heal makes the gate compare every later candidate with the old code. It returns a [*Defect] if the old check proves that the
// product is broken, so that no heal should be tried.
func (g *Gate) Heal(ctx context.Context, old Old) error {
	old = g.Translate(old)
	b := &baseline{code: readCode(old.Code), calls: traceOf(old.Run.Trace), recorded: g.recordedEffects(old.Targets)}
	if g.old = b; old.Run.Err == nil {
		b.origin = passedCode
	}
	t := &trial{Gate: g, ctx: ctx}
	if !g.env.Assertion {
		t.plan(old.Stale)
		return t.fault
	}
	if !old.Stale {
		if defect := g.defectIn(ctx, b.code, old.Run); defect != nil {
			return defect
		}
	}
	// The run stopped at its first failure. Running it again leniently reaches the checks after that one.
	survey := t.play(probe{code: old.Code, lenient: true})
	if len(survey.Trace) >= len(b.calls) || old.Stale {
		b.calls = traceOf(survey.Trace)
	}
	b.values = g.shared(b)
	if defect := g.defectIn(ctx, b.code, survey); defect != nil {
		return defect
	}
	return t.fault
}

// Heals reports whether [Gate.Heal] has been called.
func (g *Gate) Heals() bool { return g.old != nil && g.old.origin <= passedCode }

// KeepTo requires later candidates to work the targets that [Gate.Targets] gave for other code of the same sentence, such as
// another test's. An empty list removes the requirement.
func (g *Gate) KeepTo(targets []string) {
	if g.old = nil; len(targets) > 0 && !g.env.Assertion {
		g.old = &baseline{origin: lender, effects: g.recordedEffects(targets)}
	}
}

// Retry requires later candidates to expect the same values of the sentence as code, a first check that failed.
func (g *Gate) Retry(code string, run script.Result) {
	g.old = &baseline{origin: firstTry, code: readCode(code), calls: traceOf(run.Trace)}
	expected := func(v value) bool {
		return g.old.calls.any(func(c *call) bool { return c.Op.Class == op.Check && anyHas(c.args(), v.Text) })
	}
	// If the check expected one of the sentence's values, any words around that value were only a guess.
	byWords := !slices.ContainsFunc(g.sentence.Values, expected)
	g.old.values = slices.DeleteFunc(g.shared(g.old), func(v value) bool {
		return v.Bare && (!expected(v) || !byWords && !slices.Contains(g.sentence.Values, v))
	})
}

// Translate rewrites old code and its targets for the values that the sentence has now.
func (g *Gate) Translate(old Old) Old {
	code, was := readCode(old.Code), sentence.Read(old.Step).Values
	old.Targets = slices.Clone(old.Targets)
	var edits []site
	for i, v := range g.sentence.Values {
		if len(was) == len(g.sentence.Values) && v.Param == "" && v.Text != was[i].Text {
			edits = append(edits, code.replacing(was[i], v.Text)...)
			for j, line := range old.Targets {
				old.Targets[j] = replaceWhole(line, was[i].Text, asKey(v))
			}
		}
	}
	old.Code, old.Step = code.altered(edits), g.step
	return old
}

// shared returns the values and words that an old check has in common with the sentence.
func (g *Gate) shared(old *baseline) []value {
	shared := slices.DeleteFunc(slices.Clone(g.sentence.Values), func(v value) bool { return v.Bare && !old.code.uses(v) })
	for _, word := range g.sentence.Words() {
		if old.code.spells(word) && (old.calls.wants(word) || old.calls.denies(word)) {
			shared = append(shared, value{Text: word, Bare: true})
		}
	}
	return shared
}

// recordedEffects turns the fingerprints of a step file into effects, which have a method and a target but no locator.
func (g *Gate) recordedEffects(targets []string) (effects []*effect) {
	for _, line := range targets {
		if method, t, ok := parseTarget(line); ok {
			effects = append(effects, &effect{call: callOf(op.Op{Method: method, Class: op.Input}), target: g.withoutCredentials(t), required: true, repeats: true})
		}
	}
	return effects
}

// plan rehearses the old action, and fills in its baseline.
func (t *trial) plan(stale bool) {
	b := t.old
	run, err := t.rehearse(b.code, b.calls)
	inputs, written := run.inputs(), b.code.count(op.Act.Works)
	loops := len(inputs) > written
	for _, c := range inputs.where((*call).guardable) {
		if !loops || !slices.ContainsFunc(b.effects, func(e *effect) bool { return e.innermost() == c.innermost() }) {
			e := &effect{call: c, target: t.guess(c), found: t.look(c), required: t.always(b.code, run, c), repeats: loops}
			for _, was := range b.calls.where(c.same) {
				e.done, e.blocked = was.Err == nil && b.origin == failedCode, op.CauseOf(was.Err) == op.Blocked
			}
			b.effects = append(b.effects, e)
		}
	}
	unattached := b.attach()
	// If the rehearsal ran to its end, an input that it skipped is conditional, and is not required of a heal.
	if cut := err != nil || len(inputs) == 0; cut && !loops && len(inputs.where((*call).acts)) < b.code.inputs() {
		b.addUnreached(unattached)
	}
	t.weigh()
	b.open, b.outcomes, b.values = b.origin == passedCode || written == 0, t.outcomesOf(run), t.given()
	if b.origin == failedCode && !stale {
		b.resumable = resumable(b.calls)
	}
}

// attach gives each effect its recorded target, and returns the records that are left.
func (b *baseline) attach() []*effect {
	aimed := or(slices.DeleteFunc(slices.Clone(b.effects), func(e *effect) bool { return e.place == "" || !e.required }), b.effects...)
	left := slices.Clone(b.recorded)
	inStep := slices.EqualFunc(aimed, left, func(e, r *effect) bool { return e.Does.Like(r.Does) })
	for _, e := range aimed {
		spelled := func(text string) bool { return has(e.place, text) }
		i := slices.IndexFunc(left, func(r *effect) bool {
			return inStep || r.Does.Like(e.Does) && slices.ContainsFunc([]string{r.target.Name, r.target.Field, r.target.ID, r.target.TestID}, spelled)
		})
		if i >= 0 {
			e.target = left[i].target
			left = slices.Delete(left, i, i+1)
		}
	}
	return left
}

// addUnreached adds, from their fingerprints, the inputs that a rehearsal did not reach because it stopped early.
func (b *baseline) addUnreached(recorded []*effect) {
	b.effects = append(b.effects, recorded...)
	if n := len(b.effects); n > 0 {
		b.effects[n-1].required = true
	}
}

// weigh decides which effects a heal may leave out, and which target each effect has.
func (t *trial) weigh() {
	b := t.old
	// If the sentence has a condition and the failed code reached an input, the condition was true and the input is required.
	due := t.sentence.HasCondition() && b.origin == failedCode
	optional := t.sentence.HasCondition() || t.passesOnBlank(b.code)
	var later trace
	for _, e := range slices.Backward(b.effects) {
		// An input that only leads to a later one, such as opening a menu, may no longer be needed.
		isNamed := t.named(e.call, later) || e.place == "" && has(t.step.Instruction, e.target.Name)
		onlyLeadsOn := len(later) > 0 && e.Does < op.Dragging && !e.blocked && !isNamed
		counts := e.acts() || b.code.inputs() == 0 // in a step with no input, whatever it does counts
		if e.required = (due || e.required && !optional) && counts && !onlyLeadsOn; e.required {
			later = append(later, e.call)
		}
		if e.found != nil && (e.blocked || b.origin == passedCode) {
			e.target = t.fingerprint(b.code, e.call, *e.found)
		}
		// A recovery may choose another element, unless the old code clicked one that the sentence names.
		if b.origin == passedCode && (e.Does != op.Pressing || !has(t.step.Instruction, e.target.Name)) {
			e.target = t.guess(e.call)
		}
	}
}

// failed returns the call on which the old code stopped, or an empty one.
func (b *baseline) failed() *call {
	failed := b.calls.where(func(c *call) bool { return c.Err != nil && b.origin == failedCode })
	return or(failed, &call{})[max(len(failed)-1, 0)]
}

// outcomesOf returns what the old code awaits after its last input, if it failed on that or the sentence asks for it.
func (t *trial) outcomesOf(run trace) trace {
	if len(t.step.Captures) > 0 {
		return nil
	}
	failed := t.old.failed()
	outcomes := run[run.last((*call).acts)+1:].where(func(c *call) bool { return c.awaits() && (c.same(failed) || t.named(c, run.inputs())) })
	if len(outcomes) == 0 && failed.Op.Class == op.Wait && failed.place == "" {
		return trace{failed} // an event is listened for before the input that raises it
	}
	return outcomes
}

// given returns what the old action takes from the sentence: to enter, to open, to pick a row or to drop on.
func (t *trial) given() (values []value) {
	given := t.old.code.arguments(func(of string) bool {
		does := op.MeaningOf(of).Does
		return of == "label" || does == op.Navigating || does.Like(op.Entering)
	})
	for _, e := range t.old.effects {
		if e.word.Method != "" && e.Does != op.Dragging && e.Does != op.Ticking {
			given = append(given, e.args()...)
		}
	}
	given = slices.DeleteFunc(given, func(text string) bool { return !has(t.sentence.Text, text) })
	for _, e := range t.old.effects {
		if e.target.guessed || len(e.target.keys) == 0 { // or else the fingerprint sees to it
			given = append(given, t.guess(e.call).keys...)
		}
		if e.calls("dragTo") {
			given = append(given, t.termsIn(e.args())...)
		}
	}
	for _, text := range given {
		values = append(values, value{Text: text})
	}
	return values
}

// termsIn returns the words and values of the sentence that some texts have.
func (g *Gate) termsIn(texts []string) []string {
	return slices.DeleteFunc(g.sentence.Terms(), func(term string) bool { return !anyHas(texts, term) })
}
