package match

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// bearer is a node together with one name of it that matches some words.
type bearer struct {
	node      *Node
	name      page.Name
	closeness Closeness
	// holder is the node that shows the words, if that is not the node itself.
	holder *Node
	// outer says that an item inside the node has the words too.
	outer bool
}

func pageName(text, source string) page.Name { return page.Name{Text: text, Source: source} }

// bearersOf returns every pair of a node and a name that matches the words, whatever the verb.
func (p *Page) bearersOf(words string) []bearer {
	all, known := p.bearers[words]
	if known {
		return all
	}
	want := newName(pageName(words, ""))
	captions := captionPatterns(want)
	for _, n := range p.Nodes[1:] {
		for _, have := range n.names {
			closeness := compare(want, have)
			if closeness == "" && n.is("wordless") && !have.isMark() && have.Source != "column" && onlyWords.MatchString(want.folded) && compareMark(want.words, have.words) == Exact {
				closeness = Scattered // "the trash icon" is the one that is labelled Delete
			}
			if closeness == "" {
				continue
			}
			b := bearer{node: n, name: have.Name, closeness: closeness}
			all = append(append(all, b), p.lentBy(b)...)
			if have.Source == "text" && !closeness.Whole() {
				all = append(all, captions.valuesIn(n)...)
			}
		}
		all = append(all, n.byLooks(want)...)
	}
	// A table or a form can also be named after the page: "the users table" on the Users page.
	if slices.ContainsFunc(p.topics(), func(topic name) bool { c := compare(want, topic); return c != "" && !c.partial() }) {
		for _, n := range p.Root().Select("main, table, grid, treegrid, list, <form>, searchbox, textbox") {
			if !n.aside && (!n.Is("textbox") || n.Searches()) && n.Parent.Closest(Items) == nil {
				all = append(all, bearer{node: n, name: pageName(words, "topic"), closeness: Exact})
			}
		}
	}
	p.bearers[words] = all
	return all
}

// lentBy returns the nodes that borrow b's name: the containers around a text, and the lists and forms under a heading.
func (p *Page) lentBy(b bearer) (all []bearer) {
	outer := false
	lend := func(n *Node, source string) {
		all = append(all, bearer{n, pageName(b.name.Text, source), b.closeness, b.node, outer})
	}
	switch source := b.name.Source; {
	case source == "heading":
		for _, n := range b.node.Select("table, grid, treegrid, tree, list, <form>") {
			lend(n, "section")
		}
	case (source == "text" || source == "value" || source == "alt") && b.node.Shown() && b.closeness != Reworded && b.closeness != Scattered:
		opens := source == "text" && !b.closeness.partial() && !b.node.Is("heading, columnheader") && b.node.Closest("link, tab, field, row") == nil
		for n := b.node; n.Parent != nil; n = n.Parent {
			opens = opens && (n == b.node || n.opening == b.node && !n.Is("main") && !n.holdsPeerOf(b.node))
			if opens && n != b.node && n.Text != b.node.Text && n.Closest("heading") == nil || n != b.node && b.closeness.Whole() && n.isTitledBy(b.node.Parent.Closest("heading")) {
				lend(n, "opening")
				for _, inner := range n.Select("table, grid, treegrid, tree, list") {
					lend(inner, "section")
				}
			}
			if !n.Is("box, text, paragraph, "+cells) || len(n.Kinds) > 0 || n.Called("class", "id").Text != "" || n.is("branch line") {
				lend(n, "holds")
			}
			outer = outer || n.Is(Items) && n.Text != b.node.Text
		}
	}
	return all
}

// isTitledBy reports whether n is the part of the page that a heading in it is the title of.
func (n *Node) isTitledBy(heading *Node) bool {
	return n.Holds(heading) && sentence.Letters(n.Called("heading").Text) == sentence.Letters(heading.Text)
}

// captions find a caption in the same text as its value, as ui.value does.
type captions struct{ line, sentence *regexp.Regexp }

func captionPatterns(want name) captions {
	words := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(want.folded, "")), " ", `\s+`)
	return captions{
		line:     regexp.MustCompile(`(?im)(^|[·|,;] )\s*` + words + ` *: *\S`),
		sentence: regexp.MustCompile(`(?im)(^|[^a-z -]|[^a-z][ -]|\b(your|the) )` + words + `(:| is\b| *#| ([^\s(]\S*)?\d)`),
	}
}

