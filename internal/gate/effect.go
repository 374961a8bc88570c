package gate

// This file says what an old action demands of its heal, and when two inputs have the same effect.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// effect is one input of the old code, with what is known of its element. It has nothing to do with package effect.
type effect struct {
	*call
	target target
	// found is the element that the old locator finds today, if it does.
	found *sighting
	// required is false for a conditional input, and for one that only leads to another and is not in the sentence.
	required bool
	// done says that the failed code has already made this input. blocked says that its element was there but did not take it.
	done, blocked bool
	// repeats marks an input in a loop, or one that the rehearsal did not reach.
	repeats bool
}

func (e *effect) String() string {
	if e.place == "" && !e.target.guessed {
		return e.Op.Method + " on " + e.target.String()
	}
	return e.text
}

// once reports whether repeating the input would do something more, as a second click does, and it is not in a loop.
func (e *effect) once() bool            { return !e.repeats && e.Does < op.Dragging }
func (e *effect) finds(s sighting) bool { return e.found != nil && e.found.Key == s.Key }

func (b *baseline) any(f func(*effect) bool) bool { return slices.ContainsFunc(b.effects, f) }

// effects returns the demands of the old action.
func (t *trial) effects() (all []demand) {
	for _, old := range t.old.outcomes {
		all = append(append(all, t.outcome(old)), t.sameFrame(old)...)
	}
	if t.Heals() && len(t.step.Captures) > 0 {
		all = append(all, demand{meets: func(c *call) error {
			if len(c.seen()) == 0 || c.place == "" || c.calls("count") {
				return errUnrelated
			}
			return t.underItsCaption(c)
		}})
	}
	for _, e := range t.old.effects {
		if e.required {
			all = append(all, t.effect(e))
		}
	}
	if t.old.code.count(op.Navigating.Like) > 0 {
		all = append(all, demand{meets: func(c *call) error { return related(c.sent()) }, unmet: refuse("the old code navigated, and the heal does nothing")})
	}
	if t.old.code.Methods["setFiles"] > 0 { // no rehearsal opens a file chooser
		uploads := func(c *call) error { return related(c.calls("filechooser.setFiles", "setInputFiles")) }
		all = append(all, demand{meets: uploads, unmet: refuse("the old code chose files, and a heal must too")})
	}
	return all
}

// effect demands an input that has the effect e. The input must be unconditional, unless the sentence has a condition or the input
// has been made already, in which case the code may notice that and skip it.
func (t *trial) effect(e *effect) demand {
	has := func(c *call) bool { return c.standsFor(e) }
	done := e.done || !e.target.guessed && len(t.worked.where(has)) > len(t.calls.where(has))
	// Of several inputs into one field, the one with the old value counts.
	exact := e.sets() && t.calls.where(has).any(e.sameArgs)
	d := demand{does: e.Does, meets: func(c *call) error {
		return related(has(c) && (!exact || e.sameArgs(c)) && (done || t.sentence.HasCondition() || t.always(t.code, t.calls, c)))
	}}
	if t.old.origin == passedCode && !e.target.guessed {
		d.unmet = refuse("the old code worked %s, which the sentence names, and other controls may not take its place", e.target)
	} else if !done || !t.skipsInput() {
		d.unmet = refuse("nothing in the heal stands for %s; an input may not be dropped, change its turn or become optional", e)
	}
	return d
}

// outcome demands that the heal still waits, and for the same terms of the sentence as old did. Terms in a label do not count.
func (t *trial) outcome(old *call) demand {
	labels := textsIn(slices.DeleteFunc(slices.Clone(old.Op.Locator), func(p op.Part) bool { return p.Kind != op.ByLabel })...)
	lost := slices.ContainsFunc(t.sentence.Terms(), func(term string) bool {
		return !anyHas(labels, term) && (old.wants(term) && !t.calls.wants(term) || old.denies(term) && !t.calls.denies(term))
	})
	return demand{
		meets: func(c *call) error {
			return related(!lost && c.awaits() && c.Err == nil && (!c.calls("waitForLoadState") || old.calls("waitForLoadState")))
		},
		unmet: refuse("the old code waited for %s, and a heal must still wait for that outcome", old.Op),
	}
}

// stillEnters refuses a heal that enters, opens or picks something other than the sentence says.
func (t *trial) stillEnters(text string) error {
	in := func(all []string) bool { // whole, or over two fields: "Ada" and "Lovelace"
		return anyHas(all, text) || len(text) > 3 && slices.ContainsFunc(all, spelling(text).MatchString) ||
			!slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !slices.Contains(all, word) })
	}
	now := t.calls.entered()
	for _, c := range t.calls.where(func(c *call) bool { return c.element.Listed || c.element.Layer != "" }) {
		now = append(now, c.element.Item)
	}
	// A read may choose the element for an input. A check beside the input does not.
	reads := t.calls.where(func(c *call) bool { return c.Op.Class == op.Read })
	if in(now) || reads.wants(text) || t.code.spells(text) && (in(t.halfRun.entered()) || len(reads.witnesses(text)) > 0) {
		return nil
	}
	return refuse("the old code used %s from the sentence, and a heal must too", op.Quote(text))
}

