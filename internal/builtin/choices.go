package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// selectFrom chooses from a dropdown of any make, a group of radio buttons, or an ARIA list.
func (l *look) selectFrom(r reading) (answer, error) {
	values := r.Values()
	h, err := l.widget(r.Target(), selectable, opener, typable)
	if errors.Is(err, errNothing) && len(values) == 1 && sentence.IsOpenList(r.Target()) {
		return l.on(values[0], &noun{roles: roles("option")}, "click")
	}
	if err != nil {
		return answer{}, err
	}
	// "Thu and Fri" is two choices where the page offers them one by one.
	if parts := values[0].Parts(); len(values) == 1 && parts != nil && !l.offersChoices(h.loc, values[0]) && l.offersChoices(h.loc, parts[0]) {
		values = parts
	}
	return l.chooseIn(h.loc, r.Target(), values)
}

// offersChoices reports whether the thing at loc shows its choices without being opened.
func (l *look) offersChoices(loc locator, value span) bool {
	if l.is(loc, "@role = 'radiogroup' or @role = 'menu' or @role = 'listbox' and not(@aria-haspopup or @aria-expanded)") {
		return true
	}
	return l.is(loc, "self::fieldset or @role = 'group' or count(.//*[@role = 'radio' or @type = 'radio' or @aria-pressed]) > 1") && len(l.hitsIn(loc, named(value), clickable, groupChoice)) > 0
}

// groupChoice is what a group offers: options, or the buttons of a segmented control.
var groupChoice = &noun{roles: roles("option radio menuitem menuitemradio checkbox button")}

func (l *look) chooseIn(list locator, name span, values []span) (answer, error) {
	if l.is(list, "self::select") && !inspect[bool](l, list, "inspectHasStandIn") {
		return l.selectOptions(list, values)
	}
	var a answer
	if !l.offersChoices(list, values[0]) {
		// Its options are not there until it opens, so only the run can tell.
		var options []string
		for _, value := range values {
			if textOf(value).has(renderer.Secret) {
				return answer{}, fmt.Errorf("a secret can only be typed, and %s is a list", name)
			}
			options = append(options, "{ label: "+textOf(value).js()+" }")
		}
		if l.is(list, "self::fieldset or @role = 'group'") {
			kinds := []string{"[role=combobox]", "select", "[aria-haspopup]", "input"}
			i := slices.IndexFunc(kinds, func(css string) bool { return l.count(list.find(css).visible()) > 0 })
			if i < 0 || l.count(list.find(kinds[i]).visible()) > 1 {
				return answer{}, fmt.Errorf("%w: a choice %s in %s", errNothing, values[0], name)
			}
			list = list.find(kinds[i]).visible()
		}
		return answer{code: act(list, "selectOption", listJS(options))}, nil
	}
	for _, value := range values {
		choices := l.hitsIn(list, named(value), clickable, groupChoice)
		if len(choices) == 0 && l.tolerance >= indirect { // a hidden radio button is drawn by its label
			label := list.find("label").with(textOf(value).loosely())
			choices = []hit{{loc: label, n: l.count(label)}}
		}
		if !isOne(choices) {
			return answer{}, fmt.Errorf("%s has no single choice %s", name, value)
		}
		a.code = append(a.code, l.pick(choices[0].loc)...)
	}
	return a, nil
}

func (l *look) pick(loc locator) code {
	if l.is(loc, "@type = 'radio' or @type = 'checkbox' or @role = 'radio' or @role = 'checkbox' or self::label") {
		return act(loc, "check")
	}
	return act(loc, "click")
}

func (l *look) selectOptions(list locator, values []span) (answer, error) {
	labels := l.texts(list.find("option"), "allTextContents")
	for i, label := range labels {
		labels[i] = strings.Join(strings.Fields(label), " ")
	}
	var options []string
	for _, value := range values {
		name := textOf(value)
		same := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !strings.EqualFold(label, name.String()) })
		switch {
		case name.has(renderer.Secret):
			return answer{}, fmt.Errorf("a secret can only be typed, and %s is a list", list)
		case slices.Contains(labels, name.String()):
			options = append(options, "{ label: "+name.js()+" }")
		case len(same) == 1 && !name.has(renderer.Param):
			options = append(options, "{ label: "+op.Quote(same[0])+" }")
		case l.count(list.find("option[value="+cssString(name.String())+"]")) == 1:
			options = append(options, "{ value: "+name.js()+" }")
		default:
			return answer{}, fmt.Errorf("%s has no option %s, only %.30q", list, value, labels[:min(len(labels), 20)])
		}
	}
	return answer{code: act(list, "selectOption", listJS(options))}, nil
}

func listsOffering(option span) locator {
	return selector("select").has(selector("option").hasText(textOf(sentence.Unwrapped(option)).loosely())).visible()
}

// chooseOne reads "choose Express", which names the choice but not its list.
func (l *look) chooseOne(r reading) (answer, error) {
	h, err := l.find(r.Target(), clickable)
	if name := sentence.Unwrapped(r.Target()); name.Single() {
		lists := listsOffering(name)
		switch n := l.count(lists); {
		case n > 1 || n == 1 && err == nil && !l.is(h.loc, "self::option"):
			return answer{}, fmt.Errorf("%w: %s; name the list, as in: select \"Pear\" from Fruit", errSeveral, name)
		case n == 1:
			return l.selectOptions(lists, []span{name})
		}
	}
	if err != nil {
		return l.chooseOfKind(r, err)
	}
	if l.is(h.loc, "self::option") { // reached by way of its list, which selectFrom reads
		return answer{}, nothingFits(r.Target())
	}
	return answer{code: l.pick(h.loc)}, nil
}

// chooseOfKind reads "select the Express shipping", whose last words name the list.
func (l *look) chooseOfKind(r reading, missing error) (answer, error) {
	words := r.Slot("target").WithoutArticle()
	for i := 1; i < len(words) && errors.Is(missing, errNothing) && l.tolerance == partial; i++ {
		if value := words[:i]; value.Single() && value.Verbatim() && !words[i].Capitalised() {
			restore := l.tolerate(indirect)
			a, err := l.selectFrom(r.With("values", value).With("target", words[i:]))
			if restore(); err == nil {
				return a, nil
			}
		}
	}
	return answer{}, missing
}

// filterBy is a choice of that name, wherever the page offers it.
func (l *look) filterBy(r reading) (answer, error) {
	return l.chooseOne(r.With("target", r.Slot("name")))
}
