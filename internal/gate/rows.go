package gate

// This file holds a check or a capture to the row that its sentence names.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// finding is a text that a call found. With no text, it is the element that the call judged or read.
type finding struct {
	*call
	text string
}

// maxFindings bounds the calls, for each text, whose place is looked into.
const maxFindings = 50

// findings returns, for each value that the code found and each element that it judged otherwise, the calls that did so.
func (t *trial) findings() (all [][]finding) {
	calls := t.calls.where(func(c *call) bool {
		return c.place != "" && c.Err == nil && !c.none && !changesPage(c.Op) && (!c.everywhere || !c.Op.Not)
	})
	var explained trace
	for _, text := range t.sought() {
		var group []finding
		for _, c := range calls.witnesses(text) {
			group, explained = append(group, finding{c, text}), append(explained, c)
		}
		if len(group) > 0 && len(group) <= maxFindings {
			all = append(all, group)
		}
	}
	var reads []finding
	for _, c := range calls[:min(len(calls), maxFindings)] {
		switch {
		case slices.Contains(explained, c) || headers.MatchString(c.place):
		case c.Op.Class == op.Check && (c.Op.Not || len(c.states) > 0 || c.Topic == op.Amount || c.Topic == op.Order):
			all = append(all, []finding{{call: c}})
		case c.Op.Class == op.Read && len(explained) == 0:
			reads = append(reads, finding{call: c})
		}
	}
	if len(reads) > 0 {
		all = append(all, reads)
	}
	return all
}

// sought returns the values that a check expects, or that an action has captured.
func (t *trial) sought() (all []string) {
	if t.env.Assertion {
		for _, v := range t.sentence.Values {
			all = append(all, v.Text)
		}
		for _, word := range t.sentence.Words() {
			if t.calls.any(func(c *call) bool { return c.Op.Class == op.Check && c.wants(word) }) {
				all = append(all, word)
			}
		}
		return all
	}
	captured, _ := t.step.Accept(t.returned) // capturesAreRead has seen to the error
	for _, name := range t.step.Captures {
		all = append(all, strings.TrimSpace(captured[name]))
	}
	return all
}

// readsValues reports whether the step is a check or a capture.
func (t *trial) readsValues() bool { return t.env.Assertion || len(t.step.Captures) > 0 }

// staysInRow refuses code that finds its value only in other rows than the one that the sentence names.
// A first try goes by the sentence's names; a heal, which may be looking for a way to pass, by any word.
func (t *trial) staysInRow() error {
	keys := t.sentence.Names()
	if t.Heals() {
		keys = append(keys, t.sentence.Words()...)
	}
	if !t.readsValues() || !t.sentence.SpeaksOfOneThing() || len(keys) == 0 {
		return nil
	}
	keys = slices.DeleteFunc(keys, t.rulesOut)
	for _, group := range t.findings() {
		var key string
		if !slices.ContainsFunc(group, func(f finding) bool { key = t.keyOfOtherRow(f, keys, false); return key == "" }) {
			return otherRow(group[0], key)
		}
	}
	return nil
}

// rulesOut reports whether the check wants a text to be absent. Another row may well have that.
func (t *trial) rulesOut(text string) bool {
	absent := func(v value) bool { return v.Text == text && t.code.uses(v) && t.checksAbsence(v) }
	return t.calls.denies(text) || t.env.Assertion && t.sentence.Negative && slices.ContainsFunc(t.sentence.Values, absent)
}

// keyOfOtherRow returns a key that is in another row than f, or "". bound says that the keys are known to belong in f's row.
func (t *trial) keyOfOtherRow(f finding, keys []string, bound bool) string {
	others := func(all []string) []string {
		return slices.DeleteFunc(append([]string{}, all...), func(s string) bool { return has(f.text, s) })
	}
	// If a call picks its row with a ui word, all the texts that it looks for are in that row.
	picked := slices.ContainsFunc(append([]string{f.text}, keys...), f.inRowOf)
	if keys = slices.DeleteFunc(others(keys), func(key string) bool { return picked && f.wants(key) }); len(keys) == 0 {
		return ""
	}
	key, _ := t.ask(f.call, "inspectOtherRow", nil, f.text, map[string]any{"keys": keys, "terms": others(t.sentence.Terms()), "bound": bound}).(string)
	return key
}

func otherRow(f finding, key string) error {
	return refuse("the sentence is about %q, and %s looks in another row. A check and its value must be in one place: "+
		"find the row or card with ui.row(%s) or ui.item(%[3]s), and look only inside it", key, f.place, op.Quote(key))
}

// inOneRow refuses the call c if it finds in different rows the values that the old check found together.
func (t *trial) inOneRow(c *call, values []value) error {
	var keys []string
	for _, v := range values {
		keys = append(keys, v.Text)
	}
	for _, text := range keys {
		if key := t.keyOfOtherRow(finding{c, text}, keys, true); key != "" {
			return otherRow(finding{c, text}, key)
		}
	}
	return nil
}

// surroundings are the row and the table of a finding, as inspect/rows.js sees them.
type surroundings struct {
	// Holds are the terms that its row has, or the page if it is in none. Keys are those that no other row has.
	Holds, Keys []string
	// InRow says that all that the locator finds lies in that row, and InCell that it all lies in cells.
	InRow, InCell bool
	// Headers are those of its table. Column is its index among them, or -1.
	Headers []string
	Column  int
	// Marked says that the markup calls them headers. Otherwise they may be a first row of data.
	Marked bool
	// Spanned says that some cell spans rows, so that not every row has as many cells as there are headers.
	Spanned bool
	// Spot says which of the places with its text this is.
	Spot int
}

func (t *trial) surroundingsOf(f finding, terms []string) surroundings {
	around, err := op.Decode[surroundings](t.ask(f.call, "inspectSurroundings", nil, f.text, append([]string{}, terms...)))
	t.note(err)
	return around
}

// rowKeys returns the names by which the sentence picks the row that c looks into, for its fingerprint.
func (t *trial) rowKeys(c *call) (keys []string) {
	// A name that the code mentions is checked by the code itself.
	names := slices.DeleteFunc(t.sentence.Names(), func(name string) bool { return anyHas(c.mentions(), name) })
	if !t.sentence.SpeaksOfOneThing() || len(names) == 0 {
		return nil
	}
	for _, name := range t.surroundingsOf(finding{call: c}, names).Keys {
		key := value{Text: name}
		if i := slices.IndexFunc(t.sentence.Values, func(v value) bool { return v.Text == name }); i >= 0 {
			key = t.sentence.Values[i]
		}
		keys = append(keys, asKey(key))
	}
	return keys
}

// keepsItsRow refuses a healed check that no longer looks into the row in its fingerprint, which may have gone.
func (t *trial) keepsItsRow() error {
	findings := slices.Concat(t.findings()...)
	for _, recorded := range t.old.targets(false) {
		for _, key := range recorded.keys {
			key = t.today(key)
			spellings := []string{key, strings.ReplaceAll(key, "’", "'")}
			holds := func(f finding) bool { return len(t.surroundingsOf(f, spellings).Holds) > 0 }
			if len(findings) > 0 && !slices.ContainsFunc(findings, holds) {
				return otherRow(findings[0], key)
			}
		}
	}
	return nil
}
