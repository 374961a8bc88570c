package gate

// This file says what an old check demands of its heal: it may change how things are found, and not what is expected.

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	onlyMarkup = "the old check found %s as text, and the heal finds it only in the markup"
	changed    = "the old check expected %s, and a heal may change how things are found but not what is expected"
)

// stillDecides alters v in the heal, which has to notice as the old code would have.
func (t *trial) stillDecides(v value) error {
	switch present, absent := t.old.calls.wants(v.Text), t.old.calls.denies(v.Text); {
	case !t.code.uses(v) && t.checksState(v):
	case !t.code.uses(v):
		return refuse("the old check used %s from the sentence, and a heal must still use it", v)
	case absent && !t.checksAbsence(v):
		return refuse("the old check required %s to be absent, and a heal must too", v)
	case !present && (absent || t.sentence.Negative && t.checksAbsence(v)): // where the old code does not show it, the sentence has to
	case !t.checksPresence(v) && (!v.Bare || !t.old.code.offers(v.Text)): // one of several ways to find the element need not decide alone
		return refuse("the old check required %s to be there, and a heal must fail without it", v)
	case present && !digitRun.MatchString(v.Text) && v.Param == "" && t.old.code.spells(v.Text) && !t.code.spells(v.Text) && len(t.calls.witnesses(v.Text)) == 0:
		return refuse(onlyMarkup, v)
	}
	return nil
}

// stillShown refuses a heal that finds v only in the address, the title or a record, where the old check looked only at elements.
func (t *trial) stillShown(v value) error {
	placed := func(c *call) bool { return c.place != "" }
	was, found := t.old.calls.onPage(), t.calls.witnesses(v.Text)
	if len(was) > 0 && len(was.where(placed)) == len(was) && len(found) > 0 && !found.any(placed) {
		return refuse("the old check looked for %s in an element, and the heal finds it in none", v)
	}
	return nil
}

// stillExact stops "exactly 3" from becoming "at least 3".
func (t *trial) stillExact(v value) error {
	n, _ := amount(v.Text)
	exact := n >= 1 && t.old.calls.any(func(c *call) bool {
		return (c.Whole || c.calls("toHaveLength", "toBe", "toEqual") || c.Op.Options["exactly"] != nil) && !c.Op.Not && anyHas(c.args(), v.Text)
	})
	if exact && t.passesBeside(v) {
		return refuse("the old check required exactly %s, and the heal would accept a number next to it too", v)
	}
	return nil
}

// expectations returns the demands of the old check. Values that one old call found together must be found by one new call.
func (t *trial) expectations() (all []demand) {
	for _, old := range t.old.calls {
		all = append(all, t.sameFrame(old)...)
		values, states := slices.DeleteFunc(slices.Clone(t.old.values), func(v value) bool { return !old.wants(v.Text) }), old.states
		if slices.ContainsFunc(t.old.values, func(v value) bool { return old.denies(v.Text) && !old.wants(v.Text) }) {
			states = nil // that absence decides, however the heal writes it
		}
		for _, p := range flat(old.Op.Locator) {
			if p.Is(op.Any) && (len(t.old.values) == 0 || p.Text.Text == op.MainHeading) {
				all = append(all, sameKind(p, old.none))
			}
		}
		together := len(values)
		if old.Local { // its values may have been read from anywhere
			together = 1
		}
		for _, values := range or(slices.Collect(slices.Chunk(values, max(together, 1))), nil) {
			// A value that the heal parses or computes appears in no call. stillDecides has proved that the result depends on it.
			if len(values) == 1 && len(t.calls.witnesses(values[0].Text)) == 0 {
				values = nil
			}
			if len(values)+len(states) > 0 || old.calls("toHaveCount") {
				all = append(all, t.expectation(old, values, states))
			}
		}
	}
	return all
}

// sameKind demands the same ui.any kind of a check that has no values, so that an error cannot stand in for a success.
// Nor can other words on the page stand in for its main heading.
func sameKind(kind op.Part, none bool) demand {
	word := op.Locator{kind}.String()
	return demand{
		meets: func(c *call) error { return related(strings.Contains(c.place, word) && c.none == none) },
		unmet: refuse("the old check looked for %s, and a heal must too", word),
	}
}

