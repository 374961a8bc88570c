package match

// Verb is what is to be done to a thing.
type Verb string

// The verbs.
const (
	Click  Verb = "click"
	Follow Verb = "follow" // a link
	Type   Verb = "type"
	Set    Verb = "set" // type or choose, whichever it takes
	Choose Verb = "choose"
	Tick   Verb = "tick"
	Upload Verb = "upload"
	Point  Verb = "point"  // hover, drag, scroll to
	Look   Verb = "look"   // check that it is there, or its state
	Field  Verb = "field"  // check a field
	Read   Verb = "read"   // its text or value
	Place  Verb = "place"  // look inside it
	anchor Verb = "anchor" // say what something is near
)

const (
	pressables = "button, link, tab, menuitem, menuitemcheckbox, menuitemradio, checkbox, radio, switch, option, treeitem"
	typables   = "textbox, searchbox, combobox, spinbutton, slider, editable"
	tickables  = "checkbox, radio, switch, menuitemcheckbox, menuitemradio"
	// Items are the roles and kinds of repeated things, such as rows and cards. Any text inside one can name it.
	Items   = "row, listitem, article, item"
	cells   = "cell, gridcell, rowheader"
	dialogs = "dialog, alertdialog, any dialog"
	places  = "form, search, region, group, radiogroup, tabpanel, table, grid, treegrid, tree, list, listbox, menu, menubar, toolbar, tablist, navigation, " +
		"complementary, banner, contentinfo, main, iframe, alert, status, tooltip, any sidebar, any header, any footer, any pager, any message, any popup, <section>, <form>, <details>, " + dialogs + ", " + Items
)

// fit says which nodes a verb applies to, and which sources of names may match them.
type fit struct {
	// good, fair and poor are roles and kinds. "*" is anything.
	good, fair, poor string
	sources          string
	// strict says that no other node fits, even if the sentence names its kind.
	strict bool
	acts   bool
}

const (
	controlNames = " label content alt title placeholder caption column text icon id class "
	placeNames   = " label content heading holds opening section topic title id class "
)

var fits = map[Verb]fit{
	Click:  {good: pressables + ", clickable", fair: "pressed text, " + typables, sources: controlNames + placeNames, acts: true},
	Follow: {good: "link", sources: controlNames, strict: true, acts: true},
	Type:   {good: typables, fair: "opener", poor: "widget", sources: controlNames, strict: true, acts: true},
	Set:    {good: typables + ", listbox, radiogroup", fair: "opener, choices, widget", sources: controlNames + " heading ", strict: true, acts: true},
	Choose: {good: "combobox, listbox, radiogroup", fair: "opener, choices, widget, menu, " + typables, sources: controlNames + " heading ", strict: true, acts: true},
	Tick:   {good: tickables, fair: "box label, toggle button", sources: controlNames, strict: true, acts: true},
	Upload: {good: "file", sources: controlNames, strict: true, acts: true},
	Point:  {good: pressables + ", clickable, listbox, " + typables, fair: "*", sources: controlNames + placeNames, acts: true},
	Look:   {good: pressables + ", clickable, listbox, " + typables, fair: "*", sources: controlNames + placeNames},
	Field:  {good: "field, listbox, radiogroup", fair: "opener, choices, widget", sources: controlNames, strict: true},
	Read:   {good: "*", sources: " label term column line neighbour sentence caption placeholder looks content " + placeNames},
	Place:  {good: places + ", box, text, clickable, paragraph, section part", fair: "cell of a column", sources: " column" + placeNames},
	anchor: {good: "*", sources: " label content alt text value " + placeNames},
}

// is is [Node.Is], with the kinds that depend on more than the node itself.
func (n *Node) is(kinds string) bool {
	if kinds == "*" || n.Is(kinds) {
		return true
	}
	for kind, test := range derivedKinds {
		if hasKind(kinds, kind) && test(n) {
			return true
		}
	}
	return false
}

