package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Defect is proof by execution that the product is broken.
type Defect struct{ Reason string }

func (d *Defect) Error() string { return d.Reason }

// Contradicts returns a defect when a failed run of an assertion found its
// element and saw something other than the sentence asks for.
func (g *Gate) Contradicts(ctx context.Context, run script.Result) *Defect {
	if g.admitted.text == "" && g.old != nil {
		return g.defectIn(ctx, g.old.code, run)
	}
	return g.defectIn(ctx, g.admitted, run)
}

// Misread reports whether a failed run of an assertion says nothing about the
// product: it asked an element of the wrong kind, or a field that shows the value in another way.
func (g *Gate) Misread(ctx context.Context, run script.Result) bool {
	t := &trial{Gate: g, ctx: ctx, calls: traceOf(run.Trace)}
	i := slices.IndexFunc(t.calls, func(c *call) bool { return op.CauseOf(c.Err) == op.Mismatch })
	return i >= 0 && (t.misread(t.calls[i], lastRead(t.calls[:i])) || t.fault != nil)
}

// defectIn looks in a run of code for proof of a defect. Without proof, the step goes on to a heal, which the gate judges. It
// tries locators that it makes up, so an error in a probe only means that there is no proof.
func (g *Gate) defectIn(ctx context.Context, code source, run script.Result) *Defect {
	calls := traceOf(run.Trace)
	for i, c := range calls {
		t := &trial{Gate: g, ctx: ctx, code: code, calls: calls}
		if defect := t.sawOtherwise(c, lastRead(calls[:i])); defect != nil && t.fault == nil {
			return defect
		}
	}
	t, read := &trial{Gate: g, ctx: ctx, code: code, calls: calls}, lastRead(calls)
	thrown, ok := run.Err.(*script.Thrown) //nolint:errorlint // Run returns it unwrapped
	lacks := slices.ContainsFunc(g.sentence.Values, func(v value) bool { return !anyHas(read.seen(), v.Text) })
	if ok && !slip.MatchString(thrown.Message) && lacks && read.foundElement() && !t.showsOtherwise(read) && t.passesOtherwise() && t.fault == nil {
		return t.saw(read, read.Value)
	}
	return nil
}

// slip finds the exceptions that code does not throw on purpose.
var slip = regexp.MustCompile(`\b(Type|Reference|Range|Syntax|URI)Error\b`)

// sawOtherwise returns a defect if the call c proves one. read is the last read of the page before c.
func (t *trial) sawOtherwise(c, read *call) *Defect {
	failed, ok := errors.AsType[*op.Error](c.Err)
	switch {
	case !ok, t.isAnchor(c), failed.Cause == op.Mismatch && t.misread(c, read):
	case failed.Cause == op.Mismatch && c.Local:
		// It counts only if it compares with the sentence's words, compares two lists, or would pass on a page with other values.
		_, list := c.Value.([]any)
		if read.foundElement() && !t.asksMore(c, texts(read.Value)...) && (list || len(t.termsIn(c.args())) > 0 || t.passesOtherwise()) {
			return t.saw(read, read.Value)
		}
	case failed.Cause == op.Mismatch && c.everywhere && !c.Op.Not:
		return t.pageLacks(c)
	case failed.Cause == op.Mismatch && !t.asksMore(c, failed.Received):
		return &Defect{sawOtherwise + ": " + c.Op.Locator.String() + " gave " + failed.Received}
	case failed.Cause == op.Timeout && c.calls("waitForURL"):
		return t.saw(c, t.ask(c, "url", nil))
	case failed.Cause == op.NotFound && !c.none:
		return cmp.Or(t.nearMiss(c), t.holderSaysOtherwise(c))
	}
	return nil
}

// pageLacks returns a defect if c expected a value of the sentence that the page shows nowhere. Other text may just be reworded.
func (t *trial) pageLacks(c *call) *Defect {
	values := slices.Clone(t.sentence.Values)
	if len(c.Op.Args) == 1 {
		if text, plain := c.Op.Args[0].(string); plain && has(t.step.Instruction, text) { // the sentence need not quote it
			values = append(values, value{Text: text})
		}
	}
	for _, v := range values {
		if len(t.sentence.Alternatives(v)) > 1 || !anyHas(c.args(), v.Text) {
			continue
		}
		if _, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: "toShow", Class: op.Check, Tab: c.Op.Tab, Args: []any{v.Text}}); op.CauseOf(err) == op.Mismatch {
			return &Defect{"the page does not show " + v.String()}
		}
	}
	if len(c.list()) > 0 && !slices.ContainsFunc(c.list(), func(text string) bool { return !has(t.step.Instruction, text) }) {
		return &Defect{"the page does not show them once each, in that order"}
	}
	return nil
}

