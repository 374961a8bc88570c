package op

// This file has the terms for what a method of the step language does or finds out. The gate, package effect, the
// engine's timing and the browser's waiting all go by them. Each method's own are in its row in package script.

import (
	"maps"
	"slices"
)

// Act is what an operation does to the page, whichever method does it.
type Act int

// The acts. Their order counts.
const (
	// NoAct is that of an operation that only looks. The gate sends no input that has it.
	NoAct      Act = iota
	Arranging      // scrolls, answers a dialog, or handles a tab
	Navigating     // leaves the page by its address or its history
	Resting        // moves the pointer or the focus to no element
	Releasing      // lets go of a key or a button
	// The acts from here on work an element, and a heal is held to them.
	Pointing // hover, focus
	Pressing
	Keying
	Dragging
	// The acts from here on set a value, and so do no harm if repeated.
	Entering
	Choosing
	Ticking
)

// Works reports whether a works an element.
func (a Act) Works() bool { return a >= Pointing }

// Like reports whether an input with one act may have been saved with the other: text typed into a dropdown is a choice.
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
	Message // what stands at a field
	Address // the page's URL or title
	Looks   // all its pixels
	Box     // where it is drawn
	Record  // the page's requests, console messages or errors so far
	Event   // something that happens, or what it brought
)

// Meaning is what an input does, or what another operation says of the page when it passes and is not negated.
type Meaning struct {
	Does Act
	// Undoes is the method that does the opposite, which a heal may not put in its place.
	Undoes string
	// SavedAs is the word that makes the input and checks its effect, if it has one to check.
	SavedAs string
	// Pointer says that its element must take the pointer, and Keys that it adds its text key by key.
	Pointer, Keys bool
	// StandsFor is all that a word that acts needs: the nearest method of Playwright's, whose meaning it has.
	StandsFor string

	Topic Topic
	// State is the one that it requires, under its name in ARIA if it has one, and Opposite the one that its negation does.
	State, Opposite string
	// Whole says that its argument is all of the text, value or count.
	Whole bool
	// Several says that it takes any number of elements, where others fail for two.
	Several bool
	// Seen says that it goes by what a person sees, and Blind that it also reads text which is not displayed.
	Seen, Blind bool
	// Missing says that it passes because something is not there.
	Missing bool
	// Lasting says that it is never about a state that the app only passes through.
	Lasting bool
}

var meanings = map[string]Meaning{}

// Define gives a method its meaning. Package script calls it for each row of its table, as the program starts.
func Define(method string, m Meaning) { meanings[method] = m }

// Methods returns those that step code can send to a page.
func Methods() []string { return slices.Sorted(maps.Keys(meanings)) }

// Meaning returns what o does or finds out.
func (o Op) Meaning() Meaning { return meanings[PlainMethod(o.Method)] }

// MeaningOf returns that of a method as code names it, which may be without its object: "accept".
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

// Lacks reports whether o, which gave result, has found something to be absent or has judged
// all of a list. A page that is still filling may pass that, and fail it a moment later.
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

// OppositeState returns the state that is the opposite of one under its name in ARIA.
func OppositeState(state string) string {
	for _, m := range meanings {
		if m.State == state {
			return m.Opposite
		}
	}
	return "not " + state
}
