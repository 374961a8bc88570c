package gate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// stateWords may be checked by a matcher and so need no literal: "the button is {{ vars.state }}".
var stateWords = strings.Fields("disabled enabled checked unchecked editable focused empty visible hidden")

func (g *Gate) valuesInCode(c source) error {
	for _, v := range g.sentence.Values {
		if v.Param == "" && !v.Bare && len(c.sites(v)) == 0 && !slices.Contains(stateWords, v.Text) {
			return refuse("the check does not use %s, which the sentence names; write it in the code as one literal", v)
		}
	}
	return nil
}

// repeatable makes sure that a red probe means what it seems to.
func (t *trial) repeatable() error {
	if again := t.playback(t.code.text, nil); again.Err != nil {
		return refuse("the check gives another result when the page gives the same answers: %v", again.Err)
	}
	return nil
}

func (t *trial) redOnBlank() error {
	if t.readsRecords() {
		return t.noticesRecords()
	}
	if t.probe(t.code.text, t.blankPage()).Err == nil {
		return refuse("the check also passes on a blank page, so it cannot fail; assert something that must be there " +
			"(a check for absence needs such an anchor first, for example the heading or list that would hold the thing)")
	}
	return nil
}

func (t *trial) valuesMatter() error {
	for _, v := range t.sentence.Values {
		if v.Param == "" && len(t.code.sites(v)) == 0 {
			if !v.Bare && !t.checksState(v.Text) {
				return refuse("the check does not use %s, which the sentence names", v)
			}
			continue
		}
		if v.Bare && names(t.code, "timeout") && v.Duration {
			continue // a probe does not wait, so a time-out cannot matter to it
		}
		if v.Polarity == sentence.Forbidden && looksFor(t.calls, v.Text, false) && t.matters(v) && !t.checksAbsence(v) {
			return refuse("the sentence asks for %s to be absent, but the check passes because it is there", v)
		}
		if t.matters(v) || len(t.sentence.Alternatives(v)) > 1 && t.matters(t.sentence.Alternatives(v)...) {
			continue
		}
		if !t.checksAbsence(v) {
			return refuse("the check still passes with %s altered, so it does not depend on it; compare it with what the page shows", v)
		}
		if v.Polarity == sentence.Affirmed {
			return refuse("the sentence asks for %s to be there, but the check passes because it is not", v)
		}
	}
	return nil
}

func (t *trial) checksState(word string) bool {
	found := states(t.calls)
	return slices.Contains(found, word) || word == "hidden" && slices.Contains(found, "absent") ||
		word == "visible" && t.code.Methods["toBeVisible"] > 0
}

// with plays the run back with each of the values replaced by what text makes of it.
func (t *trial) with(values []value, text func(value) string) script.Result {
	params := maps.Clone(t.env.Params)
	var edits []edit
	for _, v := range values {
		if v.Param != "" {
			params[v.Param] = text(v)
		} else {
			edits = append(edits, t.code.replacing(v, text(v))...)
		}
	}
	return t.playback(t.code.altered(edits), nil, func(env *script.Env) { env.Params = params })
}

// matters reports whether the check goes red, over what the page shows, with
// the values altered together.
func (t *trial) matters(values ...value) bool {
	for i := range 4 {
		result := t.with(values, func(v value) string { all := others(v.Text); return all[min(i, len(all)-1)] })
		byPage := slices.ContainsFunc(result.Trace, func(c script.Call) bool { return !c.Local && c.Err != nil })
		if red(result) && (byPage || t.meetsPage(values, result)) {
			return true
		}
	}
	return false
}

// meetsPage tells a comparison with the page from expect('Paid').toBe('Pa' + 'id'),
// which an alteration turns red just the same.
func (t *trial) meetsPage(values []value, altered script.Result) bool {
	for _, c := range altered.Trace {
		if !c.Local && !slices.ContainsFunc(t.calls, func(o script.Call) bool { return o.Op.String() == c.Op.String() }) {
			return true // the alteration changed what was asked of the page
		}
	}
	if t.readsRecords() && red(t.withRecords(t.code.text, emptied)) {
		return true
	}
	for _, v := range values {
		pages := otherPages
		if !digitRun.MatchString(v.Text) {
			pattern := spelling(v.Text)
			pages = []func(any) any{editText(func(s string) string { return pattern.ReplaceAllString(s, "zq") })}
		}
		if slices.ContainsFunc(pages, func(edit func(any) any) bool { return red(t.playback(t.code.text, edit)) }) {
			return true
		}
	}
	return false
}

// checksAbsence reports whether the check passes because v is not there. Where
// the matchers do not show it, the check must pass for any other missing text
// and fail for one that is there: the empty text, or one that it read.
func (t *trial) checksAbsence(v value) bool {
	if looksFor(t.calls, v.Text, true) || t.readsRecords() && t.checksNoRecord(v) {
		return true
	}
	instead := func(text string) script.Result { return t.with([]value{v}, func(value) string { return text }) }
	if looksFor(t.calls, v.Text, false) || instead(others(v.Text)[0]).Err != nil {
		return false
	}
	present := []string{""}
	for _, c := range t.calls {
		present = append(present, seen(c)...)
	}
	return slices.ContainsFunc(present[:min(len(present), 4)], func(text string) bool { return red(instead(strings.TrimSpace(text))) })
}

