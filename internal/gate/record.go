package gate

// This file takes the fingerprints that a step file keeps.

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
)

// maxTargets bounds the fingerprints of one step.
const maxTargets = 20

// Targets returns a line for each element that the code last accepted by
// [Gate.Judge] worked or checked, such as: fill textbox 'Email' field=email in=form at=1/2.
func (g *Gate) Targets() []string { return g.targets }

// noteTargets keeps the fingerprints of an action that has passed every rule.
func (t *trial) noteTargets() error {
	var sure, all []string
	for _, in := range t.inputs() {
		if len(in.op.Locator) == 0 || len(all) == maxTargets {
			continue
		}
		line := in.op.Method + " " + t.fingerprint(t.code, in.op, in.seen).String()
		if all = append(all, line); t.always(t.code, t.calls, in.op) {
			sure = append(sure, line)
		}
	}
	if t.targets = slices.Compact(sure); len(sure) == 0 {
		t.targets = slices.Compact(all)
	}
	return nil
}

// noteSubjects does the same for an assertion. What an element says is for the code to expect, so that is left out.
func (t *trial) noteSubjects() error {
	t.targets = nil
	for i, c := range t.calls[:min(len(t.calls), maxTargets)] {
		if c.Local || !located(c.Op) || wantsNone(t.calls, i) {
			continue
		}
		if s, found := t.firstOf(c.Op); found {
			now := t.steady(s)
			kept := target{Role: now.Role, Place: now.Place}
			if !s.Listed {
				kept.Field, kept.ID, kept.TestID = now.Field, now.ID, now.TestID
			}
			if line := "expect " + kept.String(); !slices.Contains(t.targets, line) {
				t.targets = append(t.targets, line)
			}
		}
	}
	return nil
}

var (
	// numbered finds a word with a digit in it: a count, a date, an id.
	numbered = regexp.MustCompile(`[\pL\d]*\d(?:[\pL\d]|[-.,:/]\d)*`)
	// serial finds, in a name for machines, an index, an id or a hash. It spares address2.
	serial = regexp.MustCompile(`(?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|[a-z\d]*\d[a-z\d]+|\b\d\b`)
)

// steady returns the fingerprint of an element without what changes from run to run.
func (g *Gate) steady(s sighting) target {
	mask := func(text string, varying *regexp.Regexp) string {
		text = strings.Map(func(r rune) rune {
			switch {
			case r == '\'':
				return '’'
			case !unicode.IsGraphic(r):
				return -1
			}
			return r
		}, g.env.Hide.Redact(text))
		// A param is set aside while numbers are masked, since its name may have one.
		names := slices.Sorted(maps.Keys(g.step.Params))
		var back []string
		for i, name := range names {
			aside := string(rune(0xF0000 + i))
			text = replaceSpans(text, spans(text, g.step.Params[name]), func(string) string { return aside })
			back = append(back, aside, "{{ params."+name+" }}")
		}
		return strings.NewReplacer(back...).Replace(varying.ReplaceAllStringFunc(text, func(word string) string {
			if has(g.step.AddressingText, word) {
				return word
			}
			return "*"
		}))
	}
	t := s.target
	t.Name, t.Place = mask(t.Name, numbered), mask(t.Place, numbered)
	t.Field, t.TestID, t.To = mask(t.Field, serial), mask(t.TestID, serial), mask(t.To, serial)
	return t
}

// fingerprint returns what is worth keeping about the element that o worked.
func (g *Gate) fingerprint(code source, o op.Op, s sighting) target {
	t := g.steady(s)
	for _, key := range g.keysOf(o) {
		if s.Listed && has(s.Item, key.Text) && !has(s.Name, key.Text) && !anyHas(texts(o.Args), key.Text) {
			t.keys = append(t.keys, asKey(key))
		}
	}
	t.Twin = t.Twin && len(t.keys) == 0 // else its row tells it from the others
	named := slices.ContainsFunc(wordsOf(s.Name), func(word string) bool {
		return has(g.step.Instruction, word) || len(code.written(word)) > 0
	}) || strings.Contains(t.Name, "{{")
	if s.Listed && len(t.keys) == 0 && (!named || t.Twin) {
		// "The first product" is another one tomorrow.
		t = target{Role: t.Role, Name: t.Name, Place: t.Place}
		if !named {
			t.Name = ""
		}
	}
	return t
}

// keysOf returns what may say, in the sentence, which row o is meant for.
func (g *Gate) keysOf(o op.Op) []value {
	keys := slices.DeleteFunc(slices.Clone(g.sentence.Values), func(v value) bool { return v.Bare })
	for _, m := range locatorMentions(o.Locator, false) {
		known := slices.ContainsFunc(keys, func(v value) bool { return strings.EqualFold(v.Text, m.text) })
		if !known && !m.absent && has(g.step.AddressingText, m.text) {
			keys = append(keys, value{Text: m.text})
		}
	}
	return keys
}

// asKey returns v as a fingerprint holds it.
func asKey(v value) string {
	if v.Param != "" {
		return "{{ params." + v.Param + " }}"
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(v.Text), " "), "'", "’")
}