func (c captions) valuesIn(n *Node) []bearer {
	switch {
	case n.Is("box"): // its text is that of its parts
		if len(n.Inside()) > 3 || strings.Contains(n.Text, "\n") {
			return nil
		}
		fallthrough
	case c.line.MatchString(n.Text):
		if c.line.MatchString(n.Text) {
			return []bearer{{node: n, name: pageName("", "line"), closeness: Exact}}
		}
	case c.sentence.MatchString(n.Text):
		return []bearer{{node: n, name: pageName("", "sentence"), closeness: Exact}}
	}
	return nil
}

var money = regexp.MustCompile(`^[-−]?([$€£¥₹]\s?\d[\d.,]*|\d[\d.,\s\x{a0}]*[$€£¥₹])$`)

// byLooks matches n by what it looks like: an amount of money is a "price", and a heading is a "name". With several words, the
// earlier ones may come from its ancestors: a .badge inside the Cart link is the "cart badge".
func (n *Node) byLooks(want name) []bearer {
	if len(want.words) == 0 {
		return nil
	}
	last := want.words[len(want.words)-1]
	if len(want.words) == 1 {
		if meaning(last) == "price" && money.MatchString(n.Text) || meaning(last) == "name" && n.Is("heading") {
			return []bearer{{node: n, name: pageName(meaning(last), "looks"), closeness: Exact}}
		}
		return nil
	}
	i := slices.IndexFunc(n.names, func(each name) bool { return each.isMark() && endsIn(each.words, last, markFillers) })
	if i < 0 || last == "icon" || !n.isQualifiedBy(want.words[:len(want.words)-1]) {
		return nil
	}
	return []bearer{{node: n, name: n.names[i].Name, closeness: Reworded}}
}

// isQualifiedBy reports whether each word is in a mark of n or of what is close around it, or in the name of a control there.
func (n *Node) isQualifiedBy(words []string) bool {
	var near []string
	for at, steps := n, 0; at != nil && steps < 3; at, steps = at.Parent, steps+1 {
		for _, each := range at.names {
			if each.isMark() || at.Control && at != n {
				near = append(near, each.words...)
			}
		}
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !hasSynonym(near, word) })
}