var derivedKinds = map[string]func(*Node) bool{
	// The words on something that takes clicks, or a row or a cell that takes them itself.
	"pressed text":     func(n *Node) bool { return n.Has("in control") || n.Control },
	"section part":     func(n *Node) bool { return n.Called("heading").Text != "" },
	"row of headers":   func(n *Node) bool { return n.Is("row") && !n.Is("data row") && len(n.Select("columnheader")) > 0 },
	"cell of a column": func(n *Node) bool { return n.Is(cells) && n.Called("column").Text != "" },
	// A list or a table by its looks, and a picture with its caption.
	"collection": func(n *Node) bool {
		return !n.Control && !n.Is(Items+", rowgroup, text, paragraph") && len(keep(n.Inside()[:min(len(n.Inside()), 200)], func(item *Node) bool { return item.Parent == n && item.Is("item, article") })) > 0
	},
	"picture": func(n *Node) bool { return n.Is("link, figure, listitem") && len(n.Select("img, <img>")) == 1 },
	"header image": func(n *Node) bool {
		return n.Is("img, <img>") && n.Closest("banner, any header, any sidebar, navigation") != nil
	},
	"bar of links": func(n *Node) bool {
		return n.Is("any sidebar, any header") && n.Closest("navigation") == nil && len(keep(n.Select("link"), func(link *Node) bool { return link.Closest("navigation") == nil })) > 2
	},
	"column of links": func(n *Node) bool {
		isAtSide := 4*(n.Box.Left+n.Box.Width) < n.page.extent.Width || 4*n.Box.Left > 3*n.page.extent.Width
		return isAtSide && n.Is("list, navigation") && n.Parent.Closest("list, navigation, any sidebar, any footer, any header, "+Items) == nil && !n.Is("floating list") && len(n.Select("link")) > 3
	},
	"greyed text":      func(n *Node) bool { return n.Role == "text" && n.IsGreyed() },
	"multi-line field": func(n *Node) bool { return n.Is("textbox, editable") && !n.Is("<input>") },
	"branch line":      func(n *Node) bool { return n.Parent.branchLine() == n },
	"plain icon":       func(n *Node) bool { return n.Is("<i>") && n.Text == "" && n.Closest(pressables) == nil },
	"toggle button":    func(n *Node) bool { return n.States["pressed"] != "" },
	"wordless":         func(n *Node) bool { return n.Control && !n.Is("field") && !n.Worded() },
	// An element that follows a caption, even if its markup does not make it a field.
	"widget":  func(n *Node) bool { return n.Called("caption").Text != "" && !n.Is(tickables+", file") },
	"choices": func(n *Node) bool { return n.Is("group") && len(n.Select("field, opener, button")) > 0 },
}

// fitOf returns how well v applies to n. If the sentence names n's kind, most verbs accept a node that they would not otherwise.
func (v Verb) fitOf(n *Node, kindIsSaid bool) (_ evidence, ok bool) {
	switch f := fits[v]; {
	case n.is(f.good):
		return "", true
	case n.is(f.fair):
		return "fair fit", true
	case n.is(f.poor):
		return "poor fit", true
	default:
		return "fair fit", kindIsSaid && !f.strict && (v != Place || !n.Is(pressables+", field, columnheader") || n.Is("link") && len(n.Inside()) > 1)
	}
}

// VerbFor returns what a person would most likely do with a node: work a control, or read a value. It is "" for other nodes.
func VerbFor(n *Node) Verb {
	switch {
	case !n.Shown() || n.Has("aria-hidden") || n.Has("not visible") && !n.Is(tickables):
		return ""
	case n.Role == "clickable" && n.Closest("dialog") != nil && n.Closest("dialog").opening == n: // its title, by which it is dragged
		return ""
	case n.Is("file"):
		return Upload
	case n.Is(tickables):
		return Tick
	case n.Is("<select>, combobox, listbox") && n.Is("field"):
		return Choose
	case n.Is(typables):
		return Type
	case n.Is(pressables) || n.Control && n.Text != "" && !n.Is(Items+", "+cells+", box label") && len(keep(n.Inside(), func(inner *Node) bool { return inner.Control })) == 0:
		return Click
	case n.Text != "" && !n.Control && n.Called("term", "column").Text != "":
		return Read
	}
	return ""
}
