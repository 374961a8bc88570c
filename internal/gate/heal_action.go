package gate

// This file compares a healed action with the old one: the same effects, in
// order, on the same elements, and the same outcome.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// standsFor reports whether an input has the effect e, or a part of it.
func (g *Gate) standsFor(in input, e *effect, before []input) bool {
	was, is, s := kindOf(e.op), kindOf(in.op), in.seen
	on := g.isTarget(e, s)
	switch {
	case len(e.op.Locator) == 0 && e.target != nil && e.op.Method == in.op.Method: // only its fingerprint is known
		return on
	case e.blocked || was == pointing || was == dragging:
		return on && is == was
	case was == keying && is == keying:
		return op.Source(e.op.Args) == op.Source(in.op.Args) && (on || len(e.op.Locator) == 0) || len(e.op.Args) == 0 && on
	case was == keying: // a button in place of a key
		quiet := quietKey.MatchString(op.Source(e.op.Args))
		return is == pressing && s.Control && !s.Entry && (quiet || e.found == nil && !differ(opposites, "", s.Name) || e.found != nil && g.isSubmit(*e.found, s))
	case was == pressing && is == keying:
		return on && !s.Entry && activates(in.op) || on && isBox(s) && !submits(in.op) || s.Entry && submits(in.op) && g.enterPresses(e, s, before)
	case was == pressing && is == pressing:
		return on && (len(e.op.Locator) == 0 && e.repeats || gesture(e.op) == gesture(in.op))
	case was == pressing:
		return on && (is == ticking || is == choosing) || is == choosing && anyHas(texts(in.op.Args), e.name())
	case is == pointing || is == dragging && s.Role != "slider":
		return false
	case was == ticking:
		return on && (is == ticking && tick(in.op) == tick(e.op) || is != ticking && is != entering && (e.target != nil || isBox(s)))
	}
	enters := func(o *effect) bool { return len(in.op.Args) > 0 && op.Source(o.op.Args) == op.Source(in.op.Args) }
	if len(e.op.Args) > 0 && is >= entering && !enters(e) && slices.ContainsFunc(g.plan.effects, enters) {
		return false // it is the value of another field
	}
	// A value may now be typed, picked from a list, or spread over several fields.
	values := texts(e.op.Args)
	picked := is != entering && slices.ContainsFunc(values, func(v string) bool { return has(s.Name, v) }) &&
		(e.target == nil || s.Field == "" || e.target.Field == "" || strings.HasPrefix(s.Field, e.target.Field) || has(s.Place, e.target.Name))
	part := is >= entering && slices.ContainsFunc(texts(in.op.Args), func(text string) bool { return anyHas(values, text) && !slices.Contains(values, text) }) &&
		(e.target == nil || overlap(wordsOf(e.target.Name), wordsOf(s.Name+" "+s.Place)))
	return picked || part || on && !submits(in.op) && (is != pressing || was == choosing && (e.target != nil || s.Role == "combobox"))
}

// isTarget reports whether s may be the element of e.
func (g *Gate) isTarget(e *effect, s sighting) bool {
	if e.target != nil {
		return g.recognises(*e.target, s)
	}
	if e.found != nil && e.found.Key == s.Key {
		return true
	}
	// With no fingerprint, the old locator says what little is known.
	taken := s.Role != "combobox" && slices.ContainsFunc(g.plan.effects, func(o *effect) bool { return o.found != nil && o.found.Key == s.Key })
	role, _ := roleOf(e.op.Locator)
	name := e.name()
	reversed := slices.ContainsFunc(opposites, func(sense *regexp.Regexp) bool {
		return name != "" && sense.MatchString(s.Name) && !sense.MatchString(name+" "+g.step.Instruction)
	})
	intoField := s.Entry && !isBox(s) && s.Role != "combobox" && (role.Value == "button" || role.Value == "link") && !overlap(wordsOf(name), wordsOf(s.Name))
	return !taken && !intoField && (!reversed || s.Entry) && (s.Control || !isControl(role.Value)) && (!s.Listed || g.inRow(g.rowOf(e.op), s))
}