// counts reports whether this name may be used to match the node, given the verb and the phrase.
func (b bearer) counts(v Verb, ph sentence.Phrase) bool {
	n, source := b.node, b.name.Source
	kindIsSaid := ph.Kind != "" || ph.Word != ""
	switch {
	case !among(source, fits[v].sources) && (source != "text" && source != "topic" || !kindIsSaid || v == Place):
		return false
	case b.closeness == Reworded && ph.Kind == "column" && ph.Name[0].Quoted && !n.Is("columnheader, "+cells):
		return false // the section "Totals" is not the column "Total"
	case (v == Read || v == Place) && !kindIsSaid && !ph.Name.Verbatim() && kinds[sentence.KindOf(ph.Name.WithoutArticle())].encloses && (n.Closest(pressables) != nil || source == "caption"):
		return false // "the table" is not the tab Table, nor "the results" the field under that title
	case b.closeness == Scattered && !n.Control, b.isLessThanThePlace(v, ph), b.isMoreThanThePlace(v, ph):
		return false
	case v == Read && !kindIsSaid && !n.Is("field, "+pressables) && strings.EqualFold(n.Text, ph.Name.Text().String()),
		v == Read && ph.Kind == "badge" && n.Text == b.name.Text && (b.closeness.Whole() || b.closeness == Reworded):
		return false // a caption is not its own value
	case b.closeness.partial() && !b.mayBePartial(v, ph):
		return false
	}
	switch source {
	case "holds":
		if n.page.IsSortOf(ph) {
			return false
		}
		if heading := b.holder.Closest("heading"); heading != nil && !n.Is("row") &&
			slices.ContainsFunc(n.Inside()[:min(len(n.Inside()), 500)], func(other *Node) bool { return other.Tag == heading.Tag && other != heading && other.Shown() }) {
			return false // one of several headings names only its own part
		}
		return kinds[ph.Kind].holds || ph.Word != "" && ph.Kind == "" || v == Place && !kindIsSaid && n.Is(Items) && b.closeness.Whole()
	case "opening", "section", "heading":
		if v == Place && !kindIsSaid || v == anchor {
			return true
		}
		// A control is not called after the heading over it, unless it is a list that shows its choices.
		return (!n.Control || source == "opening" && n.Is("clickable")) && !among(string(ph.Kind), " heading text badge ") && (kindIsSaid || v != Click && v != Look && v != Point)
	case "caption": // words before a button are its caption only if it is to hold a value
		isPartOfValue := n.Parent.Called("neighbour").Text == b.name.Text && n.Parent.Text != n.Text
		return n.Is("field, opener, radiogroup, listbox") || fits[v].strict && v != Follow || v == Read && !isPartOfValue || ph.Kind == "dropdown" || ph.Kind == "field"
	case "column":
		return n.Is("field") || v == Read || ph.Kind == "cell" || v == Place && (ph.Kind == "column" || !kindIsSaid && ph.Scope != nil && ph.Nearness == sentence.Beside)
	case "text":
		isWhole := n.Is("box, "+places) && len(n.Inside()) > 0 && b.name.Text == strings.Join(strings.Fields(n.Text), " ") // its parts have the words
		return n.Control || !isWhole && b.closeness != Reworded
	case "label", "content", "title":
		if v == Place && n.Is(pressables+", field") && !n.Is("link, listbox") {
			return false
		}
		return source != "content" || v != Place && v != Read || n.Is(places) || kindIsSaid || v == Read && n.Is(pressables)
	case "topic":
		return n.Is("main") == !kindIsSaid && !among(string(ph.Kind), " field textbox editor ") && (kindIsSaid || v == Place)
	case "looks":
		return ph.Scope != nil
	case "id", "class", "icon":
		return b.markCounts(v, ph)
	}
	return true
}

var searchesBy = regexp.MustCompile(`(?i)^(search|filter)\b.* by `)

// mayBePartial reports whether a node may be called by only some words of its name.
func (b bearer) mayBePartial(v Verb, ph sentence.Phrase) bool {
	n, source, words := b.node, b.name.Source, ph.Name.Text().String()
	switch {
	case among(strings.ToLower(words), smallWords): // "the list" is not one whose name begins with "The"
		return false
	case source == "holds" || v == anchor:
		return true
	case ph.Kind == "icon" && n.Worded(): // it is no icon, but may be called one by its name
		return false
	case n.Is("field") && b.closeness == Within && ph.Kind != "search box" && searchesBy.MatchString(b.name.Text):
		return false // what it searches by is not what it holds
	case sentence.KindOf(ph.Name) != "" && b.closeness != Leading && (!n.Is("field") || ph.Kind == ""): // "the list" is not whatever mentions one
		return false
	case among(source, " term column neighbour caption opening section ") && !n.Is("field"), v == Read && !n.Control && !n.Is(places) && source != "heading":
		return false // "Total items" must not stand in for a missing "Total"
	case n.Is("button, menuitem"):
		// These are named for what they do, so "Delete account" is not "Account".
		return b.closeness != Within
	}
	return b.closeness == Leading || len(strings.Fields(b.name.Text))-len(strings.Fields(words)) <= mostOtherWords || !n.Control
}

