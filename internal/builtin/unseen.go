package builtin

// This file writes locators for things that the page may not have. A check for absence passes when its locator finds nothing, so the
// locator is made wide, and the sentence is declined if the locator could miss the thing.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// wanted is how many things a check hopes to find.
type wanted int

const (
	wantSome wanted = iota
	wantFew         // none will do, as for "at most 2"
	wantNone
)

// sought is a phrase that is looked for in a place, whether or not it is there.
type sought struct {
	sentence.Phrase
	place thing
	want  wanted
	// kinds, holds and vague are what [match.Markup] returns for the phrase's kind.
	kinds        []string
	holds, vague bool
}

// locatorEvenIfAbsent returns a locator for what s names, and the place that it is in, which must be there.
func (l *look) locatorEvenIfAbsent(s span, want wanted) (loc, scope locator, ok bool) {
	// The reading with the most grammar comes first: "radio button" is also a
	// button named "radio", which would be missing from any page.
	readings := sentence.Phrases(s)
	slices.SortStableFunc(readings, func(a, b sentence.Phrase) int { return len(a.Name) - len(b.Name) })
	// "The first row" is no row that says "first", nor "the selected row" one that says "selected".
	isQualified := slices.ContainsFunc(readings, func(p sentence.Phrase) bool { return p.Ordinal != 0 || p.State != "" })
	for _, p := range readings {
		if p.Kind == "" && p.Word == "" || p.Ordinal != 0 || isQualified && p.State == "" && p.Name != nil && !l.isWording(p.Name) || p.Sides != nil || sentence.HidesScope(p.Name) || sentence.IsClause(p.Name) {
			continue
		}
		if p.Kind == "message" && p.Name == nil && l.seen().ListsMessages() {
			p.Kind, p.Word = "", "message"
		}
		if l.seen().IsSortOf(p) {
			p.Kind, p.Word, p.Name = "", p.Name[0].Word, nil
		}
		q := sought{Phrase: p, want: want}
		q.kinds, q.holds, q.vague = match.Markup(p.Kind)
		var err error
		q.place, err = l.placeAt(p.Nearness, p.Scope)
		if all := l.allAlike(err); all != nil && want == wantNone {
			q.place, err = thing{loc: all}, nil
		}
		if err != nil || want != wantSome && !l.isName(q) || p.State != "" && (signOf(p.State) == nil || (want != wantSome || p.Kind == "row") && !states[p.State].sure) || p.Also != nil && !q.holds {
			continue
		}
		if things := l.allMeantBy(q); things != nil {
			if best := l.peek(s, match.Look); len(best) == 1 && p.Name != nil {
				l.pick(s, match.Look, best[0])
			}
			return q.place.loc.inside(qualified([]locator{things}, match.Match{Phrase: p})[0]), q.place.loc, true
		}
	}
	return nil, nil, false
}

// allMeantBy returns a locator for all that q could mean in its place, or nil if any locator might miss some.
func (l *look) allMeantBy(q sought) locator {
	isAny := slices.ContainsFunc(q.kinds, func(kind string) bool {
		return strings.HasPrefix(kind, "any ") && !slices.Contains([]string{"any sidebar", "any header", "any footer", "any table"}, kind)
	})
	switch {
	case q.Column != nil:
		if l.column(q.place.loc, textOf(q.Column)) == nil {
			return nil
		}
		return word(op.Row, textOf(q.Name).loosely()).option("column", textOf(q.Column).anywhere().Pattern)
	case q.Kind == "" || q.Kind == "card" || q.Kind == "item" && !l.uses(q):
		things := l.repeated(q.place, q.Word)
		if q.Kind == "card" && l.takesCards(q.place) && (things == nil || l.count(q.place.loc.inside(things)) == len(l.nodeOf(q.place).Select("any card"))) {
			things = anyOfKind("card") // this also finds the first card of a place that has none yet
		}
		switch {
		case things != nil && q.Name != nil && !l.isWording(q.Name): // "the study cards" need not say "study"
			return nil
		case things != nil && q.Name != nil && q.want == wantNone && q.Kind == "": // the page may have other things of that word, so its name alone counts too
			return things.with(textOf(q.Name).asWords()).or(by(op.ByText, textOf(q.Name).loosely()))
		case things != nil && q.Name != nil:
			return things.with(textOf(q.Name).asWords())
		case things != nil || q.Kind != "item":
			return things
		}
	case q.want == wantNone && slices.Contains(q.kinds, "any dialog"):
		return l.anyPanel(q)
	case q.want != wantSome && q.Kind == "message" && (q.place.Node.Is(match.Items) || q.Name == nil && l.keepsMessages(q.Word)):
		// "No message from Bob" may be about the item itself.
		return nil
	case q.want == wantNone && isAny:
		return l.anyNotice(q)
	}
	if q.vague || l.mayLackRole(q) {
		return nil
	}
	return l.allByRole(q)
}

