package gate

// This file holds a check to the limits and the order that its sentence and its old code have,
// whether it writes them with toMeasure and toBeSorted or works them out itself.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// relations are the options of toMeasure. Mirrored positions are opposites: not lessThan is atLeast, and not atMost is moreThan.
var relations = []string{"lessThan", "atMost", "exactly", "moreThan", "atLeast"}

var comparisons = map[string]string{
	"toBeLessThan": "lessThan", "toBeLessThanOrEqual": "atMost", "toBeGreaterThan": "moreThan", "toBeGreaterThanOrEqual": "atLeast",
}

// limit is one bound of a comparison, such as lessThan and "10 KB".
type limit struct{ relation, text string }

func (l limit) number() string {
	return numberSpelling.ReplaceAllStringFunc(strings.Join(numberSpelling.FindAllString(l.text, -1), " "), func(n string) string { return op.Source(parseNumber(n)) })
}

func (l limit) unit() string {
	return strings.ToLower(strings.Join(letters.FindAllString(l.text, -1), ""))
}

func (c *call) limits() (all []limit) {
	add := func(relation string, bound any) {
		if i := slices.Index(relations, relation); c.Op.Not && relation != "exactly" {
			relation = relations[len(relations)-1-i]
		}
		all = append(all, limit{relation, strings.Join(texts([]any{bound, c.Op.Options["unit"]}), " ")})
	}
	if relation := comparisons[c.Op.Method]; relation != "" {
		add(relation, c.Op.Args[0])
	}
	for _, relation := range relations {
		if bound, given := c.Op.Options[relation]; given && c.Topic == op.Amount {
			add(relation, bound)
		}
	}
	return all
}

// amountsAgree refuses a check that is within the sentence's limit only because it drops a sign or a unit: ($50.00), 2 MB.
func (t *trial) amountsAgree() error {
	reads := t.calls.where(func(c *call) bool { return c.Topic == op.Amount || c.Topic == op.Text && len(c.seen()) > 0 })
	if len(t.sentence.Values) != 1 || t.sentence.Values[0].Relation == sentence.NoLimit || len(reads) != 1 {
		return nil
	}
	v, read := t.sentence.Values[0], reads[0]
	compared := func(c *call) bool {
		n, ok := c.Value.(float64)
		return c.Local && ok && anyHas(digitsOf(read.seen()), digitsOf(texts(n))[0])
	}
	if read.Topic != op.Amount && (len(read.seen()) > 1 || !t.calls.any(compared) && t.calls.any(func(c *call) bool { return len(c.limits()) > 0 })) {
		return nil // it works something else out, such as a length
	}
	relation := map[sentence.Relation]string{sentence.Below: "atMost", sentence.Above: "atLeast"}[v.Relation]
	for _, bound := range []string{v.Text + " " + t.sentence.WordAfter(v), v.Text} {
		failed := t.verdict(read, op.Op{Method: "toMeasure", Options: map[string]any{relation: bound}})
		if failed == nil {
			return nil
		}
		if failed.Cause == op.Mismatch && !failed.Unsure {
			return refuse("a person reads %s, which is not %s; the check drops its sign or its unit. Write toMeasure with the limit as the sentence has it", failed.Received, failed.Expected)
		}
	}
	return nil
}

// digitsOf reduces each text to a 1 followed by its digits, without outer zeros, since code may read 1.20 as 1.2 or as 120.
func digitsOf(all []string) (digits []string) {
	for _, text := range all {
		digits = append(digits, "1"+strings.Trim(strings.Join(digitRun.FindAllString(text, -1), ""), "0"))
	}
	return digits
}

// sameLimits refuses a heal that turns "below 100" into "at most 100", or drops a limit or its unit.
func (t *trial) sameLimits() error {
	olds := t.old.calls
	if t.calls.any(func(c *call) bool { return len(c.limits()) > 0 }) { // a read that fails keeps the old code from its comparison
		run, _ := t.oldGiven(t.answers())
		olds = slices.Concat(olds, run)
	}
	for _, old := range olds {
		for _, was := range old.limits() {
			var now []limit
			for _, c := range t.calls {
				now = append(now, slices.DeleteFunc(c.limits(), func(l limit) bool { return l.number() != was.number() })...)
			}
			kept := slices.ContainsFunc(now, func(l limit) bool { return l.relation == was.relation && (was.unit() == "" || l.unit() == was.unit()) })
			// Code may compare without a matcher. An earlier rule has proved that it depends on the sentence's number.
			computed := len(now) == 0 && was.unit() == "" && slices.ContainsFunc(t.old.values, func(v value) bool { return has(was.text, v.Text) })
			// "count > 0" only shows that the page has loaded, and the heal may show that in another way.
			replaced := len(now) == 0 && old.Local && (len(t.old.values) > 0 || !t.calls.any(func(c *call) bool { return c.Topic == op.Amount }))
			if !kept && !computed && !replaced {
				return refuse("the old check expected %s: %s, and a heal may change how things are found but not what is expected; write that limit with toMeasure", was.relation, op.Quote(was.text))
			}
		}
	}
	return nil
}

func sorts(c *call) bool { return c.Topic == op.Order }

// inOrder refuses toBeSorted with another direction than the sentence has, or with none.
func (t *trial) inOrder() error {
	direction := t.sentence.Direction()
	if sorted := t.calls.where(sorts); direction != "" && len(sorted) > 0 && !sorted.any(func(c *call) bool { return slices.Contains(c.Op.Args, any(direction)) }) {
		return refuse("the sentence says which way the values are sorted; write toBeSorted('%s')", direction)
	}
	return nil
}

// sameOrder refuses a heal that expects another order than the old check did, or none.
func (t *trial) sameOrder() error {
	for _, old := range t.old.calls.where(sorts) {
		if !t.calls.any(func(c *call) bool { return t.keepsOrder(old, c) }) {
			return refuse(changed, strings.TrimPrefix(old.text, "expect("+old.place+")."))
		}
	}
	eitherWay := t.calls.where(func(c *call) bool { return sorts(c) && len(c.Op.Args) == 0 })
	if len(eitherWay) == 0 || t.old.calls.any(sorts) {
		return nil
	}
	values, _ := eitherWay[0].Value.([]any)
	values = slices.Clone(values)
	slices.Reverse(values)
	if run, _ := t.oldGiven([]any{values}); run.any(func(c *call) bool { return c.Local && c.Err != nil }) {
		return refuse(changed, "one direction")
	}
	return nil
}

// keepsOrder reports whether c expects the same order as old, which is a toBeSorted. If the code compares the values itself, c
// must have read them in that order, and the code must fail when they are reordered.
func (t *trial) keepsOrder(old, c *call) bool {
	if sorts(c) {
		return c.Op.Not == old.Op.Not && (len(old.Op.Args) == 0 || old.sameArgs(c)) && c.Op.Options["as"] == old.Op.Options["as"]
	}
	swapped := answers(func(_ op.Op, v any) any {
		if list, ok := v.([]any); ok && len(list) > 1 {
			return slices.Concat(list[len(list)-1:], list[:len(list)-1])
		}
		return v
	})
	return len(c.seen()) > 1 && t.verdict(c, op.Op{Method: old.Op.Method, Args: old.Op.Args, Options: old.Op.Options, Not: old.Op.Not}) == nil && red(t.playback(swapped))
}