const sawOtherwise = "the check found its element and saw something other than the sentence asks for"

func (t *trial) saw(c *call, what any) *Defect {
	return &Defect{fmt.Sprintf("%s: %s gave %.200s", sawOtherwise, c.Op.Locator, t.env.Hide.Redact(op.Source(what)))}
}

// lastRead returns the read that a value matcher after the calls judges, or an empty call.
func lastRead(calls trace) *call {
	if i := calls.last(func(c *call) bool { return !c.Local && c.Op.Class == op.Read }); i >= 0 {
		return calls[i]
	}
	return &call{}
}

// foundElement reports whether a read is of something that a check may be about.
func (c *call) foundElement() bool {
	counts := c.Several || c.Topic == op.Presence && !c.Missing
	return c.text != "" && c.Err == nil && !headers.MatchString(c.place) && (!counts || !empty(c.Value))
}

// misread reports whether the failed matcher c read the page wrongly: the wrong kind of element, say, or text as a number.
func (t *trial) misread(c, read *call) bool {
	if e, _ := errors.AsType[*op.Error](c.Err); !c.Local {
		wrongKind := e.Expected == "" && e.Received == ""
		unparsed := e.Unsure && (c.Topic == op.Amount || c.Topic == op.Order || c.Topic == op.State && e.Received == "''")
		return wrongKind || unparsed || !c.Op.Not && t.showsOtherwise(c)
	}
	return isUnparsed(c.Value) || c.Value == -1.0 && !anyHas(read.seen(), "1") || !c.Op.Not && t.showsOtherwise(read)
}

// isUnparsed reports whether v is what code gets from a text that is no number.
func isUnparsed(v any) bool {
	n, _ := v.(float64)
	return v == nil || v == "NaN" || math.IsNaN(n)
}

func denied(v value) bool { return v.Polarity == sentence.Denied || v.Polarity == sentence.Forbidden }

// showsOtherwise reports whether c read a field that does show a value of the sentence, but not in the way that c asked.
func (t *trial) showsOtherwise(c *call) bool {
	// Our own matchers already read a dropdown's choice, unless its markup does not show that it is a dropdown.
	failed, _ := errors.AsType[*op.Error](c.Err)
	if c.Seen && (failed == nil || failed.Received != "''") || c.Topic != op.Text && c.Topic != op.Entry {
		return false
	}
	values, wanted := texts(t.ask(c, "inspectFieldTexts", nil)), c.args()
	for _, v := range t.sentence.Values {
		if c.Op.Class == op.Read && !denied(v) && !c.wants(v.Text) {
			wanted = append(wanted, v.Text)
		}
	}
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(text string) bool { return !slices.Contains(values, text) })
}

// passesOtherwise reports whether the failed code passes once the page answers with
// other values. Then it failed over a value, and not over a fault of its own.
func (t *trial) passesOtherwise() bool {
	pages := append(slices.Clone(otherPages), records(emptied), records(t.withExamples))
	for _, v := range t.sentence.Values {
		pages = append(pages, reworded(func(string) string { return v.Text }))
		if n, ok := amount(v.Text); ok {
			pages = append(pages, answers(func(_ op.Op, answer any) any {
				answer = mapLeaves(answer, func(float64) float64 { return n })
				return mapLeaves(answer, func(s string) string { return numberSpelling.ReplaceAllLiteralString(s, op.Source(n)) })
			}))
		}
	}
	return t.playback().Err != nil && slices.ContainsFunc(pages, func(page alteration) bool { return t.playback(page).Err == nil })
}

// isAnchor reports whether c is only there to show that a page on which something must be absent has loaded.
func (t *trial) isAnchor(c *call) bool {
	values := t.sentence.Values
	return len(values) > 0 && !c.Local && len(c.states) == 0 && len(t.termsIn(c.mentions())) == 0 &&
		!slices.ContainsFunc(values, func(v value) bool { return !t.calls.denies(v.Text) && !denied(v) })
}

// asksMore reports whether a matcher failed only because it wanted more than the
// sentence does: "Welcome, ada" for a sentence about "ada", where the page now
// says "Hello, ada".
func (t *trial) asksMore(c *call, got ...string) bool {
	expected := strings.Join(c.args(), " ")
	if c.Op.Not || c.Topic == op.Amount || !letters.MatchString(expected) && !t.sentence.Partial {
		return false
	}
	rest, wanted := expected, 0
	for _, v := range t.sentence.Values {
		if !has(expected, v.Text) && anyHas(c.mentions(), v.Text) {
			continue // it names the element
		}
		if !anyHas(got, v.Text) {
			return false
		}
		rest, wanted = replaceWhole(rest, v.Text, ""), wanted+1
	}
	lost := slices.ContainsFunc(t.sentence.Words(), func(word string) bool { return has(expected, word) && !anyHas(got, word) })
	negated := sentence.Negates(strings.Join(got, " ")) && !sentence.Negates(expected)
	return wanted > 0 && !lost && !negated && (hasWords(rest) || t.sentence.Partial || t.onlyLabelled(got, expected))
}

