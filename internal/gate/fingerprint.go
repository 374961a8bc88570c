package gate

// This file takes the fingerprints that a step file keeps, and reads them back.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// maxTargets bounds the fingerprints of one step.
const maxTargets = 20

// Targets returns a line for each element that the code last accepted by
// [Gate.Judge] worked or checked, such as: fill textbox 'Email' field=email in=form at=1/2.
func (g *Gate) Targets() []string { return g.targets }

// Fingerprints returns the same lines as [Gate.Targets] for code that has passed under [Gate.Guard], without judging the code.
func (g *Gate) Fingerprints(ctx context.Context, code string, run script.Result) []string {
	t := &trial{Gate: g, ctx: ctx, code: readCode(code), calls: g.traceOf(run)}
	if t.apply(t.noteTargets) != nil {
		return nil
	}
	return g.targets
}

// noteTargets records the fingerprints of accepted code: a check's elements, or an action's inputs (unconditional ones, if any).
func (t *trial) noteTargets() error {
	if t.targets = nil; t.env.Assertion {
		t.noteSubjects()
		return nil
	}
	inputs := t.calls.where(func(c *call) bool { return c.sighted && c.place != "" })
	inputs = inputs[:min(len(inputs), maxTargets)]
	for _, c := range or(inputs.where(func(c *call) bool { return t.always(t.code, t.calls, c) }), inputs...) {
		if !c.resumed {
			t.targets = append(t.targets, c.Op.Method+" "+t.fingerprint(t.code, c, c.element).String())
		} else if len(c.is) > 0 && !c.is[0].target.guessed {
			t.targets = append(t.targets, c.Op.Method+" "+c.is[0].target.String())
		}
	}
	t.targets = slices.Compact(t.targets)
	return nil
}

// noteSubjects records the elements that a check looks at. It leaves out their text, since the code itself checks that.
func (t *trial) noteSubjects() {
	note := func(kept target) {
		if line := "expect " + kept.String(); !slices.Contains(t.targets, line) {
			t.targets = append(t.targets, line)
		}
	}
	for _, c := range t.calls[:min(len(t.calls), maxTargets)].where(located) {
		if frame := t.look(c.frame()); frame != nil && len(t.termsIn(c.titles)) > 0 {
			note(t.steady(*frame))
		}
		if s := t.subjectOf(c); s != nil && !c.Local && !c.none {
			now := t.steady(*s)
			kept := target{Role: now.Role, Place: now.Place, keys: t.rowKeys(c)}
			if !s.Listed {
				kept.Field, kept.ID, kept.TestID = now.Field, now.ID, now.TestID
				if d := t.describe(c); len(d.By) > 0 {
					kept.by, kept.At, kept.Of = d.By, d.At, d.Of
				}
			}
			note(kept)
		}
	}
}

// targets returns the recorded fingerprints of frames, or of everything else.
func (b *baseline) targets(frames bool) (all []target) {
	for _, e := range b.recorded {
		if (e.target.Role == "iframe") == frames {
			all = append(all, e.target)
		}
	}
	return all
}

var (
	// numbered finds a word with a digit in it: a count, a date, an id.
	numbered = regexp.MustCompile(`[\pL\d]*\d(?:[\pL\d]|[-.,:/]\d)*`)
	// serial finds an index, an id or a hash in a field name, test id or link. It does not match address2.
	serial      = regexp.MustCompile(`(?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|[a-z\d]*\d[a-z\d]+|\b\d\b`)
	unprintable = regexp.MustCompile(`[^\pL\pM\pN\pP\pS\p{Zs}]`)
)

