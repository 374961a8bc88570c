package match

// This file says what the word for a kind of thing ("button", "product") means on a page.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// kind is what a word such as "button" means.
type kind struct {
	// sure lists the roles and kinds that the word always means. cousins lists those that only look the part, such as a link styled as
	// a button. A cousin matches only if the sentence also gives its name.
	sure, cousins string
	// also lists those that match with no name, but cost more than the sure ones.
	also string
	// marks are the words that show this kind in a class or an id.
	marks string
	// holds says that any text inside such a thing can name it: the row with "Bob".
	holds bool
	// encloses says that it is a part of the page with things in it, so that neither its title nor one of its fields is it.
	encloses bool
	// vague marks a word that pages mark up in too many ways for "none found" to prove that there is none.
	vague bool
}

// Markup returns the roles and kinds that a word always means, whether any text inside such a thing can name it (holds), and whether
// a page may have one that lacks those roles (vague).
func Markup(word sentence.Kind) (sure []string, holds, vague bool) {
	k := kinds[word]
	return strings.FieldsFunc(strings.ReplaceAll(k.sure, ", ", ","), func(r rune) bool { return r == ',' }), k.holds, k.vague || k.sure == ""
}

const (
	pressed  = "button, link, clickable, pressed text, tab, menuitem"
	boxes    = "box, region, group, form, tabpanel, article, complementary, item, table, list, <section>, <details>"
	messages = "status, alert, any message, any success, any error, any warning"
	texts    = "text, paragraph, heading, clickable, listitem, term, definition, link, " + cells
	choosers = "opener, widget, choices, radiogroup, button, clickable"
)

var kinds = map[sentence.Kind]kind{
	"button":       {sure: "button", cousins: pressed + ", <a>, radio, file, combobox, greyed text"},
	"link":         {sure: "link", cousins: pressed + ", greyed text"},
	"tab":          {sure: "tab", cousins: pressed + ", radio, tabpanel", marks: "tab"},
	"menu item":    {sure: "menuitem, menuitemcheckbox, menuitemradio", cousins: pressed + ", option, treeitem"},
	"option":       {sure: "option, radio, menuitem, menuitemradio, menuitemcheckbox", cousins: "checkbox, switch, box label, " + pressed},
	"icon":         {sure: "wordless, img", cousins: pressed + ", plain icon", vague: true},
	"image":        {sure: "img, <img>", cousins: "wordless, picture"},
	"logo":         {cousins: "img, <img>, wordless, picture", also: "header image", marks: "logo", vague: true},
	"heading":      {sure: "heading", cousins: "text, columnheader, caption"},
	"text":         {cousins: texts + ", button"},
	"badge":        {cousins: texts, marks: "badge"},
	"column":       {sure: "columnheader", cousins: cells + ", " + boxes, encloses: true},
	"cell":         {sure: cells},
	"progress bar": {sure: "progressbar", also: "gauge"},

	"field":      {sure: "field, listbox", cousins: "opener, widget, choices, radiogroup, box label, definition, status"},
	"textbox":    {sure: "textbox, searchbox, editable", cousins: typables},
	"editor":     {sure: "multi-line field", cousins: "field, widget", also: typables, vague: true},
	"search box": {sure: "searchbox", cousins: typables},
	"checkbox":   {sure: "checkbox", cousins: "switch, menuitemcheckbox, box label"},
	"radio":      {sure: "radio", cousins: "menuitemradio, box label"},
	"switch":     {sure: "switch", cousins: "checkbox, box label, toggle button, toggle"},
	"slider":     {sure: "slider"},
	"dropdown":   {sure: "combobox, listbox", cousins: choosers + ", textbox, link", also: "floating list"},

	"row":          {sure: "data row", cousins: Items + ", branch line", holds: true},
	"header row":   {also: "row of headers", vague: true},
	"item":         {sure: "listitem", cousins: Items + ", treeitem, option, menuitem", marks: "item", holds: true},
	"entry":        {sure: "data row, listitem, article, item", cousins: "treeitem, option, menuitem", holds: true, vague: true},
	"card":         {cousins: Items + ", region, group, box", also: "any card", marks: "card tile", holds: true, encloses: true},
	"article":      {sure: "article", cousins: Items, holds: true},
	"form":         {sure: "<form>, form, search", cousins: "group, region, box, " + dialogs, encloses: true},
	"dialog":       {sure: dialogs, holds: true},
	"popup":        {sure: dialogs + ", any popup, floating list", holds: true, vague: true},
	"confirmation": {sure: dialogs, holds: true, vague: true},
	"section":      {sure: "region, group, tabpanel, <section>, <details>", cousins: boxes + ", radiogroup, navigation, any sidebar, " + dialogs, marks: "panel", encloses: true, vague: true},
	"table":        {sure: "table, grid, treegrid, any table", cousins: "list, collection", encloses: true},
	"list":         {sure: "list, listbox", cousins: "combobox, collection", also: "table, grid, treegrid, tree, main run", encloses: true},
	"results":      {also: "table, grid, treegrid, list, listbox, collection", marks: "results", encloses: true, vague: true},
	"suggestions":  {sure: "floating list", also: "listbox", marks: "suggestions autocomplete", vague: true},
	"breadcrumb":   {marks: "breadcrumb breadcrumbs crumbs", vague: true},
	"tree":         {sure: "tree, treegrid", marks: "tree"},
	"menu":         {sure: "menu, floating list", also: "menubar, navigation, any popup, bar of links", cousins: choosers + ", link, menuitem, combobox, list, wordless", marks: "menu", vague: true},
	"navigation":   {sure: "navigation", also: "bar of links", marks: "nav navbar"},
	"toolbar":      {sure: "toolbar", marks: "toolbar"},
	"header":       {sure: "banner, any header", cousins: "columnheader, heading", marks: "header topbar navbar masthead", vague: true},
	"footer":       {sure: "contentinfo, any footer", marks: "footer"},
	"pager":        {sure: "any pager", vague: true},
	"sidebar":      {sure: "any sidebar", also: "column of links", vague: true},
	"main content": {sure: "main"},
	"frame":        {sure: "iframe"},

	"alert":           {sure: "alert, alertdialog", marks: "alert", holds: true},
	"status":          {sure: "status", holds: true, vague: true},
	"tooltip":         {sure: "tooltip", marks: "tooltip", holds: true},
	"error":           {sure: "any error", holds: true, vague: true},
	"success message": {sure: "any success", holds: true, vague: true},
	"warning":         {sure: "any warning", holds: true, vague: true},
	"spinner":         {sure: "any spinner", vague: true},
	"message":         {sure: "any message", cousins: messages + ", text, paragraph", holds: true, vague: true},
}

