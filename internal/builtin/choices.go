package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// selectFrom chooses from a dropdown of any make, a group of radio buttons, or an ARIA list.
func (l *look) selectFrom(r reading) (answer, error) {
	values := r.Values()
	if len(values) == 1 && sentence.IsOpenList(r.Target()) && !l.has(r.Target(), match.Choose) {
		return l.on(phraseOf(values[0], "option"), match.Click, "click")
	}
	h, err := l.field(r.Target(), match.Choose)
	if err != nil || h.Node.Is("menu, menubar, navigation") || h.Phrase.Kind == "list" && !h.Node.Is("<select>, listbox") {
		// The target may be a place that shows the choice, and not a field: select "Bob" in the sidebar.
		if len(values) == 1 && l.has(sentence.Scoped(values[0], r.Target()), match.Click) {
			l.picks, l.cost = nil, 0
			return l.chooseOne(r.About(sentence.Scoped(values[0], r.Target())))
		} else if err != nil {
			return answer{}, err
		}
	}
	// "Thu and Fri" is two choices where the page offers them one by one.
	if parts := values[0].Parts(); len(values) == 1 && parts != nil && !l.offersChoices(h, values[0]) && l.offersChoices(h, parts[0]) {
		values = parts
	}
	return l.chooseIn(h, r.Target(), values)
}

// offersChoices reports whether a list shows its choices without being opened.
func (l *look) offersChoices(list thing, value span) bool {
	if list.Node.Is("radiogroup, menu") || list.Node.Is("listbox") && !list.Node.Is("opener, toggle, <select>") {
		return true
	}
	return !list.Node.Is("field, opener") && len(l.rank(list, value, match.Click)) > 0 && (list.Node.Is("group") || len(list.Node.Select("radio, checkbox, button, box label")) > 1)
}

func (l *look) chooseIn(list thing, name span, values []span) (a answer, err error) {
	if slices.ContainsFunc(values, func(value span) bool { return textOf(value).has(renderer.Secret) }) {
		return answer{}, fmt.Errorf("a secret can only be typed, and %s is a list", name)
	}
	switch {
	case list.Node.Is("<select>") && !list.Node.Is("stood in for"):
		return l.selectOptions(list, values)
	case l.offersChoices(list, values[0]):
		for _, value := range values {
			choice, err := l.findIn(list, value, match.Click)
			if err != nil {
				return answer{}, fmt.Errorf("%s has no single choice %s", name, value)
			}
			a.code = append(a.code, pick(choice)...)
		}
		return a, nil
	case list.Node.Is("group"):
		if list, err = l.findIn(list, phraseOf("the dropdown"), match.Choose); err != nil {
			return answer{}, nothingFits("%s offers no choice %s", name, values[0])
		}
	}
	// The options do not exist until the list opens, so they cannot be checked here.
	var options []string
	for _, value := range values {
		options = append(options, "{ label: "+textOf(value).js()+" }")
	}
	return answer{code: act(list.loc, "selectOption", listJS(options))}, nil
}

func pick(choice thing) code {
	if choice.Node.Is("radio, checkbox, box label") {
		return act(choice.loc, "check")
	}
	return act(choice.loc, "click")
}

func (l *look) selectOptions(list thing, values []span) (answer, error) {
	labels := l.texts(list.loc.find("option"), "allTextContents")
	for i, label := range labels {
		labels[i] = strings.Join(strings.Fields(label), " ")
	}
	var options []string
	for _, value := range values {
		name := textOf(value)
		same := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !strings.EqualFold(label, name.String()) })
		switch {
		case slices.Contains(labels, name.String()):
			options = append(options, "{ label: "+name.js()+" }")
		case len(same) == 1 && !name.has(renderer.Param):
			options = append(options, "{ label: "+op.Quote(same[0])+" }")
		case l.count(list.loc.find("option[value="+cssString(name.String())+"]")) == 1:
			options = append(options, "{ value: "+name.js()+" }")
		default:
			return answer{}, fmt.Errorf("%s has no option %s, only %.30q", list.loc, value, labels[:min(len(labels), 20)])
		}
	}
	return answer{code: act(list.loc, "selectOption", listJS(options))}, nil
}

// listsOffering returns the <select> elements that have an option.
func (l *look) listsOffering(option span) []*match.Node {
	label := sentence.Unwrapped(option).Text().String()
	return slices.DeleteFunc(l.seen().Root().Select("<select>"), func(n *match.Node) bool {
		return !slices.ContainsFunc(n.Names, func(name page.Name) bool { return name.Source == "option" && strings.EqualFold(name.Text, label) })
	})
}

// chooseOne reads "choose Express", which names the choice but not its list.
func (l *look) chooseOne(r reading) (answer, error) {
	target := r.Target()
	isControl := slices.ContainsFunc(l.peek(target, match.Click), func(m match.Match) bool { return m.Closeness.Whole() && !m.Node.Is("<select>") })
	switch lists := l.listsOffering(target); {
	case len(lists) > 1 || len(lists) == 1 && isControl:
		return answer{}, fmt.Errorf("%w: %s; name the list, as in: select \"Pear\" from Fruit", errSeveral, target)
	case len(lists) == 1:
		list, err := l.described(lists[0], match.Choose)
		if err != nil {
			return answer{}, err
		}
		return l.chooseIn(list, target, []span{sentence.Unwrapped(target)})
	}
	// A row is selected by its box.
	if best := l.peek(target, match.Click); len(best) == 1 && best[0].Node.Is("row") && len(best[0].Node.Select("checkbox")) == 1 {
		return l.setChecked(r)
	}
	h, err := l.find(target, match.Click)
	if err != nil {
		return l.chooseOfKind(r, err)
	}
	if h.Place != nil && h.Place.Node.Is("field, opener") && !h.Place.Node.Is("listbox") { // that is a choice from a list, which selectFrom reads
		return answer{}, nothingFits("%s is what the list shows now", target)
	}
	if h.Holder != nil {
		return l.click(r)
	}
	if h.Place != nil { // selectFrom reads the same words as a choice from that list, and should win
		l.cost += 2 * match.Lead
	}
	return answer{code: pick(h)}, nil
}

// chooseOfKind reads "select the Express shipping", whose last words name the list.
func (l *look) chooseOfKind(r reading, missing error) (answer, error) {
	words := r.Slot("target").WithoutArticle()
	for i := 1; i < len(words) && errors.Is(missing, errNothing); i++ {
		if value := words[:i]; value.Single() && value.Verbatim() && !words[:i+1].Trails() && !words[i].Capitalised() && l.has(words[i:], match.Choose) {
			l.cost = match.Loose
			return l.selectFrom(r.With("values", value).With("target", words[i:]))
		}
	}
	return answer{}, missing
}

// filterBy reads "filter by Paid" as "choose Paid".
func (l *look) filterBy(r reading) (answer, error) {
	return l.chooseOne(r.With("target", r.Slot("name")))
}
