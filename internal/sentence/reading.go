package sentence

import (
	"errors"
	"fmt"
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
	slots bindings
}

// Slot returns the words that a slot or a named group of the form took, or nil.
func (r Reading) Slot(name string) Span { return r.slots[name] }

// Has reports whether a slot or a named group took any words.
func (r Reading) Has(name string) bool { return r.slots[name] != nil }

// With returns r with other words in a slot.
func (r Reading) With(name string, s Span) Reading {
	r.slots = r.slots.with(name, s)
	return r
}

// Negated reports whether the verb is negated.
func (r Reading) Negated() bool { return r.Has("not") }

// Value returns what is to be typed or chosen.
func (r Reading) Value() Span { return ValueOf(r.slots["value"]) }

// Values returns the several things that are to be chosen.
func (r Reading) Values() []Span { return listOf(r.slots["values"], ValueOf) }

// Wording returns the text to look for.
func (r Reading) Wording() Span { return WordingOf(r.slots["text"]) }

// Wordings returns the several texts to look for.
func (r Reading) Wordings() []Span {
	return listOf(slices.Concat(r.slots["texts"], r.slots["quotes"]), WordingOf)
}

// Target returns what the reading is about, with the scope that stood apart
// from it. It is empty for the whole page.
func (r Reading) Target() Span { return Scoped(r.slots["target"], r.slots["scope"]) }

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

// Parse returns every reading of a sentence in the known forms, or says why there is none.
func Parse(step renderer.Prepared, assertion bool) ([]Reading, error) {
	tokens := tokenize(step)
	if len(tokens) > maxTokens {
		return nil, fmt.Errorf("it has more than %d words outside quotes", maxTokens)
	}
	readings := readingsOf(tokens, assertion)
	switch {
	case len(readings) > maxReadings:
		return nil, errors.New("it has too many readings; put names and values in quotes")
	case len(readings) == 0:
		return nil, errors.New(whyUnreadable(tokens, assertion))
	}
	return readings, nil
}

func readingsOf(tokens Span, assertion bool) []Reading {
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
		matchAll(slices.Concat(opening, forms[i].pattern), tokens, nil, func(rest Span, b bindings) {
			if len(rest) > 0 || len(readings) > maxReadings || !b.valid() {
				return
			}
			if key := fmt.Sprint(b); !seen[key] {
				seen[key] = true
				readings = append(readings, Reading{Form: forms[i].name, Check: forms[i].check, slots: b})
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
	case len(tokens) > 0 && tokens[0].Is("accept dismiss confirm"):
		return "a browser dialog is answered in the step that opens it, as in: click Delete and accept the dialog"
	case assertion:
		return `it knows forms such as: the page shows "Saved"; the Pay button is disabled; Total is "$5"; there are 3 rows; the URL contains "/cart"`
	}
	return `it knows forms such as: open /login; click Sign in; type "ada" into Username; select "Pear" from Fruit; check Remember me; press Enter`
}