func hasKind(list, kind string) bool { return strings.Contains(", "+list+", ", ", "+kind+", ") }

// kindOf reports whether n is of the kind that a phrase names, and by what evidence.
func (p *Page) kindOf(n *Node, ph sentence.Phrase, v Verb) (_ evidence, ok bool) {
	k := kinds[ph.Kind]
	switch {
	case ph.Kind == "message" && p.listsMessages && ph.Name == nil:
		return "own word", n.isListedMessage()
	case ph.Kind == "" && ph.Word == "", n.is(k.sure), n.isButtonFor(ph):
		return "", true
	case ph.Kind == "search box" && n.Is("textbox, combobox, editable") && !n.Is("<select>") && n.Searches():
		return "", true
	case slices.ContainsFunc(strings.Fields(k.marks), func(word string) bool { return n.isMarked(word, markFillers) }):
		return "marked kind", true
	case ph.Name != nil && n.is(k.cousins) && (ph.Kind != "message" || !n.IsContent()) && (ph.Kind != "tab" || n.mayBeTab()) && !n.labelsAnother(k), n.is(k.also):
		return "cousin kind", true
	case ph.Kind == "breadcrumb" && n.isBreadcrumb():
		return "", true
	case ph.Word == "" || ph.Kind != "" && !k.holds && (ph.Name == nil || !n.Is("link") || !among(string(ph.Kind), " table list form section image ")):
		return "", false
	}
	return p.ownWord(n, ph, v)
}

// isButtonFor reports whether the phrase names a button, and n looks like one, whatever its role.
func (n *Node) isButtonFor(ph sentence.Phrase) bool {
	return ph.Kind == "button" && ph.Name != nil && n.Is("<button>")
}

// labelsAnother reports whether n is the label of a box that is not of kind k: that of a checkbox is no radio button.
func (n *Node) labelsAnother(k kind) bool {
	return n.Is("box label") && strings.Contains(tickables, k.sure) && k.sure != "" && slices.ContainsFunc(n.Parent.Inside(), func(box *Node) bool {
		return box.Is(tickables) && (n.Holds(box) || box.Called("label").Text == n.Text) && !box.Is(k.sure+", "+k.cousins)
	})
}