// repeated returns a locator, relative to place, for the items that the page calls by a word such as "product", or nil.
func (l *look) repeated(place thing, one string) locator {
	all := l.seen().Things(one, l.nodeOf(place))
	loc := l.allOf(place, all, match.Place)
	for _, words := range []string{one + " list", sentence.Plural(one) + " list", sentence.Plural(one) + " table"} {
		if lists := l.rank(place, phraseOf(words), match.Place); len(all) == 0 && len(lists) == 1 && lists[0].Node.Is("list, table, grid") {
			loc = l.locate(lists[0], match.Place).inside(itemsOf(lists[0].Node))
		}
	}
	if len(loc) <= len(place.loc) || loc[:len(place.loc)].String() != place.loc.String() {
		return nil
	}
	return loc[len(place.loc):]
}

// keepsMessages reports whether a word such as "notification" may mean what the page collects: it is a mailbox, or has a count of them.
func (l *look) keepsMessages(word string) bool {
	counts := func(m match.Match) bool { return strings.ContainsAny(m.Node.Text, digits) }
	return slices.ContainsFunc([]string{"inbox", "chat"}, l.seen().IsAbout) || slices.ContainsFunc(l.peek(phraseOf(sentence.Plain(sentence.Plural(word)).Quoted()), match.Click), counts)
}

// takesCards reports whether a place has things that look like cards, or has no items while its like have cards, as on a board.
func (l *look) takesCards(place thing) bool {
	n := l.nodeOf(place)
	return len(n.Select("any card")) > 0 || n.Is(match.Items) && len(n.Select(match.Items)) == 0 && len(n.Parent.Select("any card")) > 0
}

// itemsOf returns the locator for the rows of a table, or the items of a list.
func itemsOf(list *match.Node) locator {
	if list.Is("table, grid, treegrid") || !list.Is("list") && len(list.Select("row")) > 0 {
		return dataRows
	}
	return anyRole("listitem")
}

// known returns the nodes of q's kind in its place, hidden ones too. They show how this page marks up that kind.
func (l *look) known(q sought) []*match.Node {
	kinds := strings.Replace(strings.Join(q.kinds, ", "), "data row", "row", 1)
	return slices.DeleteFunc(slices.Clone(l.nodeOf(q.place).Inside()), func(n *match.Node) bool {
		return !n.Is(kinds) || q.Kind == "item" && q.place.Node == nil && n.Closest("navigation, contentinfo") != nil
	})
}

func (l *look) uses(q sought) bool { return len(l.known(q)) > 0 }

// marksUp is like uses, without the rows that are only drawn, which a change of style may hide from a search.
func (l *look) marksUp(q sought) bool {
	return slices.ContainsFunc(l.known(q), func(n *match.Node) bool { return !n.Is("drawn") })
}