// boundsHold refuses a check that compares the wrong way round: one that an
// impossible bound satisfies, and a generous one does not.
func (t *trial) boundsHold() error {
	for _, v := range t.sentence.Values {
		generous, impossible := "987654321987", "-987654321987"
		if v.Relation == sentence.Above {
			generous, impossible = impossible, generous
		}
		bounded := v.Relation == sentence.Above || v.Relation == sentence.Below
		passes := func(bound string) bool { return t.with([]value{v}, func(value) string { return bound }).Err == nil }
		if bounded && passes(impossible) && !passes(generous) {
			return refuse("the check compares with %s the other way round than the sentence does", v)
		}
	}
	return nil
}

// valuesShow makes sure that a value which the sentence plainly asks for is really there.
func (t *trial) valuesShow() error {
	for _, v := range t.sentence.Values {
		if v.Polarity != sentence.Affirmed {
			continue
		}
		if err := t.standsWhole(v); err != nil {
			return err
		}
		if t.sentence.Sight || !slices.ContainsFunc(witnesses(t.calls, v.Text), t.beyondSight) {
			if err := t.shows(v); err != nil {
				return err
			}
		}
	}
	return nil
}

// beyondSight reports whether c checks what nobody sees in any case: an attribute,
// the value of a field that may be a hidden one, or the document's head.
func (t *trial) beyondSight(c script.Call) bool {
	return slices.Contains(markupMethods, c.Op.Method) || strings.HasSuffix(c.Op.Method, "Value") ||
		len(c.Op.Locator) > 0 && t.exists(c, matching("head *, meta"))
}

var (
	negated = regexp.MustCompile(`(?i)\b(not|non|never)[\s-]$`)
	// seam finds where the texts of inline neighbours run together: MilkDelete.
	seam = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// standsWhole refuses a check that finds "Paid" only in "Unpaid" or "not paid", or 42 in 420.
func (t *trial) standsWhole(v value) error {
	found := witnesses(t.calls, v.Text)
	if t.sentence.Partial || len(found) == 0 ||
		slices.ContainsFunc(found, func(c script.Call) bool { return !t.findsInPart(c, v.Text) }) {
		return nil
	}
	return refuse("the check finds %s only inside a longer word or number, or negated; compare it exactly", v)
}

func (t *trial) findsInPart(c script.Call, value string) bool {
	// A count, a field's value or an attribute is not compared with the element's text.
	byText := c.Op.Method == "toHaveText" || c.Op.Method == "toContainText"
	if len(c.Op.Locator) == 0 || !byText && (anyHas(texts(c.Op.Args), value) || anyHas(seen(c), value)) {
		return false
	}
	text := strings.Join(texts(t.read(c, "allInnerTexts")), "\n")
	for _, text := range []string{text, seam.ReplaceAllString(text, "$1 $2")} {
		if slices.ContainsFunc(spans(text, value), func(at []int) bool { return !negated.MatchString(text[max(0, at[0]-6):at[0]]) }) {
			return false
		}
	}
	if n, ok := amount(value); ok && slices.ContainsFunc(numberSpans(text), func(at []int) bool {
		found, _ := parseNumber(text[at[0]:at[1]])
		return found == n && text[at[0]:at[1]] != value
	}) {
		return false // 5.00 is 5
	}
	// It may still have an element of its own.
	return spelling(value).MatchString(text) && !t.exists(c, op.Part{Kind: op.ByText, Text: &op.Pattern{Text: value}, Exact: true})
}

func (t *trial) shows(v value) error {
	found := witnesses(t.calls, v.Text)
	if len(found) == 0 || slices.ContainsFunc(found, func(c script.Call) bool { return t.sees(c, v.Text) }) {
		return nil
	}
	return refuse("the check finds %s only where it is hidden; check visible text", v)
}

var (
	yes         = true
	onlyVisible = op.Part{Kind: op.Filter, Visible: &yes}
)

// readsHiddenText lists the methods that see the text of hidden descendants.
var readsHiddenText = []string{"toHaveText", "toContainText", "textContent", "allTextContents"}

// sees reports whether a person would see the text where c found it. An element
// that has gone since gets the benefit of the doubt.
func (t *trial) sees(c script.Call, text string) bool {
	if len(c.Op.Locator) == 0 || !t.exists(c) || t.exists(c, matching("select, option")) {
		return true
	}
	if !t.exists(c, onlyVisible) {
		return false
	}
	byContent := slices.Contains(readsHiddenText, c.Op.Method) || slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
		return p.HasText != nil && has(p.HasText.Text, text)
	})
	inside := op.Part{Kind: op.ByText, Text: &op.Pattern{Text: text}}
	return !byContent || !t.exists(c, inside) || t.exists(c, inside, onlyVisible) ||
		anyHas(texts(t.read(c, "allInnerTexts", onlyVisible)), text)
}