// hasEffect reports whether the input c, after those before it, has the effect e or a part of it.
func (g *Gate) hasEffect(c *call, e *effect, before trace) bool {
	s, on := c.element, g.isTarget(e, c.element)
	switch {
	case e.place != "" && c.Does == e.Does && !e.sameWord(c):
		return false
	case e.place == "" && !e.target.guessed && c.calls(e.Op.Method): // only its fingerprint is known
		return on
	case e.blocked || e.Does == op.Pointing || e.Does == op.Dragging:
		return on && c.Does == e.Does
	case e.Does == op.Keying && c.Does == op.Keying:
		return e.sameArgs(c) && (on || e.place == "") || len(e.Op.Args) == 0 && on
	case e.Does == op.Keying:
		return c.Does == op.Pressing && s.Control && !s.Entry && replacesKey(s, e)
	case e.Does == op.Pressing && c.Does == op.Keying:
		if s.Entry && c.presses(enter) {
			return g.enterClicks(s, e, before)
		}
		return on && (!s.Entry || s.isBox()) && c.presses(activating)
	case e.Does == op.Pressing && c.Does == op.Pressing:
		return on && (e.place == "" && e.repeats || e.gesture() == c.gesture())
	case e.Does == op.Pressing:
		return on && c.Does >= op.Choosing || c.Does == op.Choosing && anyHas(c.args(), e.target.Name)
	case c.Does == op.Pointing || c.Does == op.Dragging && s.Role != "slider":
		return false
	case e.Does == op.Ticking && c.Does == op.Ticking:
		return on && c.ticks() == e.ticks()
	case e.Does == op.Ticking:
		undoes := s.Checked == e.ticks() && s.Role != "radio" // a click turns a box over
		return on && !undoes && c.Does != op.Entering && (!e.target.guessed || s.isBox())
	}
	return g.setsValue(c, e, on)
}

// sameWord reports whether two inputs agree in what only a ui word's arguments say, such as the chip to remove or the date.
func (c *call) sameWord(other *call) bool {
	said := func(c *call) string {
		args := slices.DeleteFunc(slices.Clone(c.word.Args), func(arg any) bool { _, place := arg.(op.Locator); return place || arg == true })
		return op.Source(args)
	}
	switch a, b := c.word.Method, other.word.Method; {
	case a != b:
		return a != "ui.remove" && b != "ui.remove" // it works a part of its element
	case c.Does == op.Pressing, a == "ui.setDate":
		return said(c) == said(other)
	}
	return true
}

// setsValue reports whether c enters the value of e: typed, picked from a list, or spread over several fields.
func (g *Gate) setsValue(c *call, e *effect, on bool) bool {
	s, old, values := c.element, e.target, e.args()
	if len(e.Op.Args) > 0 && len(c.Op.Args) > 0 && c.sets() && !e.sameArgs(c) && g.old.any(func(o *effect) bool { return o.sameArgs(c) }) {
		return false // it is the value of another field
	}
	picked := c.Does != op.Entering && slices.ContainsFunc(values, func(v string) bool { return has(s.Name, v) }) &&
		(s.Field == "" || strings.HasPrefix(s.Field, old.Field) || has(s.Place, old.Name))
	part := c.sets() && slices.ContainsFunc(c.args(), func(text string) bool { return anyHas(values, text) && !slices.Contains(values, text) }) &&
		(old.guessed || sentence.NamesOverlap(old.Name, s.Name+" "+s.Place))
	opens := e.Does == op.Choosing && (!old.guessed || s.Role == "combobox")
	return picked || part || on && !c.presses(enter) && (c.Does != op.Pressing || opens)
}

// isTarget reports whether s may be the element of e. With no fingerprint, what the old locators find today counts first.
func (g *Gate) isTarget(e *effect, s sighting) bool {
	if e.target.guessed && g.old.any(func(o *effect) bool { return o.finds(s) }) && (e.finds(s) || s.Role != "combobox") {
		return e.finds(s)
	}
	return g.recognises(e.target, s)
}

// replacesKey reports whether a click on button does what the key of e did.
func replacesKey(button sighting, e *effect) bool {
	switch field, forward := e.found, !sentence.Reverses("", button.Name); {
	case e.presses(quietKey):
		return true
	case field == nil:
		return forward
	case field.Submit != nil:
		return field.Submit.Key == button.Key
	default:
		return e.finds(button) || forward && samePlace(field.Place, button.Place)
	}
}

// enterClicks reports whether Enter in a field does what the click of e did.
func (g *Gate) enterClicks(field sighting, e *effect, before trace) bool {
	if field.Submit != nil {
		return g.isTarget(e, *field.Submit)
	}
	// The button has gone. That is harmless for a field which submits itself, as a search box does.
	own := before.any(func(b *call) bool { return b.element.Key == field.Key && b.Does == op.Entering }) ||
		g.old.any(func(o *effect) bool { return o.done && o.finds(field) })
	alike := slices.ContainsFunc(sentence.NameWords(field.Name+" "+strings.TrimSuffix(field.Role, "box")), func(word string) bool { return len(word) > 2 && has(e.target.Name, word) })
	unnamed := !g.named(e.call, nil) && (e.target.guessed || samePlace(e.target.Place, field.Place))
	return e.target.Role != "link" && (own || field.Filled && (alike || unnamed))
}

var (
	enter      = regexp.MustCompile(`Enter$`)
	activating = regexp.MustCompile(`Enter$|^(Space| )$`)
	// quietKey finds the keys that close a popup, move the focus or scroll.
	quietKey = regexp.MustCompile(`^(Escape|(Shift\+)?Tab|Page(Up|Down)|Home|End|(Control|Meta|ControlOrMeta)\+[aA])$`)
)

func (c *call) presses(key *regexp.Regexp) bool {
	return c.Does == op.Keying && slices.ContainsFunc(c.args(), key.MatchString)
}

// gesture tells a click from a double click, a right click and a click with a key held.
func (c *call) gesture() string {
	button := c.Op.Options["button"]
	if button == "left" {
		button = nil
	}
	return c.method() + op.Source([]any{button, c.Op.Options["clickCount"], c.Op.Options["modifiers"]})
}

func (c *call) ticks() bool { return !c.calls("uncheck") && !slices.Contains(c.Op.Args, any(false)) }