// rowOf returns the words and values of the sentence by which o chooses the row of its control.
func (g *Gate) rowOf(o op.Op) (keys []string) {
	for i, p := range o.Locator {
		inside := slices.ContainsFunc(o.Locator[i+1:], func(q op.Part) bool { return q.Kind != op.Filter && q.Kind != op.Nth })
		for _, term := range g.sentence.Terms() {
			if inside && (p.Kind == op.Filter || p.Value == "row") && looksFor([]script.Call{{Op: op.Op{Locator: o.Locator[i : i+1]}}}, term, false) {
				keys = append(keys, asKey(value{Text: term}))
			}
		}
	}
	return keys
}

// enterPresses reports whether Enter in a field does what a click on the button of e did.
func (g *Gate) enterPresses(e *effect, field sighting, before []input) bool {
	if field.Submit != nil {
		return g.isTarget(e, *field.Submit)
	}
	// The button has gone. That is harmless for a field which submits itself, as a search box does.
	role, _ := roleOf(e.op.Locator)
	if e.target != nil {
		role.Value = e.target.Role
	}
	own := slices.ContainsFunc(before, func(b input) bool { return b.seen.Key == field.Key && kindOf(b.op) == entering }) ||
		slices.ContainsFunc(g.plan.effects, func(o *effect) bool { return o.done && o.found != nil && o.found.Key == field.Key })
	alike := slices.ContainsFunc(wordsOf(field.Name+" "+strings.TrimSuffix(field.Role, "box")), func(word string) bool { return len(word) > 2 && has(e.name(), word) })
	unnamed := !g.named(e.op, nil) && (e.target == nil || samePlace(e.target.Place, field.Place))
	return role.Value != "link" && (own || field.Filled && (alike || unnamed))
}

// isSubmit reports whether a click on button does what Enter in field did.
func (g *Gate) isSubmit(field, button sighting) bool {
	if field.Submit != nil {
		return field.Submit.Key == button.Key
	}
	return field.Key == button.Key || samePlace(field.Place, button.Place) && !differ(opposites, "", button.Name)
}

func submits(o op.Op) bool {
	return kindOf(o) == keying && strings.HasSuffix(op.Source(o.Args), "Enter']")
}

func activates(o op.Op) bool {
	return submits(o) || slices.Contains([]string{"['Space']", "[' ']"}, op.Source(o.Args))
}

func isBox(s sighting) bool { return s.Role == "checkbox" || s.Role == "switch" || s.Role == "radio" }

// gesture tells a click from a double click, a right click and a click with a key held.
func gesture(o op.Op) string {
	button := o.Options["button"]
	if button == "left" {
		button = nil
	}
	return method(o) + op.Source([]any{button, o.Options["clickCount"], o.Options["modifiers"]})
}

func tick(o op.Op) bool {
	return o.Method == "check" || o.Method == "setChecked" && !slices.Contains(o.Args, any(false))
}

// inputs returns the inputs of the run on trial, as [Gate.Guard] saw them.
func (t *trial) inputs() []input {
	t.mu.Lock()
	defer t.mu.Unlock()
	var all []input
	at := len(t.worked)
	for _, c := range slices.Backward(made(t.calls)) {
		for i, in := range slices.Backward(t.worked[:at]) {
			if in.op.String() == c.Op.String() {
				all, at = append(all, in), i
				break
			}
		}
	}
	slices.Reverse(all)
	return all
}

func (t *trial) stillActs() error {
	if t.plan == nil {
		return nil
	}
	inputs := t.inputs()
	err := t.sameEffects(inputs)
	for _, rule := range []func([]input) error{t.sameValues, t.sameOutcome} {
		if err == nil && t.old != nil {
			err = rule(inputs)
		}
	}
	return err
}

