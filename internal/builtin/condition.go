package builtin

// This file writes a step that applies only if something is shown.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// conditional writes `click "Got it" if it is visible`. The code must work whether or not the thing shows on a later run.
func (l *look) conditional(parsed sentence.Parsed) (answer, error) {
	subject := parsed.If.Target()
	condition := l.everythingCalled(subject, text.asWords)
	if subject == nil { // "it"
		subject = parsed.Whole[0].Target()
		condition = l.everythingCalled(subject, text.loosely)
		if it, err := l.find(subject, match.Click); err == nil && it.Node.Control && it.Cost < match.Loose {
			condition = it.loc
		}
	}
	if condition == nil {
		return answer{}, fmt.Errorf("it cannot tell how this page would show %s; name its text, in quotes", subject)
	}
	applies := (l.count(condition.shown()) > 0) != parsed.If.Negated()
	a, err := l.choose(parsed.Whole)
	if !applies && (err != nil || !parsed.If.Negated()) {
		// The action does not apply now, so any match is the wrong element. Build the locator from the words alone.
		i := slices.IndexFunc(parsed.Whole, func(r reading) bool {
			return r.Form == "click" && l.everythingCalled(r.Target(), text.loosely) != nil && r.Unread() == nil
		})
		if i < 0 {
			return answer{}, errors.New(`it is not on the page now, so only a click on a name can be written, as in: click "Close" if the dialog is shown`)
		}
		target := l.everythingCalled(parsed.Whole[i].Target(), text.loosely)
		if sentence.KindOf(subject.WithoutArticle()) != "" {
			target = condition.inside(target)
		}
		a, err = answer{code: act(target.shown(), "click")}, nil
	}
	test := map[bool]string{false: "await %s.count()", true: "!(await %s.count())"}[parsed.If.Negated()]
	a.code = slices.Concat(code{"if (" + fmt.Sprintf(test, condition.shown()) + ") {"}, a.code.Indented(), code{"}"})
	return a, err
}

// everythingCalled returns a locator for what s names, whether or not it is there, or nil.
func (l *look) everythingCalled(s span, as func(text) pattern) locator {
	for _, p := range sentence.Phrases(s) {
		sure, _, _ := match.Markup(p.Kind)
		switch {
		case p.Scope != nil || p.Sides != nil || p.Ordinal != 0 || p.State != "" || p.Kind == "" && p.Word != "":
		case p.Name == nil && len(sure) > 0 && ofKind(sure[len(sure)-1]) != nil:
			return ofKind(sure[len(sure)-1])
		case p.Name != nil && p.Name.Verbatim() && (p.Kind != "" || !p.Name.Trails()):
			name := as(textOf(p.Name))
			if l.count(by(op.ByText, name).shown()) == 0 && l.count(by(op.ByLabel, name).shown()) > 0 {
				return by(op.ByLabel, name)
			}
			return by(op.ByText, name)
		}
	}
	return nil
}