func (t *trial) expectation(old *call, values []value, states []string) demand {
	var all []string
	for _, v := range values {
		all = append(all, v.String())
	}
	unmet := refuse("the old check found %s in one place, and a heal must too, in one locator and its matcher", strings.Join(append(all, states...), " and "))
	return demand{unmet: unmet, meets: func(c *call) error {
		if c.Local || slices.ContainsFunc(values, func(v value) bool { return !c.found(v.Text) }) ||
			slices.ContainsFunc(states, func(state string) bool { return !c.requires(state) }) {
			return errUnrelated
		}
		if err := t.foundAlike(old, c, values); err != nil || c.place == "" || slices.Contains(states, "absent") {
			return err
		}
		inOneText := slices.ContainsFunc(c.args(), func(text string) bool {
			return !slices.ContainsFunc(values, func(v value) bool { return !has(text, v.Text) })
		})
		if len(values) > 1 && c.place != old.place && !inOneText && t.exists(c, matching("html, body, main")) {
			return unmet
		}
		if len(old.args()) < 2 { // a list's values are in different rows
			if err := t.inOneRow(c, values); err != nil {
				return err
			}
		}
		return t.foundThere(old, c, values)
	}}
}

// foundAlike refuses the call c unless it finds the values as plainly as old did: as text, in sight and whole.
func (t *trial) foundAlike(old, c *call, values []value) error {
	for _, v := range values {
		switch {
		case !v.Bare && old.asText(v.Text) && !c.asText(v.Text):
			return refuse(onlyMarkup, v)
		case old.Topic == op.Presence && old.Blind:
		case !t.sees(c, v.Text):
			return refuse(onlyHidden, v)
		case slices.Contains(t.sentence.Values, v) && (t.findsInPart(c, v.Text) || t.goesOn(old, c, v.Text) || t.changesSign(old, c, v.Text)):
			return refuse("the check finds %s only inside a longer word, number or phrase, or negated; compare it exactly", v)
		}
	}
	return nil
}

// goesOn reports whether old expected exactly text, and c finds it only with more words after it: "Paid late" for "Paid".
func (t *trial) goesOn(old, c *call, text string) bool {
	wantsWhole := func(c *call) bool { return c.Topic == op.Text && c.Whole && slices.Contains(c.Op.Args, any(text)) }
	if !wantsWhole(old) || wantsWhole(c) || t.sentence.Partial || t.sentence.Sight || c.place == "" {
		return false
	}
	lines := strings.FieldsFunc(strings.Join(t.textsOf(c), "\n"), func(r rune) bool { return r == '\n' || r == '\t' })
	ends := func(line string) bool {
		return slices.ContainsFunc(spans(line, text), func(at []int) bool { return !hasWords(line[at[1]:]) })
	}
	return anyHas(lines, text) && !slices.ContainsFunc(lines, ends) && !t.exists(c, byText(text, true))
}

// changesSign reports whether old wanted a text with a number, and c finds that only with the other sign: -$5 for $5.
func (t *trial) changesSign(old, c *call, text string) bool {
	if _, numeric := amount(text); !numeric || old.Topic != op.Text || !old.Whole && !old.Seen || c.place == "" {
		return false
	}
	was, is := signs(old.args(), text), signs(t.textsOf(c), text)
	return len(was) > 0 && len(is) > 0 && !slices.Contains(is, was[0])
}

// foundThere refuses the call c unless its element may be that of old: within the same
// roles, in the same sort of place, and under the same caption.
func (t *trial) foundThere(old, c *call, values []value) error {
	for _, p := range old.Op.Locator {
		role := roleOf(op.Locator{p})
		if role.Value == "" || len(values) == 0 {
			continue
		}
		name, there := role.Value, t.exists(c.at(role))
		if !there { // it may have become another kind, unless the sentence says which
			role.Options = nil
		}
		if !there && name == "table" { // a grid is a table too
			role = op.Part{Kind: op.Word, Value: op.Any, Text: &op.Pattern{Text: "table", Reads: op.WholeText}}
		}
		within := op.Part{Kind: op.And, Other: op.Locator{role, {Kind: op.Or, Other: op.Locator{role, css("*")}}}}
		if (has(t.sentence.Prose, name) || name == "heading" && there) && !t.exists(c, within) {
			return refuse("the old check found %s in a %s, and the heal finds it elsewhere on the page", values[0], name)
		}
	}
	if !located(old) {
		return nil // the old check accepted its text anywhere on the page
	}
	recorded := t.old.targets(false)
	s := t.subjectOf(c)
	read := []*sighting{s}
	if len(values) > 0 && c.Topic == op.Text && !c.Whole && c.place != old.place { // a check of the whole page may match in the footer
		if c.everywhere || t.exists(c, matching("html, body")) {
			read = append(read, t.look(c, holding(values[len(values)-1].Text, op.WholeWords), first))
		}
	}
	for _, s := range read {
		if s != nil && len(recorded) > 0 && !slices.ContainsFunc(recorded, t.steady(*s).mayShow) {
			return refuse("the heal looks at another element than the step did\nbefore: %s\nnow:    %s", recorded[len(recorded)-1], t.steady(*s))
		}
	}
	if err := t.underItsCaption(c); err != nil || s == nil || len(values) == 0 || old.calls("toHaveCount") {
		return err
	}
	return t.stillDescribed(c, t.steady(*s))
}

