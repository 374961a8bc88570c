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
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Defect is proof by execution that the product is broken.
type Defect struct{ Reason string }

func (d *Defect) Error() string { return d.Reason }

// Contradicts returns a [*Defect] when a failed run of an assertion found its
// element and saw something other than the sentence asks for.
func (g *Gate) Contradicts(ctx context.Context, run script.Result) error {
	code := g.candidate.code.text
	if code == "" && g.old != nil {
		code = g.old.code.text
	}
	return (&trial{Gate: g, ctx: ctx}).sawOtherwise(run, code)
}

// Misread reports whether a failed run of an assertion says nothing about the
// product: it asked an element of the wrong kind, or a field that shows the value in another way.
func (g *Gate) Misread(ctx context.Context, run script.Result) bool {
	calls := settled(run.Trace)
	i := slices.IndexFunc(calls, func(c script.Call) bool { return causeOf(c.Err) == op.Mismatch })
	return i >= 0 && (&trial{Gate: g, ctx: ctx}).misread(calls[:i+1])
}

// sawOtherwise looks in a run of code for proof of a defect. What it cannot prove is left to a heal, which the gate judges.
func (t *trial) sawOtherwise(run script.Result, code string) error {
	calls := settled(run.Trace)
	for i, c := range calls {
		cause := causeOf(c.Err)
		switch {
		case t.isAnchor(calls, i), cause == op.Mismatch && t.misread(calls[:i+1]):
		case cause == op.Mismatch && c.Local:
			read, found := lastRead(calls[:i])
			if found && !t.asksMore(c, texts(read.Value)) && (t.judgesSentence(c) || t.passesOtherwise(code, calls)) {
				return t.saw(read, read.Value)
			}
		case cause == op.Mismatch && !t.asksMore(c, received(c)):
			return &Defect{sawOtherwise + ": " + c.Op.Locator.String() + " gave " + received(c)[0]}
		case cause == op.Timeout && c.Op.Method == "waitForURL":
			return t.saw(c, t.read(c, "url"))
		case cause == op.NotFound && !wantsNone(calls, i):
			// These try locators of their own making, and one that fails is merely no proof.
			guess := &trial{Gate: t.Gate, ctx: t.ctx}
			if err := cmp.Or(guess.nearMiss(c), guess.holderSaysOtherwise(c)); err != nil && guess.fault == nil {
				return err
			}
		}
	}
	if thrown, ok := run.Err.(*script.Thrown); ok && !slip.MatchString(thrown.Message) { //nolint:errorlint // Run returns it unwrapped
		read, found := lastRead(calls)
		lacks := slices.ContainsFunc(t.sentence.Values, func(v value) bool { return !anyHas(seen(read), v.Text) })
		if found && lacks && !t.showsOtherwise(read) && t.passesOtherwise(code, calls) {
			return t.saw(read, read.Value)
		}
	}
	return nil
}

// slip finds the exceptions that code does not throw on purpose.
var slip = regexp.MustCompile(`\b(Type|Reference|Range|Syntax|URI)Error\b`)

// misread reports whether the last of the calls, a matcher that failed, was given something else than what the page means.
func (t *trial) misread(calls []script.Call) bool {
	c := calls[len(calls)-1]
	if !c.Local {
		e, _ := errors.AsType[*op.Error](c.Err)
		wrongKind := e.Expected == "" && e.Received == ""
		return wrongKind || !c.Op.Not && t.showsOtherwise(c)
	}
	n, numeric := c.Value.(float64)
	read, _ := lastRead(calls)
	unparsed := c.Value == nil || c.Value == "NaN" || numeric && (math.IsNaN(n) || n == -1 && !anyHas(seen(read), "1"))
	return unparsed || !c.Op.Not && t.showsOtherwise(read)
}

// showsOtherwise reports whether c read a field that does show a value of the sentence, but not in the way that c asked.
func (t *trial) showsOtherwise(c script.Call) bool {
	if len(c.Op.Locator) == 0 || !strings.Contains(c.Op.Method, "Value") && !strings.Contains(strings.ToLower(c.Op.Method), "text") {
		return false
	}
	shown, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: "inspectFieldTexts", Class: op.Read, Tab: c.Op.Tab, Locator: c.Op.Locator})
	if err != nil {
		return !absent(err)
	}
	wanted := texts(c.Op.Args)
	for _, v := range t.sentence.Values {
		if c.Op.Class == op.Read && v.Polarity != sentence.Denied && v.Polarity != sentence.Forbidden && !looksFor([]script.Call{c}, v.Text, false) {
			wanted = append(wanted, v.Text)
		}
	}
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(text string) bool { return !slices.Contains(texts(shown), text) })
}

