package op

// This file has the terms for what a method of the step language does or finds out. The gate, package effect, the
// engine's timing and the browser's waiting all go by them. Each method's own are in its row in package script.

import (
	"maps"
	"slices"
)

// Act is what an operation does to the page, whichever method does it.
type Act int

// The acts. Their order matters, since callers compare them with < and >.
const (
	// NoAct is the act of an operation that only reads. The gate refuses to send an input whose act is NoAct.
	NoAct      Act = iota
	Arranging      // scrolls, answers a dialog, or handles a tab
	Navigating     // leaves the page by its address or its history
	Resting        // moves the pointer or the focus to no element
	Releasing      // lets go of a key or a button
	// The acts from here on are aimed at an element, and a heal is compared with the old code on these.
	Pointing // hover, focus
	Pressing
	Keying
	Dragging
	// The acts from here on set a value, and so do no harm if repeated.
	Entering
	Choosing
	Ticking
)

// Works reports whether a is aimed at an element. To "work" an element is to hover, click, type in or otherwise operate it.
func (a Act) Works() bool { return a >= Pointing }

// Like reports whether two acts are equal, or are Entering and Choosing: text typed into a dropdown may be saved as a choice.
func (a Act) Like(other Act) bool {
	return a == other || min(a, other) == Entering && max(a, other) == Choosing
}

// Topic is what an operation asks about.
type Topic int

// The topics.
const (
	// Unknown is the topic of an input, and of a matcher that has no meaning. The gate
	// refuses such a matcher, and it counts as one that [Op.Lacks].
	Unknown  Topic = iota
	Presence       // whether an element is there, or shows
	Count
	Text
	Entry   // the value of a field
	Markup  // an attribute, a class or a style
	Name    // the accessible name
	State   // see Meaning.State
	Amount  // a number or a date, within the limits that are its options
	Order   // of the elements' values
	Message // the message shown next to a field
	Address // the page's URL or title
	Looks   // a screenshot of the page or element
	Box     // where it is drawn
	Record  // the page's requests, console messages or errors so far
	Event   // something that happens, or what it brought
)

// Meaning is what an input does, or what another operation says of the page when it passes and is not negated.
type Meaning struct {
	Does Act
	// Undoes is the method that does the opposite, which a heal may not put in its place.
	Undoes string
	// SavedAs is the ui word that new code is rewritten to, such as ui.type for fill. It is empty if there is no effect to check.
	SavedAs string
	// Pointer says that the pointer must be able to reach the element. Keys says that the method types key by key.
	Pointer, Keys bool
	// StandsFor is set for a word that acts, and nothing else is. It names the Playwright method whose meaning the word shares.
	StandsFor string

	Topic Topic
	// State is the state that the method requires, by its ARIA name if it has one. Opposite is the state that its negation requires.
	State, Opposite string
	// Whole says that its argument is all of the text, value or count.
	Whole bool
	// Several says that it takes any number of elements, where others fail for two.
	Several bool
	// Seen says that it goes by what a person sees, and Blind that it also reads text which is not displayed.
	Seen, Blind bool
	// Missing says that it passes because something is not there.
	Missing bool
	// Lasting says that the method is about the state in which the app comes to rest, never one that it only passes through.
	Lasting bool
}

var meanings = map[string]Meaning{}

// Define gives a method its meaning. Package script calls it for each row of its table, as the program starts.
func Define(method string, m Meaning) { meanings[method] = m }

// Methods returns the names of the methods that step code can send to a page.
func Methods() []string { return slices.Sorted(maps.Keys(meanings)) }

// Meaning returns what o does or finds out.
func (o Op) Meaning() Meaning { return meanings[PlainMethod(o.Method)] }

// MeaningOf returns the meaning of a method by its name in code, which may lack the object: "accept" for "dialog.accept".
func MeaningOf(name string) Meaning {
	for _, object := range []string{"", "mouse.", "keyboard.", "dialog.", "filechooser."} {
		if m, listed := meanings[object+PlainMethod(name)]; listed {
			return m
		}
	}
	return Meaning{}
}

// Understood reports whether o has a class, and a meaning that suits it.
func (o Op) Understood() bool {
	if o.Class == Input || o.Class == Navigation || o.Class == Scroll {
		return o.Meaning().Does != NoAct
	}
	return o.Class != "" && o.Meaning().Topic != Unknown
}

// Negated reports whether o asks for the opposite of its meaning: by not, or by an option such as visible: false.
func (o Op) Negated() bool {
	turned := o.Options["state"] == "hidden" || o.Options["state"] == "detached"
	for _, option := range []string{"attached", "checked", "editable", "enabled", "visible"} {
		turned = turned || o.Options[option] == false
	}
	return o.Not != turned
}

// FindsNone reports whether o is a matcher or a wait that passes when its locator finds nothing.
func (o Op) FindsNone() bool {
	switch m := o.Meaning(); {
	case o.Class == Read:
		return false
	case m.Topic == Count:
		return o.Not != (Source(o.Args) == "[0]")
	default:
		return m.Topic == Presence && o.Negated() != m.Missing
	}
}

// Lacks reports whether o, which gave result, found something to be absent or judged a whole list. Such a check may pass on a page
// that is still loading, and fail a moment later.
func (o Op) Lacks(result any) bool {
	switch m := o.Meaning(); {
	case m.Topic == Unknown:
		return o.Class == Check
	case m.Topic == Count:
		return !o.Not || Source(o.Args) != "[0]" // one or more is a presence
	case m.Topic == Order, m.Topic == Looks, o.Options["every"] == true, o.Class == Read && m.Several:
		return true
	case o.Class == Read:
		return m.Topic == Presence && (m.Missing || result == false)
	case m.State == "enabled" || m.State == "editable": // a control is disabled while the app answers
		return false
	case m.Topic == State && !m.Missing:
		return o.Not
	default:
		return o.Negated() != m.Missing
	}
}

// OppositeState returns the opposite of a state that is given by its ARIA name.
func OppositeState(state string) string {
	for _, m := range meanings {
		if m.State == state {
			return m.Opposite
		}
	}
	return "not " + state
}