// markCounts reports whether the node may be matched by its id, class or icon. Those never overrule the words that it shows.
func (b bearer) markCounts(v Verb, ph sentence.Phrase) bool {
	n, want := b.node, newName(pageName(ph.Name.Text().String(), ""))
	if i := slices.IndexFunc(n.Inside(), func(inner *Node) bool { return inner.Control && inner.Text == n.Text }); i >= 0 && n.Worded() && v != Read && ph.Name.Verbatim() {
		n = n.Inside()[i] // judge a wrapper by the control inside it
	}
	label := newName(n.Called("label", "content"))
	if n.Control && !n.Is("field") && n.Worded() {
		label = newName(pageName(n.Text, "text"))
	}
	switch {
	case ph.Name.Text().HasParam() || len(want.words) == 0 || ph.Kind == "icon" && n.Is("field"):
		return false
	case ph.Kind == "icon" && n.is("plain icon"):
		return true
	case b.name.Source == "icon" && n.Worded(): // the icon beside a control's words
		return ph.Kind == "icon" && b.closeness.Whole()
	case (n.Is("field") && n.Called("placeholder", "caption").Text != "" || (n.Is("field") || !n.Control) && ph.Name[0].Quoted) && !strings.Contains(sentence.Letters(b.name.Text), sentence.Stem(want.words[len(want.words)-1])):
		return false // a synonym is too little to go by: "Title" is not the user's name
	case n.Is("field") && ph.Name[0].Quoted && b.closeness != Exact && !strings.Contains(sentence.Letters(label.Text), sentence.Letters(want.Text)):
		return false // words in quotes are all of a name: "Name" is not login_name
	case n.is("wordless") && b.closeness == Decorated && n.Called("label", "content", "title").Text != "" && !b.namesThePicture(want):
		return false // a stray word of a class, or of a label: "Delete account" is not the account icon
	case n.Control:
		agrees := !twoLetters.MatchString(label.Text) || strings.Contains(sentence.Letters(label.Text), sentence.Letters(want.Text))
		return agrees || b.name.Source == "icon" && !ph.Name.Verbatim() || ph.Kind == "icon" && !n.Worded()
	case v == Click || v == Place && (n.aside && !n.Is(places) || n.Closest(pressables) != nil):
		return ph.Kind != "" && v != Click
	case v == Read && ph.Scope != nil || ph.Kind == "badge":
		// Within one thing, a mark may say more: "item-price".
		return len(want.words) > 1 || ph.Kind == "badge" || endsIn(strings.Fields(b.name.Text), want.words[0], markFillers)
	}
	return b.closeness != Decorated
}

// namesThePicture reports whether a mark of an icon is that of its drawing, or else begins with the wanted words, as a label does with its verb.
func (b bearer) namesThePicture(want name) bool {
	repeatsLabel := sentence.Letters(b.name.Text) == sentence.Letters(b.node.Called("label", "content", "title").Text)
	return b.name.Source == "icon" && (!repeatsLabel || Synonymous(want.words[0], newName(b.name).words[0]))
}

// evidence returns the facts that this name rests on.
func (b bearer) evidence(v Verb, ph sentence.Phrase) []evidence {
	n, source := b.node, evidence(b.name.Source)
	facts := []evidence{evidence(b.closeness), source}
	switch {
	case b.outer && source == "holds" && n.Is(Items):
		facts = append(facts, "outer item")
	case source == "holds" && n.Text == b.holder.Text && b.holder.Closest("link") != nil && !n.Is("row"): // a link to the thing, not the thing
		facts = append(facts, "only a link")
	case source == "icon" && ph.Name[0].Quoted && ph.Kind != "icon", newName(b.name).isMark() && !n.Control && (ph.Name[0].Quoted || sentence.KindOf(ph.Name) != "" && !kinds[sentence.KindOf(ph.Name)].vague):
		facts = append(facts, "spare") // a quoted name should be visible text, and "the table" is not a list with "table" in its id
	case source == "label" && ph.Kind == "" && n.Is("toolbar, tablist, menubar"): // the toolbar "Editor" is not the editor
		facts = append(facts, "names what it serves")
	case source == "text" && (n.Is(pressables) || v == anchor || n.isButtonFor(ph)):
		facts = facts[:1]
	case v == Read && ph.Kind == "" && ph.Word == "" && (source == "content" || n.Is("region, <section>, navigation") || among(b.name.Source, " heading opening section ") || n.Is("button, link") && !n.Is("opener")):
		facts = append(facts, "poor fit") // it is no value, but it may show one
	}
	return facts
}

// Showing returns the smallest things in a node that show some words.
func (p *Page) Showing(words string, within *Node) (all []*Node) {
	for _, b := range p.bearersOf(words) {
		if b.name.Source == "text" && b.node.Shown() && within.Holds(b.node) {
			if last := len(all) - 1; last >= 0 && all[last].Holds(b.node) {
				all = all[:last]
			}
			all = append(all, b.node)
		}
	}
	return all
}
