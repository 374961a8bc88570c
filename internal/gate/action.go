package gate

// This file holds the rules for params, secrets and captures, which are bound
// when the code runs, and for inputs that the code may skip or aim elsewhere.

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

func (t *trial) noSecretInCode() error {
	holds := func(text string) bool { return t.env.Hide.WithoutTokens(t.env.Hide.Redact(text)) != text }
	// If the author wrote it out, the step file has it anyway.
	if !holds(t.sentence.Text) && slices.ContainsFunc(t.code.Literals, func(l script.Literal) bool { return l.Of != "getByRole" && holds(l.Text) }) {
		return refuse("the code spells out the value of a secret; type secrets.NAME, and find elements by other text")
	}
	return nil
}

// hardCodes reports whether the code spells out a value that the sentence does
// not. One or two characters could be there for any reason.
func (t *trial) hardCodes(text string) bool {
	return utf8.RuneCountInString(text) > 2 && t.code.spells(text) && !has(t.sentence.Text, text)
}

func (t *trial) paramsInCode() error {
	for _, name := range slices.Sorted(maps.Keys(t.step.Params)) {
		if !t.code.names(name) {
			return refuse("the code does not use params.%s; its value changes from run to run", name)
		}
		if t.hardCodes(t.step.Params[name]) {
			return refuse("the code spells out today's value of params.%s; use params.%[1]s everywhere instead", name)
		}
	}
	return nil
}

// skipsInput reports whether the code contains more inputs than this run made.
func (t *trial) skipsInput() bool { return len(t.calls.where((*call).sent)) < t.code.inputs() }

// idle reports whether the step has an input to make, and nothing has made one.
func (t *trial) idle() bool {
	asked := t.code.inputs() > 0 || t.conditionHeld.Load() || t.sentence.Orders() && len(t.step.Captures) == 0
	return asked && len(t.halfRun) == 0 && !t.calls.any((*call).sent)
}

// mayBeIdle lets an action make no input only if its sentence has a condition ("if …") that no earlier code has found true.
func (t *trial) mayBeIdle() error {
	switch {
	case !t.idle():
		return nil
	case !t.sentence.HasCondition():
		return refuse(`the step's own action is optional: the code made no input. An action that may be left out needs an "if" in its sentence`)
	case t.conditionHeld.Load() || t.Heals() && t.old.origin == failedCode:
		return refuse("the step failed where it applied, and new code may not pass by doing nothing")
	}
	for _, v := range t.sentence.Values {
		if v.Quoted && !t.code.uses(v) {
			return refuse("the code made no input, and does not use %s from the sentence", v)
		}
	}
	return nil
}

// paramsAct refuses an action that does the same whatever a param holds.
func (t *trial) paramsAct() error {
	onPage := func(r script.Result) trace { return traceOf(r.Trace).onPage() }
	for _, v := range t.sentence.Values {
		if v.Param == "" || t.idle() || t.skipsInput() && anyHas(t.halfRun.entered(), v.Text) && !anyHas(t.calls.entered(), v.Text) {
			continue
		}
		if altered := t.with(v, others(v.Text)[0]); altered.Err == nil && slices.EqualFunc(onPage(altered), onPage(t.playback()), (*call).same) {
			return refuse("the code does the same whatever %s holds; use it", v)
		}
	}
	return nil
}

// unspelled returns the sentence's quoted texts of which the code contains not one word. For a heal it returns none.
func (t *trial) unspelled() (all []string) {
	for _, v := range t.sentence.Values {
		if words := strings.Fields(v.Text); v.Quoted && len(words) > 0 && !t.Heals() && !t.code.uses(v) && !slices.ContainsFunc(words, t.code.spells) {
			all = append(all, v.Text)
		}
	}
	return all
}

// followsQuotes refuses a new action that ignores a quoted text: it works another control although one has that name, or types a
// text that the sentence lacks. A date or a number may be typed in another form.
func (t *trial) followsQuotes() error {
	inputs := t.calls.inputs()
	typed := inputs.where(func(c *call) bool { return c.Does == op.Entering })
	invents := len(typed) == 1 && slices.ContainsFunc(typed[0].args(), func(text string) bool { return text != "" && t.code.spells(text) && !has(t.sentence.Text, text) })
	for _, text := range t.unspelled() {
		reached := inputs.any(func(c *call) bool {
			return has(c.element.Name+" "+c.element.Place, text) || c.element.Listed && has(c.element.Item, text)
		})
		if !reached && (invents && !digitRun.MatchString(text) || inputs.any(func(c *call) bool { return slices.Contains(c.passedOver, text) })) {
			return refuse("the code does not use %s, which the sentence names, and works or types something else", op.Quote(text))
		}
	}
	return nil
}

func (t *trial) usesSecrets() error {
	for _, name := range t.step.Secrets {
		types := func(c *call) bool {
			return c.Err == nil && slices.ContainsFunc(c.Op.Args, func(a any) bool { s, ok := a.(op.Secret); return ok && s.Name == name })
		}
		skipped := t.skipsInput() && t.code.names(name) && (t.idle() || t.halfRun.any(types))
		if !skipped && !t.calls.any(types) {
			return refuse("the code does not type secrets.%s, and typing is the only use of a secret", name)
		}
	}
	return nil
}