// mayBeTab reports whether n is in something that is marked as tabs, or has a control beside it, or one near it that is the current one.
func (n *Node) mayBeTab() bool {
	if n.Is("field") && !n.Is("radio") || n.Closest("treeitem, folded") != nil && n.Closest("listitem, treeitem").isStacked() {
		return false
	}
	for at, steps := n, 0; at.Parent != nil && steps < 4; at, steps = at.Parent, steps+1 {
		isPeer := func(other *Node) bool {
			return other.Shown() && other.Control && other.Worded() && !other.Is("field") && !at.Holds(other) && (isLevel(other.Box, n.Box) && gapBetween(other.Box, n.Box) < 100 || other.IsIn("selected"))
		}
		isMarked := slices.ContainsFunc(at.names, func(each name) bool { return each.isMark() && hasSynonym(each.words, "tab") })
		if isMarked || at.IsIn("selected") || at.Is("tabpanel, navigation") || slices.ContainsFunc(at.Parent.Inside()[:min(len(at.Parent.Inside()), 100)], isPeer) && at.Parent.Box.Height < tallestPanel/2 {
			return true
		}
	}
	return n.Closest("navigation") != nil
}

// IsContent reports whether n is a title, a control or a part of an item, and in nothing that is marked as a message.
func (n *Node) IsContent() bool {
	return n.Closest("heading, link, button, "+Items) != nil && n.Closest(messages+", "+dialogs) == nil && !n.Closest(Items).holdsField()
}

// holdsField reports whether n has a field to type into, beside which a message may stand.
func (n *Node) holdsField() bool { return len(n.Select(typables)) > 0 }

func (n *Node) isBreadcrumb() bool {
	return n.Is("navigation") && strings.Contains(strings.ToLower(n.Called("label").Text), "breadcrumb")
}

// Searches reports whether a field says that it searches, by its name or its place.
func (n *Node) Searches() bool {
	return n.Closest("search") != nil || slices.ContainsFunc(n.names, func(each name) bool {
		return !each.isMark() && each.Source != "value" && len(each.words) > 0 && each.words[0] == "search"
	})
}

// isMarked reports whether a class or an id of n ends in a word.
func (n *Node) isMarked(word, fillers string) bool {
	return slices.ContainsFunc(n.names, func(each name) bool {
		return each.isMark() && each.Source != "icon" && !each.offers(word) && slices.Contains(each.words, word) && endsIn(each.words, word, strings.ReplaceAll(fillers, " list ", " ")) ||
			word == "badge" && each.Source == "class" && endsIn(each.words, word, fillers)
	})
}

// itemFillers only say that a thing is one of many: "product-card".
const itemFillers = " box card container entry frame item pod preview root row tile wrapper "

// ownWord is kindOf for a word that is not a built-in kind, such as "product" or "invoice".
func (p *Page) ownWord(n *Node, ph sentence.Phrase, v Verb) (_ evidence, ok bool) {
	isItem := n.Is("data row, listitem, article, item, treeitem, option") && !n.Is("field")
	isOneOfMany := ph.Name != nil || ph.Ordinal != 0 || ph.State != "" // false for a plain "the wiki"
	switch {
	case ph.Numbered: // see [Page.numbers]
		return "word of its list", isItem
	case n.isMarked(ph.Word, itemFillers) && !n.Is("field, button") && (n.opening != nil || !n.Shown()):
		return "own word", true
	case isItem && (p.listSays(n, ph.Word) || isOneOfMany && n.hasColumnFor(ph) || n.run() == p.mainRun && isOneOfMany && p.dealsIn(ph.Word) && !p.hasOwnTitle(n.Parent)):
		return "word of its list", true
	case isItem && ph.Ordinal != 0 && ph.Name == nil && among(string(sentence.KindOf(ph.Scope.WithoutArticle())), " list table results "):
		return "word on the page", p.says(ph.Word) // "the first order in the list"
	case ph.Name != nil && (isItem || n.is(pressed) && v != Read):
		// "The Teapot discount" must not match Teapot's row. An action needs the word somewhere on the page; a check needs more.
		isKnown := p.says(ph.Word) || sentence.IsWholeThing(ph.Word)
		if !fits[v].acts {
			isKnown = (v == Place || v == anchor) && p.says(ph.Word) && (sentence.IsWholeThing(ph.Word) || p.shows(sentence.Plural(ph.Word))) && !p.isCaption(ph.Name.Text().String(), "term", "line")
		}
		isValue := p.isCaption(ph.Word, "term", "column", "line", "neighbour", "looks") && !fits[v].acts || n.Closest("row") != nil && p.isCaption(ph.Word, "column")
		return "word on the page", isKnown && !isValue && (!n.Is("button, menuitem") || ph.Name[0].Quoted)
	}
	return "", false
}