// underItsCaption refuses c if the page still has a caption for the sentence's subject, and c reads somewhere else.
func (t *trial) underItsCaption(c *call) error {
	caption := t.ask(c, "inspectCaptions", nil, strings.Join(t.sentence.Words(), " "))
	if caption == "" || !t.exists(c) {
		return nil
	}
	return refuse("the page has %s, which the sentence is about, and the heal looks elsewhere", t.env.Hide.Redact(op.Source(caption)))
}

// sameFrame demands that the heal looks into the frame that old picked by a word of the sentence. The frame's title may have
// changed, if the old locator or a fingerprint shows that it is the same frame.
func (t *trial) sameFrame(old *call) (all []demand) {
	recorded := t.old.targets(true)
	retitled := func(c *call) bool {
		was, now := t.look(old.frame()), t.look(c.frame())
		if was != nil || now == nil {
			return now != nil && now.Key == was.Key
		}
		return slices.ContainsFunc(recorded, func(frame target) bool { return t.recognises(frame, *now) })
	}
	for _, word := range t.termsIn(old.titles) {
		all = append(all, demand{
			meets: func(c *call) error { return related(anyHas(c.titles, word) || c.wants(word) || retitled(c)) },
			unmet: refuse("the old check used %q from the sentence, and a heal must still use it", word),
		})
	}
	return all
}

var letters = regexp.MustCompile(`\pL+`)

// sameWording holds the heal to what the old check expected beyond the sentence's own
// words. Where no value pins it down, that is all that is known of the sentence's meaning.
func (t *trial) sameWording() error {
	expects := func(text string) bool { return t.calls.wants(text) || t.calls.denies(text) }
	shared := func(v value) bool { return slices.Contains(t.old.values, v) }
	// A count that took in a header row may give way to the sentence's own number.
	recounts := slices.ContainsFunc(t.sentence.Values, func(v value) bool { return !shared(v) && expects(v.Text) })
	for _, old := range t.old.calls.where(func(c *call) bool { return c.Op.Class == op.Check }) {
		was := old.list()
		if t.calls.any(func(c *call) bool { return !slices.Equal(was, c.list()) && slices.Equal(sorted(was), sorted(c.list())) }) {
			return refuse(changed, fmt.Sprintf("%q in that order", was))
		}
		for _, text := range old.args() {
			// A limit and a state are compared by what they mean, however they are written.
			binds := len(t.old.values) == 0 && strings.TrimSpace(text) != "" && len(old.limits()) == 0 && (old.Topic != op.Markup || len(old.states) == 0)
			binds = binds || old.Local && len(t.old.values) == 0 && len(old.limits()) > 0 && !t.calls.any(func(c *call) bool { return c.Topic == op.Amount })
			if old.calls("toHaveCount") {
				binds = !recounts && text != "0" && text != "1"
			}
			if binds && !expects(text) {
				return refuse(changed, op.Quote(text))
			}
		}
		if slices.ContainsFunc(t.sentence.Values, shared) {
			continue
		}
		// One word may not stand for a whole notice, nor "Thank you" become /Thank you|Sorry/.
		for _, text := range slices.Concat(old.present, old.absent) {
			present := slices.Contains(old.present, text)
			words := letters.FindAllString(patternSyntax.ReplaceAllString(text, " "), -1)
			lost := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return present && t.calls.wants(w) || !present && t.calls.denies(w) })
			if len(words) > 2 && 2*len(lost) > len(words) {
				return refuse(changed, op.Quote(text))
			}
			if v := (value{Text: text}); present && t.code.offers(text) && !t.old.code.offers(text) && !t.matters(v) {
				return refuse("the old check required %s to be there, and a heal must fail without it", v)
			}
		}
	}
	return nil
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }

// asksNoLess judges the calls of the heal that look at less than the old check did: into
// a container that is not there, at fewer elements, or at one of a list.
func (t *trial) asksNoLess() error {
	judgesOne := t.calls.any(func(c *call) bool { l := c.Op.Locator; return len(l) > 1 && l[len(l)-1].Kind == op.Nth })
	judgedAll := t.old.calls.any(func(c *call) bool { return c.Op.Options["every"] == true || judgesOne && c.plural() })
	if judgedAll && !t.calls.any((*call).plural) {
		return refuse("the old check judged every element, and the heal only some")
	}
	for _, c := range t.calls {
		l := c.Op.Locator
		deniesInContainer := c.none && len(l) > 1 && !narrows(l[1])
		lookedThere := func(old *call) bool { return c.same(old) || strings.HasPrefix(old.place, l[:1].String()) }
		if deniesInContainer && !t.old.calls.any(lookedThere) && !t.exists(c.at(l[0])) {
			return refuse("the heal checks for absence inside %s, which is not on the page", l[:1])
		}
		n, _ := c.Value.(float64)
		fewer := c.calls("count") && n > 0 && t.old.calls.any(func(old *call) bool {
			expected, _ := amount(op.Source(old.Op.Args))
			return old.calls("toHaveCount") && !old.Op.Not && n < expected
		})
		if fewer && !slices.ContainsFunc(t.sentence.Values, func(v value) bool { return v.Text == op.Source(n) }) {
			return refuse("the heal finds %v elements, which is fewer than the old check expected", n)
		}
	}
	return nil
}

const maxStandIns = 8

// sameComparison hands the old code what the heal read, in place of what it can
// no longer find. If it still makes a number of that and rejects it, the heal
// has turned "below 100" into something else.
func (t *trial) sameComparison() (refusal error) {
	found := t.answers()
	// Of a text that now has several numbers, the old code may just take the wrong one, while the heal compares as it did.
	several := slices.ContainsFunc(texts(found), func(text string) bool { return len(numberSpans(text)) > 1 })
	own := t.calls.where(func(c *call) bool { return c.Local })
	// The heal may read more than the old code did, so any of its reads may be the first that counts.
	for i := range min(len(found), maxStandIns) {
		run, err := t.oldGiven(found[i:])
		failed := run.where(func(c *call) bool { return c.Local && c.Err != nil })
		if len(failed) == 0 && err == nil {
			return nil
		}
		old := or(failed, &call{})[0]
		parsesAnew := several && (len(own) == 0 || own.any(func(c *call) bool { return c.calls(old.Op.Method) && c.Op.Not == old.Op.Not }))
		if list, _ := old.Value.([]any); t.calls.any(sorts) && len(list) > 1 && !slices.ContainsFunc(list, isUnparsed) {
			refusal = refuse("given what the heal reads, the old check fails its %s; a heal may not change the order that is expected", old.Op.Method)
		}
		if n, _ := old.Value.(float64); n != 0 && n != -1 && !math.IsNaN(n) && !parsesAnew {
			refusal = refuse("given what the heal reads, the old check gets %v and fails its %s(%s); a heal may change how things are found but not what is expected",
				n, old.Op.Method, op.Source(old.Op.Args))
		}
	}
	return refusal
}

// answers returns what the code on trial has read, or its matchers have seen.
func (t *trial) answers() (found []any) {
	for _, c := range t.calls.onPage() {
		if !empty(c.Value) && (c.Op.Class == op.Read || c.Op.Class == op.Check) {
			found = append(found, c.Value)
		}
	}
	return found
}

// blankAnswer returns an empty value of the type that a read gives, or nil for a read that oldGiven never answers.
func blankAnswer(m op.Meaning) any {
	switch {
	case m.Topic == op.Count:
		return 0.0
	case m.Several:
		return []any{}
	case m.Topic == op.Text, m.Topic == op.Entry, m.Topic == op.Markup:
		return ""
	}
	return nil
}

// oldGiven runs the old code to its end. Each read that finds nothing gets the next of the answers that fits it.
func (t *trial) oldGiven(answers []any) (trace, error) {
	answers = slices.Clone(answers)
	var mu sync.Mutex
	run := t.play(probe{code: t.old.code.text, lenient: true}, func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		v, err := op.Do(ctx, next, o)
		mu.Lock()
		defer mu.Unlock()
		i := slices.IndexFunc(answers, func(a any) bool { return reflect.TypeOf(a) == reflect.TypeOf(blankAnswer(o.Meaning())) })
		if i >= 0 && o.Class == op.Read && (err != nil || empty(v)) {
			v, err = answers[i], nil
			answers = slices.Delete(answers, i, i+1)
		}
		return v, err
	})
	return traceOf(run.Trace), run.Err
}
