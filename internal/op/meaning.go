package op

// This file says what each matcher, read and wait finds out. The gate, the
// engine's timing and the browser's waiting all go by this one table.

// Topic is what an operation asks about.
type Topic int

// The topics.
const (
	// Unknown is the topic of an input, and of a matcher that has no row. The gate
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
)

// Meaning is what an operation says of the page when it passes and is not negated.
type Meaning struct {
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

var meanings = map[string]Meaning{
	"toBeAttached":   {Topic: Presence, Blind: true},
	"toBeVisible":    {Topic: Presence},
	"toBeHidden":     {Topic: Presence, Missing: true, Lasting: true},
	"toBeInViewport": {Topic: Presence, State: "in the viewport", Opposite: "out of the viewport"},
	"toBeShown":      {Topic: Presence, Seen: true, Several: true},
	"isVisible":      {Topic: Presence},
	"isHidden":       {Topic: Presence, Missing: true},
	"waitFor":        {Topic: Presence},

	"toHaveCount": {Topic: Count, Whole: true, Several: true, Lasting: true},
	"count":       {Topic: Count, Several: true},

	"toHaveText":      {Topic: Text, Whole: true, Blind: true},
	"toContainText":   {Topic: Text, Blind: true},
	"toRead":          {Topic: Text, Whole: true, Seen: true},
	"toShow":          {Topic: Text, Several: true, Seen: true},
	"textContent":     {Topic: Text, Blind: true},
	"allTextContents": {Topic: Text, Several: true, Blind: true},
	"innerText":       {Topic: Text},
	"allInnerTexts":   {Topic: Text, Several: true},
	"ui.read":         {Topic: Text, Seen: true},

	"toHaveValue":  {Topic: Entry, Whole: true, Lasting: true},
	"toHaveValues": {Topic: Entry, Whole: true, Lasting: true},
	"inputValue":   {Topic: Entry},

	"toHaveAttribute": {Topic: Markup},
	"toHaveClass":     {Topic: Markup},
	"toContainClass":  {Topic: Markup},
	"toHaveCSS":       {Topic: Markup},
	"getAttribute":    {Topic: Markup},

	"toBeChecked":  {Topic: State, State: "checked", Opposite: "unchecked", Lasting: true},
	"isChecked":    {Topic: State, State: "checked", Opposite: "unchecked"},
	"toBeDisabled": {Topic: State, State: "disabled", Opposite: "enabled"},
	"isDisabled":   {Topic: State, State: "disabled", Opposite: "enabled"},
	"toBeEnabled":  {Topic: State, State: "enabled", Opposite: "disabled"},
	"isEnabled":    {Topic: State, State: "enabled", Opposite: "disabled"},
	"toBeEditable": {Topic: State, State: "editable", Opposite: "read-only"},
	"toBeFocused":  {Topic: State, State: "focused", Opposite: "unfocused"},
	"toBeEmpty":    {Topic: State, State: "empty", Opposite: "filled", Missing: true},
	"toBeOpen":     {Topic: State, State: "expanded", Opposite: "collapsed", Seen: true},

	"toHaveAccessibleName": {Topic: Name},
	"toMeasure":            {Topic: Amount, Seen: true, Lasting: true},
	"toBeSorted":           {Topic: Order, Seen: true, Several: true, Lasting: true},
	"toHaveError":          {Topic: Message, State: "invalid", Opposite: "valid", Seen: true},
	"toHaveMessage":        {Topic: Message, Seen: true},
	"toHaveURL":            {Topic: Address},
	"toHaveTitle":          {Topic: Address},
	"toHaveScreenshot":     {Topic: Looks, Lasting: true},
}

// Meaning returns what o finds out.
func (o Op) Meaning() Meaning { return meanings[o.Method] }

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
