package sentence

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/prettyplay/prettyplay/renderer"
)

// The limits of a sentence. They bound the number of look-ups.
const (
	maxTokens   = 48
	maxReadings = 64
)

// Reading is one way to understand a sentence. Each of the sentence's words is
// either the grammar of its form or in one of its slots.
type Reading struct {
	Form  string
	Check bool // it is an assertion
	// Detours is zero for the sentence as written. It grows with each rewording that led to this reading.
	Detours int
	// Words are those that were read.
	Words Span
	slots bindings
	read  map[string]bool // the slots that have been asked for
}

// Slot returns the words that a slot or a named group of the form took, or nil.
func (r Reading) Slot(name string) Span {
	r.read[name] = true
	return r.slots[name]
}

// Has reports whether a slot or a named group took any words.
func (r Reading) Has(name string) bool { return r.Slot(name) != nil }

// With returns r with other words in a slot.
func (r Reading) With(name string, s Span) Reading {
	r.slots = maps.Clone(r.slots)
	r.slots[name] = s
	return r
}

// About returns r with another target and no scope. The target must include its own place.
func (r Reading) About(target Span) Reading { return r.With("target", target).With("scope", nil) }

// Unread returns the words of a slot that [Reading.Slot] or [Reading.Has] was never called for, or nil. Code that was written
// without those words ignores a part of the sentence.
func (r Reading) Unread() Span {
	for _, name := range slices.Sorted(maps.Keys(r.slots)) {
		if !r.read[name] {
			return r.slots[name]
		}
	}
	return nil
}

// Names returns the one name, or the several quoted ones, of the things to act on.
func (r Reading) Names() []Span {
	if s := r.Slot("names"); s.Single() {
		return []Span{s.WithoutArticle()}
	}
	return joined(r.Slot("names"))
}

// Several returns the wordings of a list, in order.
func (r Reading) Several() []Span { return joined(r.Slot("several")) }

// Parts splits s at commas and "and", as in "Finance and Support". It returns nil if s cannot be such a list.
func (s Span) Parts() []Span {
	parts := slices.DeleteFunc(s.split(", and"), func(part Span) bool { return len(part) == 0 })
	if len(parts) > 1 && !slices.ContainsFunc(parts, func(part Span) bool { return !isWording(part) && len(part) > 1 }) {
		return parts
	}
	return nil
}

// Count returns the number of things that a reading speaks of.
func (r Reading) Count() int {
	n, _ := numberOf(r.Slot("number"))
	return n
}

// Negated reports whether the verb is negated.
func (r Reading) Negated() bool { return r.Has("not") }

// Value returns what is to be typed or chosen.
func (r Reading) Value() Span {
	return ValueOf(slices.Concat(r.Slot("value"), r.Slot("figure"), r.Slot("word")))
}

// Values returns the several things that are to be chosen.
func (r Reading) Values() []Span { return listOf(r.Slot("values"), ValueOf) }

// Wording returns the text to look for.
func (r Reading) Wording() Span { return wordingOf(r.Slot("text")) }

// Wordings returns the several texts to look for.
func (r Reading) Wordings() []Span {
	return listOf(slices.Concat(r.Slot("texts"), r.Slot("quotes")), wordingOf)
}

// Target returns what the reading is about, with the scope that stood apart
// from it. It is empty for the whole page.
func (r Reading) Target() Span { return Scoped(r.Slot("target"), r.Slot("scope")) }

// Scoped returns the words for a thing in a place. Either may be the page.
func Scoped(target, scope Span) Span {
	switch {
	case IsPage(target) && IsPage(scope):
		return nil
	case IsPage(target):
		return scope
	case IsPage(scope):
		return target
	}
	return slices.Concat(target, Words("in"), scope)
}

// Parsed is a sentence in the known forms. Either Whole or Clauses may be empty.
type Parsed struct {
	// Whole has the readings of all of it as one action or check.
	Whole []Reading
	// Clauses has the readings of each part, if it can be cut into several.
	Clauses [][]Reading
	// If is set for an action that applies only if something is shown. Its target is empty for "it".
	If *Reading
}

// Parse reads a sentence in the known forms, or says why it is in none.
func Parse(step renderer.Prepared, assertion bool) (Parsed, error) {
	return ParseWords(Tokens(step), assertion)
}