// sameEffects pairs each effect that is required with an input that always
// happens, from the last to the first. What is left over has to be of help.
func (t *trial) sameEffects(inputs []input) error {
	if t.old != nil && slices.ContainsFunc(navigations, func(m string) bool { return t.old.code.Methods[m] > 0 }) && len(Sent(t.calls)) == 0 {
		return refuse("the old code navigated, and the heal does nothing")
	}
	earlier := t.worked[:len(t.worked)-len(inputs)] // what other candidates have sent
	paired := make([]bool, len(inputs))
	// Fields may be filled in any order, but nothing moves past a click or a key.
	beforePress, beforeAll := len(inputs), len(inputs)
	for _, e := range slices.Backward(t.plan.effects) {
		if !e.required {
			continue
		}
		sets, done := kindOf(e.op) >= entering, e.done || e.target != nil && slices.ContainsFunc(earlier, func(in input) bool { return slices.Contains(in.is, e) })
		i := beforeAll - 1
		if sets {
			i = beforePress - 1
		}
		// One input that sets a value may stand for several clicks.
		if !sets && beforeAll < len(inputs) && kindOf(inputs[beforeAll].op) >= entering {
			i++
		}
		// Of several inputs into one field, the one with the old value counts.
		same := slices.IndexFunc(inputs[:i+1], func(in input) bool { return slices.Contains(in.is, e) && op.Source(in.op.Args) == op.Source(e.op.Args) })
		if sets && same >= 0 && !paired[same] {
			i = same
		}
		for i >= 0 && (!slices.Contains(inputs[i].is, e) || !done && !t.always(t.code, t.calls, inputs[i].op)) {
			i--
		}
		switch {
		case i >= 0 && kindOf(e.op) == entering && overwrites(inputs, paired, i):
			return refuse("the heal overwrites what it has entered in place of %s", e)
		case i >= 0:
			paired[i], beforeAll = true, min(beforeAll, i)
			if !sets {
				beforePress = i
			}
		case t.old != nil && t.old.passed && e.target != nil:
			return refuse("the old code worked %s, which the sentence names, and other controls may not take its place", e.target)
		case !done || !t.skipsInput():
			return refuse("nothing in the heal stands for %s; an input may not be dropped, change its turn or become optional", e)
		}
	}
	spare := slices.DeleteFunc(slices.Clone(t.plan.effects), func(e *effect) bool { return e.required && !e.repeats && kindOf(e.op) < dragging })
	for i, in := range inputs {
		cleared := slices.ContainsFunc(t.calls, func(c script.Call) bool { return c.Err == nil && slices.Contains(in.clears, c.Op.String()) })
		if paired[i] || in.helps || cleared || in.early && i < len(inputs)-1 {
			continue
		}
		at := slices.IndexFunc(spare, func(e *effect) bool { return slices.Contains(in.is, e) })
		if at < 0 {
			return refuse("the heal adds %s, which the old code did not do and which brings nothing into reach", in.op)
		}
		if !spare[at].repeats && kindOf(spare[at].op) < dragging {
			spare = slices.Delete(spare, at, at+1)
		}
	}
	return nil
}

// overwrites reports whether the next input into the field of inputs[i] replaces its text, and is not the old code's.
func overwrites(inputs []input, paired []bool, i int) bool {
	next := i + 1 + slices.IndexFunc(inputs[i+1:], func(in input) bool { return in.seen.Key == inputs[i].seen.Key && kindOf(in.op) > pressing })
	return next > i && !paired[next] && (inputs[next].op.Method == "fill" || inputs[next].op.Method == "clear")
}