// judgesSentence reports whether a value matcher compares with what the sentence says, or one list with another.
func (t *trial) judgesSentence(c script.Call) bool {
	_, list := c.Value.([]any)
	return list || slices.ContainsFunc(t.sentence.Terms(), func(term string) bool { return anyHas(texts(c.Op.Args), term) })
}

// passesOtherwise reports whether code, which failed after the calls, passes once
// the page answers with other values. Then it failed over a value, and not over a fault of its own.
func (t *trial) passesOtherwise(code string, calls []script.Call) bool {
	pages := slices.Clone(otherPages)
	for _, v := range t.sentence.Values {
		pages = append(pages, editText(func(string) string { return v.Text }))
		if n, ok := amount(v.Text); ok {
			pages = append(pages, func(answer any) any {
				if _, count := answer.(float64); count {
					return n
				}
				return editText(func(s string) string { return numberSpelling.ReplaceAllLiteralString(s, op.Source(n)) })(answer)
			})
		}
	}
	again := &trial{Gate: t.Gate, ctx: t.ctx, calls: calls}
	passes := func(edit func(any) any) bool { return again.playback(code, edit).Err == nil }
	recorded := func(edit func(string, []any) []any) bool {
		return again.readsRecords() && again.withRecords(code, edit).Err == nil
	}
	return code != "" && !passes(nil) && (slices.ContainsFunc(pages, passes) || recorded(emptied) || recorded(again.withExamples)) && again.fault == nil
}

const sawOtherwise = "the check found its element and saw something other than the sentence asks for"

func (t *trial) saw(c script.Call, what any) error {
	return &Defect{fmt.Sprintf("%s: %s gave %.200s", sawOtherwise, c.Op.Locator, t.env.Hide.Redact(op.Source(what)))}
}

// isAnchor reports whether calls[i] is only there to show that a page on which
// something must be absent has loaded.
func (t *trial) isAnchor(calls []script.Call, i int) bool {
	own, values := calls[i:i+1], t.sentence.Values
	shares := func(text string) bool { return looksFor(own, text, false) || looksFor(own, text, true) }
	return len(values) > 0 && !calls[i].Local && len(states(own)) == 0 && !slices.ContainsFunc(t.sentence.Words(), shares) &&
		!slices.ContainsFunc(values, func(v value) bool {
			return shares(v.Text) || !looksFor(calls, v.Text, true) && v.Polarity != sentence.Denied && v.Polarity != sentence.Forbidden
		})
}

// headers finds a locator of a table's headers, which code reads in order to find a column.
var headers = regexp.MustCompile(`(getByRole\('columnheader'\)|locator\('(thead )?(tr )?th'\))$`)

// lastRead returns the read that a value matcher judged, if it found its element.
func lastRead(calls []script.Call) (script.Call, bool) {
	for _, c := range slices.Backward(calls) {
		if !c.Local && c.Op.Class == op.Read {
			counts := slices.Contains([]string{"count", "isVisible", "allTextContents", "allInnerTexts"}, c.Op.Method)
			return c, c.Err == nil && !headers.MatchString(c.Op.Locator.String()) && (!counts || !empty(c.Value))
		}
	}
	return script.Call{}, false
}

func received(c script.Call) []string {
	if e, ok := c.Err.(*op.Error); ok { //nolint:errorlint // a trace holds the driver's own errors
		return []string{e.Received}
	}
	return []string{""}
}

var negation = regexp.MustCompile(`(?i)n['’]t\b|\b(no|not|non|none|never|without|cannot|missing|removed|deleted|stopped)\b`)