// isName reports whether q's name is surely a name and not a description. "No shiny buttons" would pass on any page, since no button
// is named "shiny".
func (l *look) isName(q sought) bool {
	if q.Name == nil || l.isWording(q.Name) {
		return true
	}
	return sentence.StateOf(q.Name) == "" && slices.ContainsFunc(l.known(q), func(n *match.Node) bool {
		return strings.Contains(sentence.Letters(n.Called("label", "content").Text+" "+n.Text), sentence.Letters(q.Name.Text().String()))
	})
}

// says reports whether a place shows a text.
func (l *look) says(place thing, text pattern) bool {
	return l.count(place.loc.inside(by(op.ByText, text)).shown()) > 0
}

// mayLackRole reports whether the page may show what q means in a way that no search by role would find.
func (l *look) mayLackRole(q sought) bool {
	isUnlabelled := func(n *match.Node) bool {
		return n.Shown() && n.Called("label", "placeholder", "caption", "title").Text == ""
	}
	switch {
	case q.Kind == "field" && q.Name != nil && slices.ContainsFunc(l.known(q), isUnlabelled): // the words may stand for its label
		return l.says(q.place, textOf(q.Name).loosely())
	case q.Kind == "button" || q.Kind == "link" || q.Kind == "dialog" || l.uses(q): // the first three are sought by more than their roles
		return false
	case q.Name != nil:
		return l.says(q.place, textOf(q.Name).loosely())
	case q.Kind == "table" && l.hadTable():
		return false
	case q.Kind == "switch" && len(l.nodeOf(q.place).Select("checkbox")) > 0: // it may be drawn as one
		return true
	case len(l.seen().Things(string(q.Kind), l.nodeOf(q.place))) > 0: // such as tabs that only a class marks
		return true
	}
	return slices.Contains([]sentence.Kind{"row", "item", "article", "table", "list", "tooltip"}, q.Kind) && slices.ContainsFunc(l.nodeOf(q.place).Select("item, rowless table"), func(n *match.Node) bool {
		return n.Closest("navigation, banner, contentinfo, menu, tablist, toolbar") == nil
	})
}

// wordingOf recognises a kind of message by its words, for pages whose markup does not mark it.
var wordingOf = map[sentence.Kind]pattern{
	"error":           expression("i", `\b(error|invalid|incorrect|wrong|failed)\b(?!\?)`),
	"success message": expression("i", `\bsuccess(ful|fully)?\b`),
}

// anyNotice returns all that could be a message, a spinner or the like, for a check that there is none.
func (l *look) anyNotice(q sought) locator {
	everything := ofKind(q.kinds[0])
	wording, isWorded := wordingOf[q.Kind]
	switch said := q.place.loc.inside(by(op.ByText, wording)).shown(); {
	case q.Name != nil && q.Name.Verbatim() && !l.says(q.place, textOf(q.Name).asPart()):
		return by(op.ByText, textOf(q.Name).asPart())
	case q.Name != nil:
		return nil
	case q.Kind == "warning": // a person would call a red banner one too
		return everything.or(anyOfKind("error"))
	case !isWorded:
	// Search by the words too, unless ordinary data or controls on this page have such words.
	case l.count(said) == 0:
		return everything.or(by(op.ByText, wording))
	case l.count(said.and(selector(":not(:is(a, button, label, table, li, nav), :is(a, button, label, table, li, nav) *)"))) > 0:
		return nil
	}
	return everything
}

// anyPanel returns what a dialog of q's name could be, also in an app that does not give it the role.
func (l *look) anyPanel(q sought) locator {
	everything := anyOfKind(map[bool]string{true: "popup", false: "dialog"}[q.Kind == "popup"])
	if q.Name == nil {
		return everything
	}
	name := textOf(q.Name)
	panels := l.widest(q, everything).or(byRole("dialog", name.asWords()))
	if title := byRole("heading", name.loosely()); l.count(q.place.loc.inside(title)) == 0 {
		return panels.or(title)
	}
	return panels
}