// onlyLabelled reports whether the page has the expected text behind a label in
// the sentence's own words: "Status: Paid".
func (t *trial) onlyLabelled(got []string, expected string) bool {
	label, rest, found := strings.Cut(strings.Trim(strings.Join(got, " "), "'"), ":")
	return found && strings.TrimSpace(rest) == expected && has(t.sentence.Prose, label)
}

// nearMiss catches a check whose value is part of its locator: when
// getByText('Total: $42') finds nothing but "Total: $40" is there, the element
// has not gone.
func (t *trial) nearMiss(c *call) *Defect {
	last := len(c.Op.Locator) - 1
	for last >= 0 && c.Op.Locator[last].Text == nil && c.Op.Locator[last].HasText == nil {
		last--
	}
	if last < 0 || c.Op.Locator[last].Kind == op.ByTestID || c.Op.Locator[last].Is(op.Any) {
		return nil
	}
	for _, v := range t.sentence.Values {
		part := c.Op.Locator[last]
		pattern := &part.Text
		if part.HasText != nil {
			pattern = &part.HasText
		}
		source := (*pattern).Text
		if !(*pattern).Regexp {
			source = `(?<![a-z])` + strings.ReplaceAll(regexp.QuoteMeta(source), " ", `\s*`)
		}
		if !has(source, v.Text) || !hasWords(replaceWhole(source, v.Text, " ")) {
			continue
		}
		*pattern = &op.Pattern{Text: replaceWhole(source, v.Text, `\S.*`), Regexp: true, Flags: "i" + strings.ReplaceAll((*pattern).Flags, "i", "")}
		part.Exact = false
		loose := c.at(append(slices.Clone(c.Op.Locator[:last]), part)...)
		if got := t.ask(loose, "allInnerTexts", []op.Part{shown}); !empty(got) && !anyHas(texts(got), v.Text) {
			return t.saw(loose, got)
		}
	}
	return nil
}

var (
	hasTextSuffix = regexp.MustCompile(`^(.+):has-text\(["'](.*)["']\)$`)
	idSelector    = regexp.MustCompile(`^\w*#[\w-]+$`)
)

// holderSaysOtherwise catches a check that picks an element and then asks for a
// value in it, all in the locator: when locator('#status').getByText('Paid')
// finds nothing but #status says "Failed", the element has not gone.
func (t *trial) holderSaysOtherwise(c *call) *Defect {
	holder, text, itself := splitHolder(c.Op.Locator)
	if len(holder) == 0 {
		return nil
	}
	c = c.at(holder...)
	last := holder[len(holder)-1]
	byID := last.Kind == op.ByTestID || last.Kind == op.BySelector && idSelector.MatchString(last.Value)
	isRow := findsItem(holder) && slices.ContainsFunc(t.sentence.Values, func(v value) bool { return c.wants(v.Text) })
	// From a mere container, the value may have moved elsewhere.
	if !isRow && (!byID || !itself && t.exists(c, css("* *"))) {
		return nil
	}
	got := t.textsOf(c, shown)
	asked := slices.DeleteFunc(slices.Clone(t.sentence.Values), func(v value) bool { return !has(text, v.Text) })
	if len(got) == 1 && len(asked) > 0 && !slices.ContainsFunc(asked, func(v value) bool { return spelling(v.Text).MatchString(got[0]) }) {
		return t.saw(c, got[0])
	}
	return nil
}

// splitHolder parts a locator into an element and the text that it asks of that
// element itself, or of something inside it.
func splitHolder(l op.Locator) (holder op.Locator, text string, itself bool) {
	if len(l) == 0 {
		return nil, "", false
	}
	holder, last := slices.Clone(l[:len(l)-1]), l[len(l)-1]
	switch m := hasTextSuffix.FindStringSubmatch(last.Value); {
	case last.Kind == op.Nth, last.Is(op.Shown) && last.Text == nil:
		return splitHolder(holder)
	case last.Is(op.Shown):
		return holder, last.Text.Text, true
	case last.Kind == op.Filter && last.HasText != nil:
		return holder, last.HasText.Text, true
	case last.Kind == op.BySelector && m != nil:
		return append(holder, css(m[1])), m[2], true
	case last.Text != nil && (last.Kind == op.ByText || last.Value == "cell"):
		return holder, last.Text.Text, false
	}
	return nil, "", false
}
