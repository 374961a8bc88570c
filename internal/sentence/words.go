package sentence

import "strings"

// Kind is a kind of thing on a page, called by the commonest word for it.
type Kind string

// State is something that a thing may be, called by the commonest word for it.
type State string

// KindOf returns the kind of thing that s is a word for, or "".
func KindOf(s Span) Kind { return kinds[s.Words()] }

// StateOf returns the state that s is a word for, or "".
func StateOf(s Span) State { return states[s.Words()] }

var kinds = synonyms[Kind](
	"button",
	"link, hyperlink",
	"tab",
	"menu item, menuitem, menu option",
	"option, suggestion",
	"suggestions, suggestion list, suggestions list, list of suggestions, autocomplete list",
	"icon",
	"image, picture, photo",
	"logo",
	"heading, title, headline",
	"text, label, word, element",
	"badge, counter, count",
	"column, column header, column heading",
	"cell",
	"progress bar",
	"field, input, input field, box, input box, control",
	"textbox, text box, text field, text input",
	"editor, textarea, text area",
	"search box, searchbox, search field, search bar, search input",
	"checkbox, check box, tick box",
	"radio, radio button",
	"switch, toggle",
	"slider",
	"dropdown, drop-down, drop down, dropdown list, dropdown menu, select, select box, combobox, combo box, listbox, list box, picker, selector",
	"row, table row",
	"header row, table header",
	"item, list item",
	"entry, line, result, record, search result",
	"results, search results, result list, results list, results table, listing, gallery",
	"card, tile",
	"article, post",
	"form",
	"dialog, modal, modal dialog, dialog box, modal window, drawer",
	"popup, pop-up",
	"confirmation, confirmation dialog, confirm dialog, confirmation modal, alert dialog",
	"section, region, panel, area, group, fieldset, block, pane, zone",
	"table, grid",
	"list",
	"tree",
	"menu, context menu, popup menu, submenu",
	"breadcrumb, breadcrumbs, breadcrumb trail",
	"navigation, nav, navbar, nav bar, navigation bar, navigation menu",
	"toolbar",
	"header, page header, top bar, title bar, app bar, header bar, top navigation, top nav, top menu",
	"footer, page footer, bottom bar, status bar",
	"pager, pagination, paginator, pagination bar",
	"sidebar, side bar, side panel, left bar, side menu, side navigation, left nav, left navigation, left menu, left panel, right panel",
	"main content, main area, main panel, content area, page body",
	"frame, iframe",
	"alert",
	"status, status message",
	"tooltip",
	"error, error message, validation error, validation message, error banner, error alert",
	"success message, success notification, success alert, success toast, confirmation message",
	"warning, warning message",
	"spinner, loader, loading spinner, loading indicator",
	"message, notice, notification, toast, banner, snackbar, toast message, flash message",
)

var states = synonyms[State](
	"visible, shown, displayed, present, there, showing, listed, appear, appears, exist, exists",
	"hidden, invisible, gone, absent, missing, removed, disappear, disappears, has disappeared, have disappeared",
	"enabled, clickable, clicked",
	"disabled, greyed out, grayed out",
	"checked, ticked, on, turned on, switched on",
	"unchecked, unticked, off, turned off, switched off",
	"editable, edited",
	"read-only, readonly, read only",
	"empty, blank, cleared, has been emptied, has been cleared",
	"focused, has focus, have focus, has the focus",
	"selected, active, current, highlighted, the selected one, the active one, the current one, the active tab, the selected tab, the current tab",
	"open, opened, opens",
	"closed, closes, has closed",
	"invalid, marked invalid, marked as invalid",
	"valid",
	"required, mandatory",
	"optional",
	"completed, done, crossed out, marked as done, marked as completed",
	"pressed",
	"expanded",
	"collapsed",
)

// synonyms maps each word of a list to the list's first.
func synonyms[T ~string](lists ...string) map[string]T {
	all := map[string]T{}
	for _, list := range lists {
		words := strings.Split(list, ", ")
		for _, word := range words {
			all[word] = T(words[0])
		}
	}
	return all
}