// ListsMessages reports whether the page's messages are the items of a list, as in a mailbox, and no notices.
func (p *Page) ListsMessages() bool { return p.listsMessages }

var asksForAMessage = regexp.MustCompile(`(?i)^(type|write|send|enter) (a|your) message\b`)

// isListedMessage reports whether n is a message in a mailbox, or in a chat that has a field for the next one.
func (n *Node) isListedMessage() bool {
	isMarked := n.Is(Items) && n.isMarked("message", itemFillers)
	return isMarked && n.Control || n.page.takesMessages && n.Is(Items) && !n.minor && (isMarked || n.Parent == n.page.mainRun && !n.Control) && len(n.Select("field")) == 0
}

// listSays reports whether an item's list is named after word: an item under the heading "Products" is a "product".
func (p *Page) listSays(item *Node, word string) bool {
	isAbout := func(each name) bool {
		switch {
		case each.isMark():
			return slices.Contains(each.words, sentence.Plural(word)) || len(each.words) > 1 && each.words[len(each.words)-2] == word && among(each.words[len(each.words)-1], " grid list table ")
		case each.Source == "heading" || each.Source == "label":
			return len(each.words) <= 4 && slices.Contains(each.words, sentence.Plural(word)) || each.folded == word+" list"
		}
		return false
	}
	// An item of a list inside a row or a card does not take the page's word.
	if item.Parent.Closest("data row, listitem, article") != nil || item.aside && !item.Is("listitem") {
		return false
	}
	for above := item.Parent; above != nil; above = above.Parent {
		// A name over both this list and the page's main list belongs to the main list.
		isOutweighed := above.Holds(p.mainRun) && !p.mainRun.Holds(item) && item.run().Role != p.mainRun.Role
		if slices.ContainsFunc(above.names, isAbout) {
			return !isOutweighed
		}
		if above.Parent == nil || above.Is("main") { // with no nearer name, use the page's title
			return !item.aside && !item.minor && !isOutweighed && slices.ContainsFunc(p.topics(), isAbout)
		}
	}
	return false
}

// hasColumnFor reports whether row n has the phrase's name under its word: "nightly" in the Job column, for "the nightly job".
func (n *Node) hasColumnFor(ph sentence.Phrase) bool {
	return n.Is("row") && slices.ContainsFunc(n.Select(cells), func(cell *Node) bool {
		return strings.EqualFold(cell.Called("column").Text, ph.Word) && strings.Contains(sentence.Letters(cell.Text), sentence.Letters(ph.Name.Text().String()))
	})
}

// numbers reports whether b's words are all of a cell that numbers its row as a word's thing: under "Order" or, in a list of orders, under "ID".
func (p *Page) numbers(b bearer, word string) bool {
	cell := b.holder.Closest(cells)
	if cell == nil || !b.node.Is("row") || b.closeness.partial() || len(newName(pageName(cell.Text, "")).words) != len(newName(b.name).words) {
		return false
	}
	header := newName(cell.Called("column"))
	rest := keep(header.words, func(each string) bool { return !among(each, " id no nr number ") })
	return slices.Equal(rest, []string{word}) || len(rest) == 0 && header.Text != "" && p.listSays(b.node, word)
}

// dealsIn reports whether the page is about a kind of thing, or its content offers to add one or to search them.
func (p *Page) dealsIn(word string) bool {
	offers := func(each name) bool { return !each.isMark() && each.offers(word) }
	if _, known := p.dealt[word]; !known {
		p.dealt[word] = slices.ContainsFunc(p.topics(), func(topic name) bool { return hasSynonym(topic.words, word) }) ||
			slices.ContainsFunc(p.Nodes, func(n *Node) bool { return n.Control && n.Shown() && !n.minor && slices.ContainsFunc(n.names, offers) })
	}
	return p.dealt[word]
}

// IsSortOf reports whether a phrase's name only says what sort of things they are, as in "the project cards" on a page of projects.
func (p *Page) IsSortOf(ph sentence.Phrase) bool {
	return len(ph.Name) == 1 && ph.Name[0].Word != "" && !ph.Name[0].Capitalised() && among(string(ph.Kind), " card row item entry ") && p.dealsIn(ph.Name[0].Word)
}

