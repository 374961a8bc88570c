package gate

// This file works out the effects that a step's old action has, which are what a heal must have too.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// plan is the trace that the old code would have left on a page that had not changed.
type plan struct {
	effects []*effect
	// outcomes are the waits and checks after the last input that a heal must keep.
	outcomes []script.Call
	// open lets a candidate add any input: the old code had none, or is thought to have done too little.
	open bool
}

// effect is one input of the old code.
type effect struct {
	op op.Op
	// target is what the input must work. With none, any control of the right kind may be it.
	target *target
	// found is the element that the old locator finds today, if it does.
	found *sighting
	// required is false for a guard, and for a step on the way that the sentence does not ask for.
	required bool
	// done says that failed code has had this effect already. Blocked: its element was there, and did not take it.
	done, blocked bool
	// repeats marks an input in a loop, or one that the rehearsal did not reach.
	repeats bool
}

func (e *effect) String() string {
	if len(e.op.Locator) == 0 && e.target != nil {
		return e.op.Method + " on " + e.target.String()
	}
	return e.op.String()
}

// name returns what the element was called, as far as that is known.
func (e *effect) name() string {
	if e.target != nil {
		return e.target.Name
	}
	if found := locatorMentions(e.op.Locator, false); len(found) > 0 {
		return found[len(found)-1].text
	}
	return ""
}

// KeepTo holds later candidates to targets that [Gate.Targets] gave for the same
// sentence elsewhere. With none, it lifts that.
func (g *Gate) KeepTo(targets []string) {
	if g.plan = nil; len(targets) > 0 && !g.env.Assertion {
		g.plan = &plan{effects: effectsOf(targets)}
		for _, e := range g.plan.effects {
			e.required = true
		}
	}
}

func effectsOf(targets []string) (effects []*effect) {
	for _, line := range targets {
		if method, t, ok := parseTarget(line); ok {
			effects = append(effects, &effect{op: op.Op{Method: method, Class: op.Input}, target: &t, repeats: true})
		}
	}
	return effects
}

func (t *trial) planOf(old Old) *plan {
	code := t.old.code
	run := t.rehearse(code.text, t.old.calls, nil)
	calls := settled(run.Trace)
	p := &plan{open: t.old.passed || code.inputs()+code.Methods["hover"]+code.Methods["focus"] == 0}
	optional := t.sentence.Conditional() || t.probe(code.text, t.blankPage()).Err == nil
	inputs := made(calls)
	loops := len(inputs) > code.inputs()+code.Methods["hover"]+code.Methods["focus"]
	for _, c := range inputs {
		if loops && slices.ContainsFunc(p.effects, func(e *effect) bool { return innermost(e.op) == innermost(c.Op) }) {
			continue
		}
		e := &effect{op: c.Op, repeats: loops, required: t.always(code, calls, c.Op)}
		for _, was := range t.old.calls {
			if was.Op.String() == c.Op.String() {
				e.done, e.blocked = was.Err == nil && !t.old.passed, causeOf(was.Err) == op.Blocked
			}
		}
		if len(c.Op.Locator) > 0 {
			if s, err := sight(t.ctx, t.page.Driver(), c.Op); err == nil {
				e.found = &s
			} else if !absent(err) && causeOf(err) != op.Invalid {
				t.note(err)
			}
		}
		p.effects = append(p.effects, e)
	}
	unused := p.attach(effectsOf(t.reworded(old)))
	if !loops && len(made(calls, pressing, keying, dragging, entering, choosing, ticking)) < code.inputs() {
		p.addUnreached(code, unused, run.Err != nil || len(inputs) == 0)
	}
	t.weigh(p, optional)
	p.outcomes = t.outcomesOf(calls)
	return p
}

// reworded returns the old targets with the values that the sentence has now.
func (g *Gate) reworded(old Old) []string {
	targets, was := slices.Clone(old.Targets), sentence.Read(old.Step).Values
	for i, v := range g.sentence.Values {
		for j, line := range targets {
			if len(was) == len(g.sentence.Values) && v.Param == "" && v.Text != was[i].Text {
				targets[j] = replaceSpans(line, spans(line, was[i].Text), func(string) string { return asKey(v) })
			}
		}
	}
	return targets
}