func (t *trial) capturesAreRead() error {
	for _, name := range t.step.Captures {
		captured, err := t.step.Accept(t.returned)
		switch today := strings.TrimSpace(captured[name]); {
		case err != nil:
			return &Refusal{err.Error()}
		case t.hardCodes(today) && !t.code.offers(today):
			return refuse("the code spells out %s, today's value of %s; find the element by its label or place, and read it", op.Quote(today), name)
		case !t.followsPage(name, today):
			return refuse("%s does not come from the page: it stays the same when the page says something else", name)
		}
	}
	return nil
}

// maxOtherPages bounds the probes of one capture.
const maxOtherPages = 1000

// followsPage reports whether a capture changes with the page's answers, and only with them.
func (t *trial) followsPage(name, today string) bool {
	capture := func(page ...alteration) string {
		captured, _ := t.step.Accept(t.playback(page...).Value) // a run that failed captures nothing
		return strings.TrimSpace(captured[name])
	}
	// The value alone is changed first, which keeps the words that the code parses it by.
	inPlace := func(shift func(string) string) alteration {
		return reworded(func(s string) string { return spelling(today).ReplaceAllStringFunc(s, shift) })
	}
	longer := func(s string) string { return s + "q" }
	pages := append([]alteration{inPlace(shiftDigits), inPlace(shiftLetters), inPlace(longer), reworded(longer)}, otherPages...)
	// Last, one text at a time is replaced by nonsense or by a string from the code. That changes a count of the rows that say
	// "Tea", whereas replacing every text at once would also lose the column's header.
	for _, word := range append([]string{"zq"}, t.code.arguments(func(of string) bool { return of == "" || of == "includes" })...) {
		for _, text := range t.calls.seen() {
			pages = append(pages, reworded(func(s string) string {
				if s == text {
					return word
				}
				return s
			}))
		}
	}
	return capture() == today && slices.ContainsFunc(pages[:min(len(pages), maxOtherPages)], func(page alteration) bool {
		other := capture(page)
		return other != "" && other != today
	})
}

// actsAlways lets a first action deal with a popup that comes only sometimes,
// but not make what the sentence orders depend on that, or on anything else.
func (t *trial) actsAlways() error {
	ordered := t.code.inputs() > 1 || t.code.inputs() == 1 && t.sentence.Orders()
	if t.Heals() || !ordered || len(t.halfRun) > 0 || t.sentence.Conditional() || !branches.MatchString(t.code.text) {
		return nil
	}
	own := t.calls.inputs()
	if named := own.where(func(c *call) bool { return t.named(c, nil) }); len(named) > 0 {
		own = named[len(named)-1:]
	}
	if !own.any(func(c *call) bool { return t.always(t.code, t.calls, c) }) {
		return refuse(`the step's own action is optional: the code passes without it. Put only a popup's dismissal under a condition, ` +
			`and the action after it; an action that may be left out needs an "if" in its sentence`)
	}
	return nil
}

// named reports whether c looks for a word or value of the sentence that none of the other calls looks for.
func (g *Gate) named(c *call, others trace) bool {
	return slices.ContainsFunc(g.sentence.Terms(), func(term string) bool { return (c.wants(term) || anyHas(c.titles, term)) && !others.wants(term) })
}

// branches finds the ways in which code may leave out an input and still pass.
var branches = regexp.MustCompile(`\b(if|for|while|switch|catch|finally|then|race|any|allSettled|forEach|map|toPass)\b|\?|&&|\|\|`)

// maxPlaces bounds the elements that [trial.always] removes or adds, one at a time.
const maxPlaces = 8

// always reports whether the input in is unconditional. It rehearses code without the input's element, and then with each other
// element in calls removed or added. Every rehearsal must either make the input or fail.
func (t *trial) always(code source, calls trace, in *call) bool {
	if !branches.MatchString(code.text) {
		return true
	}
	pages := []alteration{t.without(func(place string) bool { return place == in.place })}
	tried := map[string]bool{"": true}
	for _, c := range calls {
		if tried[c.place] || len(pages) > maxPlaces || !c.Does.Works() && !c.calls("isVisible", "isHidden", "count", "waitFor") {
			continue
		}
		if tried[c.place] = true; c.Err != nil || c.Op.Class == op.Read && empty(c.Value) != c.calls("isHidden") {
			pages = append(pages, appeared(c.place))
		} else {
			pages = append(pages, t.without(func(place string) bool { return strings.HasPrefix(place, c.place) }))
		}
	}
	return !slices.ContainsFunc(pages, func(page alteration) bool {
		run, err := t.rehearse(code, calls, page)
		// The input may take another form there, such as the same button in another row.
		return err == nil && !run.inputs().any(func(c *call) bool { return c.same(in) || !calls.any(c.same) && c.innermost() == in.innermost() })
	})
}

// without alters the page so that a locator finds nothing if gone is true of its source text.
func (t *trial) without(gone func(place string) bool) alteration {
	return func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		switch {
		case len(o.Locator) == 0 || !gone(o.Locator.String()):
			return op.Do(ctx, next, o)
		case changesPage(o) || o.Class == op.Scroll:
			return nil, &op.Error{Cause: op.NotFound, Message: o.String()}
		}
		o.Locator = append(slices.Clone(o.Locator), matching(":not(*)"))
		return op.Do(ctx, t.page.Driver(), o)
	}
}

// appeared alters the page so that the locator place, which finds nothing, seems to find one visible element.
func appeared(place string) alteration {
	return func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		if v, asked := map[string]any{"isVisible": true, "isHidden": false, "count": 1.0}[o.Method]; asked && o.Locator.String() == place {
			return v, nil
		}
		return op.Do(ctx, next, o)
	}
}