// steady returns the fingerprint of an element without what changes from run to run.
func (g *Gate) steady(s sighting) target {
	mask := func(text string, varying *regexp.Regexp) string {
		text = unprintable.ReplaceAllString(unquoted(g.env.Hide.WithoutTokens(g.env.Hide.Redact(text))), "")
		// Each param's value is swapped for a placeholder while numbers are masked, since the param's name may contain a digit.
		var back []string
		for i, name := range slices.Sorted(maps.Keys(g.step.Params)) {
			aside := string(rune(0xF0000 + i))
			text, back = replaceWhole(text, g.step.Params[name], aside), append(back, aside, asKey(value{Param: name}))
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
	return g.withoutCredentials(t)
}

// withoutCredentials masks whatever looks like a credential in a fingerprint. It is also applied to fingerprints read from a file,
// which a person may have written, so that both kinds can be compared.
func (g *Gate) withoutCredentials(t target) target {
	for _, text := range []*string{&t.Name, &t.Place, &t.Field, &t.TestID, &t.To} {
		*text = secret.Steady(*text, g.step.AddressingText)
	}
	return t
}

// fingerprint returns what is worth keeping about the element that c works.
func (g *Gate) fingerprint(code source, c *call, s sighting) target {
	t := g.steady(s)
	// Any value of the sentence, and any text of it that the locator has, may say which row is meant.
	keys := slices.DeleteFunc(slices.Clone(g.sentence.Values), func(v value) bool { return v.Bare })
	for _, text := range textsIn(c.Op.Locator...) {
		if has(g.step.AddressingText, text) && !slices.ContainsFunc(keys, func(v value) bool { return strings.EqualFold(v.Text, text) }) {
			keys = append(keys, value{Text: text})
		}
	}
	for _, key := range keys {
		if s.Listed && has(s.Item, key.Text) && !has(s.Name, key.Text) && (c.calls("dragTo") || !anyHas(c.args(), key.Text)) {
			t.keys = append(t.keys, asKey(key))
		}
	}
	t.Twin = t.Twin && len(t.keys) == 0 // else its row tells it from the others
	named := strings.Contains(t.Name, "{{") ||
		slices.ContainsFunc(sentence.NameWords(s.Name), func(word string) bool { return has(g.step.Instruction, word) || code.spells(word) })
	switch {
	case !s.Listed || len(t.keys) > 0:
	case !named: // "the first product" is another one tomorrow
		return target{Role: t.Role, Place: t.Place}
	case t.Twin:
		return target{Role: t.Role, Name: t.Name, Place: t.Place}
	}
	return t
}

// guess returns what the locator of c tells of its element: the role, the name, and the words of the sentence that pick its row.
func (g *Gate) guess(c *call) target {
	l := flat(c.Op.Locator)
	t := target{Role: roleOf(l).Value, guessed: true}
	for i, p := range l {
		if names := textsIn(p); len(names) > 0 {
			t.Name = names[len(names)-1]
		}
		if (p.Kind == op.Filter || p.Value == "row" || p.Is(op.Item) || p.Is(op.Shown)) && slices.ContainsFunc(l[i+1:], func(q op.Part) bool { return !narrows(q) }) {
			t.keys = append(t.keys, g.termsIn(textsIn(p))...)
		}
	}
	return t
}

// asKey returns v as a fingerprint holds it.
func asKey(v value) string {
	if v.Param != "" {
		return "{{ params." + v.Param + " }}"
	}
	return unquoted(strings.Join(strings.Fields(v.Text), " "))
}

// today replaces each {{ params.name }} in text with the param's value in this run.
func (g *Gate) today(text string) string {
	for name, v := range g.step.Params {
		text = strings.ReplaceAll(text, asKey(value{Param: name}), v)
	}
	return text
}

// unquoted lets a text stand between the quotation marks of a fingerprint.
func unquoted(text string) string { return strings.ReplaceAll(text, "'", "’") }

// String returns the fingerprint as a step file holds it:
//
//	button 'Remove' field=remove to=/cart row=Teapot in=main at=2/2 twin
func (t target) String() string {
	parts := []string{cmp.Or(t.Role, "element")}
	if t.Name != "" {
		parts = append(parts, "'"+t.Name+"'")
	}
	add := func(key string, values ...string) {
		for _, v := range values {
			if strings.ContainsFunc(v, unicode.IsSpace) {
				v = "'" + v + "'"
			}
			if v != "" {
				parts = append(parts, key+"="+v)
			}
		}
	}
	add("field", t.Field)
	add("id", t.ID)
	add("testid", t.TestID)
	add("to", t.To)
	add("row", t.keys...)
	add("by", t.by...)
	add("in", t.Place)
	if t.Of > 0 {
		add("at", fmt.Sprintf("%d/%d", t.At, t.Of))
	}
	if t.Twin {
		parts = append(parts, "twin")
	}
	return strings.Join(parts, " ")
}

var targetToken = regexp.MustCompile(`(?:(\w+)=)?(?:'([^']*)'|(\S+))`)

// parseTarget reads a line of [Gate.Targets]: a method, and a fingerprint. What it does not know, it skips.
func parseTarget(line string) (method string, t target, ok bool) {
	tokens := targetToken.FindAllStringSubmatch(line, -1)
	if len(tokens) < 2 {
		return "", t, false
	}
	t.Role = tokens[1][0]
	fields := map[string]*string{"field": &t.Field, "id": &t.ID, "testid": &t.TestID, "to": &t.To, "in": &t.Place}
	for _, token := range tokens[2:] {
		switch key, text := token[1], token[2]+token[3]; {
		case fields[key] != nil:
			*fields[key] = text
		case key == "row":
			t.keys = append(t.keys, text)
		case key == "by":
			t.by = append(t.by, text)
		case key == "at":
			_, _ = fmt.Sscanf(text, "%d/%d", &t.At, &t.Of) // a position that does not parse is none
		case token[0] == "twin":
			t.Twin = true
		case key == "" && token[2] != "":
			t.Name = text
		}
	}
	return tokens[0][0], t, true
}