// attach gives each effect its recorded target, and returns those that are left.
func (p *plan) attach(recorded []*effect) []*effect {
	aimed := slices.DeleteFunc(slices.Clone(p.effects), func(e *effect) bool { return len(e.op.Locator) == 0 || !e.required })
	if len(aimed) == 0 {
		aimed = p.effects
	}
	inStep := slices.EqualFunc(aimed, recorded, func(a, b *effect) bool { return kindOf(a.op) == kindOf(b.op) })
	for _, e := range aimed {
		i := slices.IndexFunc(recorded, func(r *effect) bool {
			spelled := func(text string) bool { return has(e.op.Locator.String(), text) }
			return inStep || kindOf(r.op) == kindOf(e.op) && (len(recorded) == 1 && len(aimed) == 1 ||
				slices.ContainsFunc([]string{r.target.Name, r.target.Field, r.target.ID, r.target.TestID}, spelled))
		})
		if i >= 0 {
			e.target = recorded[i].target
			recorded = slices.Delete(recorded, i, i+1)
		}
	}
	return recorded
}

// addUnreached stands in for the inputs that the code has and its rehearsal did not
// make: by their recorded targets if it was cut short, or else by their methods alone.
func (p *plan) addUnreached(code source, recorded []*effect, cut bool) {
	if cut && len(recorded) > 0 {
		for _, e := range recorded {
			e.required = true
		}
		p.effects = append(p.effects, recorded...)
		return
	}
	if !cut {
		return // they are under a condition, and a heal may have the like on the usual terms
	}
	first := len(p.effects) == 0
	for _, m := range strings.Fields("fill clear pressSequentially type setInputFiles selectOption check uncheck setChecked dragTo press dblclick click") {
		reached := slices.DeleteFunc(slices.Clone(p.effects), func(e *effect) bool { return method(e.op) != m })
		if code.Methods[m] > len(reached) {
			p.effects = append(p.effects, &effect{op: op.Op{Method: m, Class: op.Input}, repeats: true})
		}
	}
	if n := len(p.effects); n > 0 && (first || !p.effects[n-1].required) {
		p.effects[n-1].required = true
	}
}

// weigh decides which effects a heal may leave out, and which elements bind it.
func (t *trial) weigh(p *plan, optional bool) {
	var later []script.Call
	for _, e := range slices.Backward(p.effects) {
		k := kindOf(e.op)
		// What only leads to a later input, such as a menu, may well have gone.
		asked := len(later) == 0 || k >= dragging || e.blocked || t.named(e.op, later) ||
			len(e.op.Locator) == 0 && e.target != nil && has(t.step.Instruction, e.target.Name)
		if e.required = e.required && asked && !optional && (k > pointing || t.old.code.inputs() == 0); e.required {
			later = append(later, script.Call{Op: e.op})
		}
		if e.found != nil && (e.blocked || t.old.passed) {
			now := t.fingerprint(t.old.code, e.op, *e.found)
			e.target = &now
		}
		// A recovery is for code that worked the wrong element, which one that the sentence names is not.
		if t.old.passed && e.target != nil && (k != pressing || !has(t.step.Instruction, e.target.Name)) {
			e.target = nil
		}
	}
}

func awaits(c script.Call) bool { return c.Op.Class == op.Check || c.Op.Class == op.Wait }

// outcomesOf returns what the old code awaits after its last input, if it failed on that or the sentence asks for it.
func (t *trial) outcomesOf(calls []script.Call) (outcomes []script.Call) {
	if len(t.step.Captures) > 0 {
		return nil
	}
	failed, _ := t.old.failed()
	for _, c := range slices.Backward(calls) {
		if kindOf(c.Op) > pointing {
			break
		}
		if awaits(c) && (c.Op.String() == failed.Op.String() || t.named(c.Op, made(calls))) {
			outcomes = append(outcomes, c)
		}
	}
	// An event is listened for before the input that raises it.
	if failed.Op.Class == op.Wait && len(failed.Op.Locator) == 0 && len(outcomes) == 0 {
		return []script.Call{failed}
	}
	return outcomes
}