// widest filters things by q's name. For an absence check it matches inside words too, unless that finds something now.
func (l *look) widest(q sought, things locator) locator {
	name := textOf(q.Name)
	switch wide := things.with(name.asPart()); {
	case q.want == wantNone && l.count(q.place.loc.inside(wide)) == 0:
		return wide
	case q.want != wantNone && l.wholeNamesOnly():
		return things.with(name.loosely())
	}
	return things.with(name.asWords())
}

// negations turn a partial name into its opposite: "Don't save".
const negations = `(\b(not|no|never|cancel|undo|stop|without)|n['’]t)\b.*`

// nameAmong returns the pattern for q's name. It prefers the whole name, and keeps "Save" from matching a "Don't save" on the page.
func (l *look) nameAmong(q sought) pattern {
	name, absent := textOf(q.Name), q.want == wantNone
	occurs := func(m pattern) bool {
		return slices.ContainsFunc(l.known(q), func(n *match.Node) bool { return !n.Is(noRoles) && l.count(q.place.loc.inside(byRole(n.Role, m))) > 0 })
	}
	switch {
	case !absent && (l.wholeNamesOnly() || occurs(name.loosely())):
		return name.loosely()
	case !absent && (q.Kind == "button" || q.Kind == "menu item"): // "Delete account" is not "Account"
		return name.leading()
	case occurs(name.regexp(negations, "", "i")):
		return expression("i", `^(?!.*`+negations, name, `).*\b`, name, `\b`)
	}
	return name.asWords()
}

// fileButton matches what browsers write on the button of a file field, whatever its label.
var fileButton = regexp.MustCompile(`(?i)^(choose files?|browse)\W*$`)

// allByRole returns all that q could mean, by the first of its kinds and by any other that the page uses.
func (l *look) allByRole(q sought) (all locator) {
	name, absent := textOf(q.Name), q.want == wantNone
	if q.Name != nil && q.holds && absent && !l.marksUp(q) && !l.says(q.place, name.asPart()) && q.Kind != "alert" {
		return by(op.ByText, name.asPart()) // the page has no such row to show its markup, so look for the text anywhere
	}
	for i, kind := range q.kinds {
		loc := ofKind(kind)
		switch {
		case loc == nil || i > 0 && len(l.nodeOf(q.place).Select(kind)) == 0:
			continue
		case q.Name == nil && q.place.Node == nil && (kind == "list" || kind == "listitem") && l.count(loc.and(selector(outsideNavigation))) < l.count(loc):
			loc = loc.and(selector(outsideNavigation))
		case q.Name == nil:
		case kind == "field":
			loc = word(op.Field, l.nameAmong(q))
		case q.Kind == "row" || q.Kind == "item" || loc[0].Kind != op.ByRole:
			loc = l.widest(q, loc)
		case q.holds || q.Kind == "table" || q.Kind == "list" || q.Kind == "form":
			loc = byRole(kind, name.asWords()).or(l.widest(q, loc))
		default:
			loc = byRole(kind, l.nameAmong(q))
		}
		all = all.or(loc)
	}
	switch {
	case q.Kind == "alert" && q.Name == nil:
		if all = all.or(selector(".alert")); absent {
			all = all.or(anyOfKind("error")).or(anyOfKind("message"))
		}
	case q.Kind == "switch" && absent && q.Name == nil && !l.uses(q):
		return all.or(anyRole("checkbox"))
	case !absent || q.Name == nil || all == nil:
	case q.Kind == "button" || q.Kind == "link": // "no Save button" also fails on a Save link, and the other way round
		if all = all.or(byRole(map[sentence.Kind]string{"button": "link", "link": "button"}[q.Kind], name.loosely())); fileButton.MatchString(name.String()) {
			return all.or(selector("input[type=file]"))
		}
	case q.Kind == "option" && len(l.nodeOf(q.place).Select("<select>")) > 0: // a closed one shows only its choice
		return all.or(by(op.ByText, name.loosely())).or(selector("select").has(selector("option").hasText(name.loosely())))
	case !l.uses(q): // nothing shows how this page would mark one up, so its words alone count
		return all.or(by(op.ByText, name.loosely()))
	}
	return all
}