// asksMore reports whether a matcher failed only because it wanted more than the
// sentence does: "Welcome, ada" for a sentence about "ada", where the page now
// says "Hello, ada".
func (t *trial) asksMore(c script.Call, got []string) bool {
	expected := strings.Join(texts(c.Op.Args), " ")
	if c.Op.Not || !strings.ContainsFunc(expected, unicode.IsLetter) && !t.sentence.Partial {
		return false
	}
	locator := locatorMentions(c.Op.Locator, false)
	rest, wanted := expected, 0
	for _, v := range t.sentence.Values {
		if !has(expected, v.Text) && slices.ContainsFunc(locator, func(m mention) bool { return has(m.text, v.Text) }) {
			continue // it names the element
		}
		if !anyHas(got, v.Text) {
			return false
		}
		wanted++
		rest = replaceSpans(rest, spans(rest, v.Text), func(string) string { return "" })
	}
	for _, word := range t.sentence.Words() {
		if has(expected, word) && !anyHas(got, word) {
			return false
		}
	}
	negated := negation.MatchString(strings.Join(got, " ")) && !negation.MatchString(expected)
	return wanted > 0 && !negated && (hasWords(rest) || t.sentence.Partial || t.onlyLabelled(got, expected))
}

// onlyLabelled reports whether the page has the expected text behind a label in
// the sentence's own words: "Status: Paid".
func (t *trial) onlyLabelled(got []string, expected string) bool {
	label, rest, found := strings.Cut(strings.Trim(strings.Join(got, " "), "'"), ":")
	return found && strings.TrimSpace(rest) == expected && has(t.sentence.Prose, label)
}

var (
	patternSyntax = regexp.MustCompile(`\\[pP]\{\w+\}|\\.|\[[^\]]*\]`)
	word          = regexp.MustCompile(`\pL{3}`)
)

// hasWords reports whether a text or pattern says anything in words.
func hasWords(text string) bool { return word.MatchString(patternSyntax.ReplaceAllString(text, " ")) }

// nearMiss catches a check whose value is part of its locator: when
// getByText('Total: $42') finds nothing but "Total: $40" is there, the element
// has not gone.
func (t *trial) nearMiss(c script.Call) error {
	last := len(c.Op.Locator) - 1
	for last >= 0 && c.Op.Locator[last].Text == nil && c.Op.Locator[last].HasText == nil {
		last--
	}
	if last < 0 || c.Op.Locator[last].Kind == op.ByTestID {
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
		at := spans(source, v.Text)
		if len(at) == 0 || !hasWords(replaceSpans(source, at, func(string) string { return " " })) {
			continue
		}
		*pattern = &op.Pattern{Text: replaceSpans(source, at, func(string) string { return `\S.*` }), Regexp: true, Flags: "i" + strings.ReplaceAll((*pattern).Flags, "i", "")}
		part.Exact = false
		loose := c
		loose.Op.Locator = append(slices.Clone(c.Op.Locator[:last]), part)
		if got := t.read(loose, "allInnerTexts", onlyVisible); !empty(got) && !anyHas(texts(got), v.Text) {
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
func (t *trial) holderSaysOtherwise(c script.Call) error {
	holder, text, itself := splitHolder(c.Op.Locator)
	if len(holder) == 0 {
		return nil
	}
	c.Op.Locator = holder
	last := holder[len(holder)-1]
	byID := last.Kind == op.ByTestID || last.Kind == op.BySelector && idSelector.MatchString(last.Value)
	isRow := findsItem(holder) && slices.ContainsFunc(t.sentence.Values, func(v value) bool { return looksFor([]script.Call{{Op: op.Op{Locator: holder}}}, v.Text, false) })
	// From a mere container, the value may have moved elsewhere.
	if !isRow && (!byID || !itself && t.exists(c, op.Part{Kind: op.BySelector, Value: "* *"})) {
		return nil
	}
	got := texts(t.read(c, "allInnerTexts", onlyVisible))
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
	case last.Kind == op.Nth:
		return splitHolder(holder)
	case last.Kind == op.Filter && last.HasText != nil:
		return holder, last.HasText.Text, true
	case last.Kind == op.BySelector && m != nil:
		return append(holder, op.Part{Kind: op.BySelector, Value: m[1]}), m[2], true
	case last.Text != nil && (last.Kind == op.ByText || last.Value == "cell"):
		return holder, last.Text.Text, false
	}
	return nil, "", false
}