// offers reports whether a name is that of something which makes or finds a kind of thing: "Add study".
func (n name) offers(word string) bool {
	return len(n.words) > 1 && len(n.words) < 5 && among(n.words[0], " add create new search filter ") && sentence.KindOf(sentence.Words(word)) == "" && hasSynonym(n.words[1:], word)
}

// hasOwnTitle reports whether n stands under a heading other than the page's.
func (p *Page) hasOwnTitle(n *Node) bool {
	for ; n != nil; n = n.Parent {
		for _, title := range n.names {
			if title.Source == "heading" && !slices.ContainsFunc(p.topics(), func(topic name) bool { return topic.Text == title.Text }) {
				return true
			}
		}
	}
	return false
}

// topics returns what the page is about: the parts of its title, its top headings, and the selected links and tabs.
func (p *Page) topics() []name {
	if p.about != nil {
		return p.about
	}
	titles := titleParts.Split(p.Root().Text, -1)
	for _, n := range p.Nodes {
		isTitle := (n.Is("<h1>") || n.Called("class").Text == "title") && n.Parent.Closest(Items) == nil
		if n.Shown() && (isTitle || n.Is("link, tab") && n.IsIn("selected")) {
			titles = append(titles, n.Text)
		}
	}
	for _, title := range titles {
		p.about = append(p.about, newName(pageName(title, "heading")))
	}
	return p.about
}

// IsAbout reports whether the page's title or a heading has a word, in the singular or the plural.
func (p *Page) IsAbout(word string) bool {
	has := func(each name) bool { return hasSynonym(each.words, word) }
	return slices.ContainsFunc(p.topics(), has) || slices.ContainsFunc(p.Nodes, func(n *Node) bool {
		return n.Shown() && (n.Is("heading") && !n.aside || n.Is("link") && n.Closest("navigation").isBreadcrumb()) && has(newName(pageName(n.Text, "")))
	})
}

var titleParts = regexp.MustCompile(` [-–—|·›>] |: `)

// says reports whether the page shows a word anywhere, in the singular or the plural.
func (p *Page) says(word string) bool { return p.shows(word) || p.shows(sentence.Plural(word)) }

// shows reports whether a visible text or label has exactly that word, or an id or a class has it or a synonym.
func (p *Page) shows(word string) bool {
	return slices.ContainsFunc(p.bearersOf(word), func(b bearer) bool {
		have := newName(b.name)
		return b.node.Shown() && among(b.name.Source, " text label placeholder title id class ") && (slices.Contains(have.words, word) || have.isMark() && sentence.Stem(word) == word)
	})
}

// isCaption reports whether word is the caption of a value, as "Price" is. It then names that value and not a kind of item.
func (p *Page) isCaption(word string, sources ...string) bool {
	return slices.ContainsFunc(p.bearersOf(word), func(b bearer) bool {
		return b.closeness.Whole() && slices.Contains(sources, b.name.Source)
	})
}

// states has the test for each state that may come before a name: "the selected tab".
var states = map[sentence.State]func(*Node) bool{
	"visible":   (*Node).Shown,
	"enabled":   func(n *Node) bool { return !n.Has("disabled") },
	"disabled":  func(n *Node) bool { return n.Has("disabled") },
	"checked":   func(n *Node) bool { return n.Has("checked") },
	"unchecked": func(n *Node) bool { return !n.Has("checked") },
	"focused":   func(n *Node) bool { return n.Has("focused") },
	"pressed":   func(n *Node) bool { return n.Has("pressed") },
	"expanded":  func(n *Node) bool { return n.Has("expanded") },
	"collapsed": func(n *Node) bool { return n.States["expanded"] == "false" },
	"invalid":   func(n *Node) bool { return n.Has("invalid") },
	"required":  func(n *Node) bool { return n.Has("required") },
	"selected":  func(n *Node) bool { return n.Is("any selected") },
	"completed": func(n *Node) bool {
		return n.hasClass("completed", "done") || slices.ContainsFunc(n.Inside(), func(box *Node) bool { return box.Is("checkbox") && box.Has("checked") })
	},
}

// IsIn reports whether the page gives a sign that a node is in a state.
func (n *Node) IsIn(state sentence.State) bool { return states[state] != nil && states[state](n) }

// IsGreyed reports whether n is drawn as disabled, though the browser does not know it to be.
func (n *Node) IsGreyed() bool { return n.Is("any disabled") && !n.Has("disabled") }

func (n *Node) hasClass(endings ...string) bool {
	return slices.ContainsFunc(strings.Fields(n.States["class"]), func(class string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(class, ending) })
	})
}
