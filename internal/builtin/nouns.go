package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// noun is a kind of thing on a page: what a word such as "button" means, or what
// a verb such as "type" can act on.
type noun struct {
	roles []string
	// inputs selects the form controls of this kind, which are found by their labels.
	inputs string
	// css selects the things of this kind that have no role to say so.
	css string
	// alone is what the word means when no name comes with it, if that is not its roles and its css.
	alone []locator
	// holds says how one is told from its like, apart from its accessible name.
	holds holding
	// text means that the thing may be mere text, with no role.
	text bool
	// vague marks a word that pages mark up in too many ways for "none found" to prove that there is none.
	vague bool
	// word is the page's own word for it, which the page is asked to interpret: "product".
	word string
	// any is the kind by which ui.any finds it, where it has no role.
	any string
}

// isPanel reports whether things of this kind lie over the page.
func (k *noun) isPanel() bool { return k.any == "dialog" || k.any == "popup" }

type holding int

const (
	nothing  holding = iota
	aHeading         // a form or a section is called after its heading
	anyText          // a row is known by any text in it
)

func roles(list string) []string { return strings.Fields(list) }

// What the verbs act on.
var (
	clickable = &noun{text: true, roles: roles("button link tab menuitem menuitemcheckbox menuitemradio checkbox radio switch option treeitem")}
	typable   = &noun{roles: roles("textbox searchbox combobox spinbutton slider"),
		inputs: "input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=file]), textarea, select, [contenteditable]"}
	checkable  = &noun{roles: roles("checkbox radio switch menuitemcheckbox menuitemradio"), inputs: "[type=checkbox], [type=radio]"}
	selectable = &noun{roles: roles("combobox listbox radiogroup group"), inputs: "select"}
	fileInput  = &noun{inputs: "input[type=file]"}
	field      = &noun{roles: slices.Concat(typable.roles, checkable.roles, roles("listbox")), inputs: "input, textarea, select, [contenteditable]"}
	container  = &noun{holds: aHeading, css: "section, form, fieldset",
		roles: roles("form region group dialog alertdialog table grid list navigation tabpanel menu article complementary radiogroup toolbar")}
	anything = &noun{text: true, inputs: field.inputs, roles: slices.Concat(clickable.roles, typable.roles, roles("listbox"))}
	// readable is a value and its label, or anything else that shows text.
	readable = &noun{}
)

// The nouns that the resolver treats in ways of their own.
var (
	button    = &noun{roles: roles("button")}
	hyperlink = &noun{roles: roles("link")}
	heading   = &noun{roles: roles("heading")}
	row       = &noun{roles: roles("row"), holds: anyText}
	item      = &noun{roles: roles("listitem"), holds: anyText}
	entry     = &noun{roles: roles("row listitem article"), holds: anyText, css: ".card", vague: true}
	column    = &noun{roles: roles("columnheader")}
	tableCell = &noun{roles: roles("cell gridcell")}
	frame     = &noun{css: "iframe"}
)

// searchBoxes find what says that it searches, by its role, its words or its place.
var searchBoxes = []locator{
	anyRole("searchbox"),
	by(op.ByPlaceholder, expression("i", `^\s*search\b`)),
	by(op.ByLabel, expression("i", `^\s*search\b`)).and(selector(typable.inputs)),
	selector(":is(input:not([type=submit], [type=button], [type=checkbox]), [contenteditable], [role=textbox], [role=combobox])" +
		":is([role=search] *, search *, [placeholder^=search i], [aria-placeholder^=search i], [aria-label^=search i])"),
}