// sameValues refuses a heal that enters, opens or picks something other than the sentence says.
func (t *trial) sameValues(inputs []input) error {
	var used []string
	for _, l := range t.old.code.Literals {
		given := kinds[l.Of] == entering || kinds[l.Of] == choosing || l.Of == "goto" || l.Of == "label"
		if given && l.Kind != script.RegexpLiteral && has(t.sentence.Text, l.Text) {
			used = append(used, l.Text)
		}
	}
	now := entered(t.calls)
	for _, in := range inputs {
		if in.seen.Listed || in.seen.Layer != "" {
			now = append(now, in.seen.Item)
		}
	}
	for _, e := range t.plan.effects {
		if e.target == nil || len(e.target.keys) == 0 {
			used = append(used, t.rowOf(e.op)...)
		}
		if len(e.op.Args) > 0 && e.op.Method == "dragTo" {
			to, _ := e.op.Args[0].(op.Locator)
			used = append(used, slices.DeleteFunc(t.sentence.Terms(), func(term string) bool { return !looksFor([]script.Call{{Op: op.Op{Locator: to}}}, term, false) })...)
		}
	}
	// A read may choose the element for an input. A check beside the input does not.
	reads := slices.DeleteFunc(slices.Clone(t.calls), func(c script.Call) bool { return c.Op.Class != op.Read })
	for _, text := range used {
		in := func(all []string) bool { // whole, or over two fields: "Ada" and "Lovelace"
			return anyHas(all, text) || len(text) > 3 && slices.ContainsFunc(all, spelling(text).MatchString) ||
				!slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !slices.Contains(all, word) })
		}
		written := len(t.code.written(text)) > 0
		if !in(now) && !looksFor(reads, text, false) && (!written || !in(entered(t.halfRun)) && len(witnesses(reads, text)) == 0) {
			return refuse("the old code used %s from the sentence, and a heal must too", op.Quote(text))
		}
	}
	return nil
}

// sameOutcome refuses a heal that stops waiting for what never came, or gets it by sending the same input again.
func (t *trial) sameOutcome(inputs []input) error {
	for _, old := range t.plan.outcomes {
		kept := slices.ContainsFunc(t.calls, func(c script.Call) bool {
			return awaits(c) && c.Err == nil && (c.Op.Method != "waitForLoadState" || old.Op.Method == c.Op.Method)
		})
		for _, text := range t.sentence.Terms() {
			label := slices.ContainsFunc(old.Op.Locator, func(p op.Part) bool { return p.Kind == op.ByLabel && has(p.Text.Text, text) })
			for _, absent := range []bool{false, true} {
				kept = kept && (label || !looksFor([]script.Call{old}, text, absent) || looksFor(t.calls, text, absent))
			}
		}
		if !kept {
			return refuse("the old code waited for %s, and a heal must still wait for that outcome", old.Op)
		}
	}
	failed, _ := t.old.failed()
	again := func(in input) bool {
		return slices.ContainsFunc(in.is, func(e *effect) bool {
			return e.done && e.found != nil && e.found.Key == in.seen.Key && (kindOf(e.op) < entering || e.op.Method == in.op.Method)
		})
	}
	pressed := slices.ContainsFunc(inputs, func(in input) bool { return again(in) && kindOf(in.op) < entering })
	novel := slices.ContainsFunc(inputs, func(in input) bool {
		return !again(in) && (kindOf(in.op) >= entering || kindOf(in.op) == pressing && in.seen.Layer != "")
	})
	unfinished := slices.ContainsFunc(t.plan.effects, func(e *effect) bool { return e.required && !e.done })
	if !awaits(failed) || len(failed.Op.Locator) == 0 || !pressed || novel || unfinished {
		return nil
	}
	failed.Op.Timeout = 0
	_, err := op.Do(t.ctx, t.page.Driver(), failed.Op)
	if err == nil {
		return refuse("%s holds only after the same input has been sent a second time; clicking twice mends no product", failed.Op)
	}
	if causeOf(err) == "" {
		t.note(err)
	}
	return nil
}

// stillReads holds a healed capture to what its sentence is about.
func (t *trial) stillReads() error {
	if t.old == nil || len(t.step.Captures) == 0 {
		return nil
	}
	var nearest error
	for _, c := range t.calls {
		if len(seen(c)) > 0 && len(c.Op.Locator) > 0 && c.Op.Method != "count" {
			if nearest = t.underItsCaption(c); nearest == nil {
				break
			}
		}
	}
	return nearest
}