// ParseWords is [Parse] for a sentence that is already in tokens.
func ParseWords(tokens Span, assertion bool) (Parsed, error) {
	if len(tokens) > maxTokens {
		return Parsed{}, fmt.Errorf("it has more than %d words outside quotes", maxTokens)
	}
	if p := conditional(tokens); !assertion && p.If != nil {
		return p, nil
	}
	p := Parsed{Whole: readingsOf(tokens, assertion)}
	crowded := len(p.Whole) > maxReadings
	if crowded {
		p.Whole = nil
	}
	if p.Clauses = oneForEach(tokens, assertion); p.Clauses == nil {
		p.Clauses = clausesOf(tokens, p.Whole, assertion)
	}
	if p.Clauses == nil && assertion {
		p.Clauses = pageAndCheck(tokens, p.Whole)
	}
	p.Whole = slices.DeleteFunc(p.Whole, func(r Reading) bool { return r.Form == "menu" })
	switch {
	case len(p.Whole) > 0 || p.Clauses != nil:
		return p, nil
	case crowded:
		return p, errors.New("it has too many readings; put names and values in quotes")
	}
	return p, errors.New(whyUnreadable(tokens, assertion))
}

// conditional reads "click X if it is visible" and "if Y is shown, click X".
func conditional(s Span) Parsed {
	for i := 1; i < len(s)-1; i++ {
		var action, condition Span
		switch {
		case s[i].is("if"):
			action, condition = s[:i], s[i+1:]
			if action.endsWith(",") {
				action = action[:i-1]
			}
		case s[0].is("if") && s[i].is(", then"):
			action, condition = s[i+1:].without("then"), s[1:i]
		}
		if ifs, whole := read(condition, nil, conditions), readingsOf(action, false); len(ifs) > 0 && len(whole) > 0 && len(whole) <= maxReadings && !whole[0].Check {
			return Parsed{Whole: whole, If: &ifs[0]}
		}
	}
	return Parsed{}
}

// readingsOf returns the readings of one action or check, as it is written and then in other words.
func readingsOf(tokens Span, assertion bool) (all []Reading) {
	for _, each := range rewordings(tokens, assertion) {
		more := readingsAsWritten(each.words, assertion)
		if len(all) > 0 && len(all)+len(more) > maxReadings {
			break
		}
		for _, r := range more {
			r.Detours, r.Words = each.detours, each.words
			all = append(all, r)
		}
	}
	return all
}

func readingsAsWritten(tokens Span, assertion bool) []Reading {
	if assertion {
		return read(tokens, assertionOpening, assertions)
	}
	if checks := read(tokens, waitOpening, assertions); len(checks) > 0 {
		return checks
	}
	return append(read(tokens, actionOpening, actions), read(tokens, actionOpening, waits)...)
}

func read(tokens Span, opening []node, forms []form) []Reading {
	var readings []Reading
	for i := range forms {
		seen := map[string]bool{}
		matchAll(slices.Concat(opening, forms[i].pattern), tokens, bindings{}, func(rest Span, b bindings) {
			if len(rest) > 0 || len(readings) > maxReadings || !b.valid() {
				return
			}
			if forms[i].name == "request" && b["number"].Words() == "no" { // the form has that as "none" too
				return
			}
			if key := fmt.Sprint(b); !seen[key] {
				seen[key] = true
				readings = append(readings, Reading{Form: forms[i].name, Check: forms[i].check, slots: b, read: map[string]bool{}})
			}
		})
	}
	// The reading that takes the most words as grammar is the likeliest, and so the one that errors speak of.
	slices.SortStableFunc(readings, func(a, b Reading) int {
		if a.Form != b.Form {
			return 0
		}
		return len(a.slots["target"]) - len(b.slots["target"])
	})
	return readings
}

func whyUnreadable(tokens Span, assertion bool) string {
	whole := tokens.Text()
	otherKind := len(readingsOf(tokens, !assertion)) > 0
	switch {
	case otherKind && assertion:
		return "it reads as an action, which belongs in Step, not Expect"
	case otherKind:
		return "it reads as an assertion, which belongs in Expect, not Step"
	case whole.Has(renderer.Secret):
		return "a secret can only be typed, by itself, as in: type {{ secrets.password }} into Password"
	case whole.Has(renderer.Capture):
		return "a step reads one value, as in: read Order number into {% var order %}"
	case tokens.opensWith("accept dismiss confirm"):
		return "a browser dialog is answered in the step that opens it, as in: click Delete and accept the dialog"
	case tokens.has("download downloaded"):
		return `a download is checked in the step that starts it, as in: click Export and download "report.csv"`
	case len(tokens) > 1 && tokens[0].is("log sign login"):
		return `give the user and the password, as in: log in as "ada" with password {{ secrets.password }}`
	}
	return "it is in none of the forms that docs/builtin.md shows"
}