// nouns says how pages mark up each kind of thing.
var nouns = map[sentence.Kind]*noun{
	"button":       button,
	"link":         hyperlink,
	"tab":          {roles: roles("tab")},
	"menu item":    {roles: roles("menuitem menuitemcheckbox menuitemradio")},
	"option":       {roles: roles("option radio menuitem checkbox")},
	"icon":         {roles: roles("button link img"), vague: true},
	"image":        {roles: roles("img")},
	"heading":      heading,
	"text":         {text: true, vague: true},
	"badge":        {text: true, vague: true},
	"column":       column,
	"cell":         tableCell,
	"progress bar": {roles: roles("progressbar")},

	"field":      field,
	"textbox":    {roles: roles("textbox searchbox"), inputs: typable.inputs},
	"search box": {roles: roles("searchbox"), inputs: "[type=search]", alone: searchBoxes},
	"checkbox":   {roles: roles("checkbox switch"), inputs: "[type=checkbox]"},
	"radio":      {roles: roles("radio"), inputs: "[type=radio]"},
	"switch":     {roles: roles("switch checkbox"), inputs: "[type=checkbox]"},
	"slider":     {roles: roles("slider"), inputs: "[type=range]"},
	"dropdown":   {roles: roles("combobox listbox"), inputs: "select"},

	"row":     row,
	"item":    item,
	"entry":   entry,
	"card":    {roles: entry.roles, holds: anyText, css: ".card", vague: true, word: "card"},
	"article": {roles: roles("article"), holds: anyText},
	"form":    {roles: roles("form search"), css: "form, fieldset", holds: aHeading},
	"dialog":  {roles: roles("dialog alertdialog"), holds: anyText, any: "dialog"},
	"popup":   {roles: roles("dialog alertdialog"), holds: anyText, vague: true, any: "popup"},
	"confirmation": {roles: roles("alertdialog dialog"), holds: anyText, vague: true,
		alone: []locator{anyRole("alertdialog"), anyRole("dialog").hasText(expression("i", `\?|confirm`))}},
	"section": {
		roles: roles("region group form tabpanel radiogroup article complementary"), css: "section, fieldset", holds: aHeading, vague: true},
	"table":        {roles: roles("table grid treegrid"), holds: aHeading},
	"list":         {roles: roles("list listbox"), holds: aHeading},
	"menu":         {roles: roles("menu menubar navigation"), vague: true},
	"navigation":   {roles: roles("navigation")},
	"toolbar":      {roles: roles("toolbar")},
	"header":       {roles: roles("banner columnheader"), vague: true, alone: []locator{anyRole("banner")}},
	"footer":       {roles: roles("contentinfo")},
	"sidebar":      {roles: roles("complementary"), vague: true, any: "sidebar"},
	"main content": {roles: roles("main")},
	"frame":        frame,

	"alert":           {roles: roles("alert alertdialog"), css: ".alert", holds: anyText},
	"status":          {roles: roles("status"), holds: anyText, vague: true},
	"tooltip":         {roles: roles("tooltip"), holds: anyText},
	"error":           {holds: anyText, vague: true, any: "error"},
	"success message": {holds: anyText, vague: true, any: "success"},
	"warning":         {holds: anyText, vague: true, any: "warning"},
	"spinner":         {roles: roles("progressbar"), vague: true, any: "spinner"},
	"message":         {roles: roles("status alert"), holds: anyText, vague: true, any: "message"},
}

// phrase is a reading of a thing's name, with the markup of its kind.
type phrase struct {
	sentence.Phrase
	noun *noun
}

func phrasesOf(s span) []phrase {
	var all []phrase
	for _, p := range sentence.Phrases(s) {
		n := nouns[p.Kind]
		if p.Word != "" {
			n = &noun{word: p.Word, holds: anyText, vague: true}
		}
		all = append(all, phrase{p, n})
	}
	return all
}

// namesOfKind returns the words for Refunds, in its place, if s may be "the Refunds section" or the like of another kind.
func namesOfKind(s span, kind sentence.Kind) (names []span) {
	for _, p := range sentence.Phrases(s) {
		if p.Kind == kind && p.Name != nil && p.Ordinal == 0 {
			names = append(names, sentence.Scoped(p.Name, p.Scope))
		}
	}
	return names
}

// repeats reports whether things of this kind come in runs, each known by its text.
func (k *noun) repeats() bool { return k == row || k == item || k == entry || k != nil && k.word != "" }

// roleless finds what the word alone means among things that have no role, or is nil: "the form" is not each of its fieldsets.
func (k *noun) roleless() locator {
	if first, _, _ := strings.Cut(k.css, ","); first != "" {
		return selector(first)
	}
	return nil
}

// anyOfRoles finds everything that has one of k's roles, or is nil.
func (k *noun) anyOfRoles() (all locator) {
	for _, role := range k.roles {
		all = all.or(anyRole(role))
	}
	return all
}

func named(name span) phrase { return phrase{Phrase: sentence.Phrase{Name: name}} }

// narrowed returns what to look for when a verb that acts on k meets the word n,
// or nil if the two do not go together.
func (k *noun) narrowed(n *noun) *noun {
	switch {
	case n == nil:
		return k
	case k == container && n == column: // of a board
		return nouns["section"]
	case k == container && (n.inputs != "" || n.text || n == button || n == hyperlink):
		return nil
	case k.inputs == "" || k == anything:
		return n
	case n == field, k == fileInput && (n.inputs != "" || n == button), k == selectable && (n == nouns["menu"] || n == nouns["list"]):
		return k
	}
	shared := slices.DeleteFunc(slices.Clone(n.roles), func(role string) bool { return !slices.Contains(k.roles, role) })
	switch {
	case len(shared) > 0 && n.inputs != "":
		return n
	case len(shared) > 0:
		return &noun{roles: shared, inputs: k.inputs}
	}
	return nil
}
