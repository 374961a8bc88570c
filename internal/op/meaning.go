package op

// This file says what each method of the step language does or finds out. The gate, package effect, the
// engine's timing and the browser's waiting all go by this one table. The gate refuses a method that has no row.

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
	// standsFor is all that a word that acts needs: the nearest method of Playwright's, whose meaning it has.
	standsFor string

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
	"goto":      {Does: Navigating},
	"reload":    {Does: Navigating},
	"goBack":    {Does: Navigating},
	"goForward": {Does: Navigating},

	"bringToFront":           {Does: Arranging},
	"setViewportSize":        {Does: Arranging},
	"close":                  {Does: Arranging},
	"download.cancel":        {Does: Arranging},
	"dialog.accept":          {Does: Arranging, Undoes: "dismiss"},
	"dialog.dismiss":         {Does: Arranging, Undoes: "accept"},
	"mouse.wheel":            {Does: Arranging},
	"scrollIntoViewIfNeeded": {Does: Arranging, SavedAs: "ui.scrollTo"},

	"blur":        {Does: Resting},
	"mouse.move":  {Does: Resting},
	"mouse.up":    {Does: Releasing},
	"keyboard.up": {Does: Releasing},
	"hover":       {Does: Pointing, Pointer: true},
	"focus":       {Does: Pointing},

	"click":          {Does: Pressing, Pointer: true},
	"dblclick":       {Does: Pressing, Pointer: true},
	"mouse.click":    {Does: Pressing},
	"mouse.dblclick": {Does: Pressing},
	"press":          {Does: Keying},
	"keyboard.press": {Does: Keying},
	"keyboard.down":  {Does: Keying},
	"dragTo":         {Does: Dragging, SavedAs: "ui.drag", Pointer: true},
	"mouse.down":     {Does: Dragging},

	"fill":                 {Does: Entering, SavedAs: "ui.type"},
	"clear":                {Does: Entering, SavedAs: "ui.type"},
	"pressSequentially":    {Does: Entering, SavedAs: "ui.type", Keys: true},
	"keyboard.type":        {Does: Entering, SavedAs: "ui.type", Keys: true},
	"keyboard.insertText":  {Does: Entering, SavedAs: "ui.type", Keys: true},
	"setInputFiles":        {Does: Entering},
	"filechooser.setFiles": {Does: Entering},
	"selectOption":         {Does: Choosing, SavedAs: "ui.choose"},
	"check":                {Does: Ticking, SavedAs: "ui.tick", Pointer: true, Undoes: "uncheck"},
	"uncheck":              {Does: Ticking, SavedAs: "ui.tick", Pointer: true, Undoes: "check"},
	"setChecked":           {Does: Ticking, SavedAs: "ui.tick", Pointer: true},

	"ui.type":      {standsFor: "fill"},
	"ui.setDate":   {standsFor: "fill"},
	"ui.setNumber": {standsFor: "fill"},
	"ui.choose":    {standsFor: "selectOption"},
	"ui.tick":      {standsFor: "setChecked"},
	"ui.drag":      {standsFor: "dragTo"},
	"ui.scrollTo":  {standsFor: "scrollIntoViewIfNeeded"},
	"ui.expand":    {standsFor: "click"},
	"ui.remove":    {standsFor: "click"},
	"ui.sort":      {standsFor: "click"},
	"ui.leave":     {standsFor: "blur"},
	"ui.uncover":   {standsFor: "blur"},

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

	"url":              {Topic: Address},
	"title":            {Topic: Address},
	"waitForURL":       {Topic: Address},
	"boundingBox":      {Topic: Box},
	"requests":         {Topic: Record},
	"consoleMessages":  {Topic: Record},
	"pageErrors":       {Topic: Record},
	"once":             {Topic: Event},
	"waitForEvent":     {Topic: Event},
	"waitForLoadState": {Topic: Event},
	"waitForResponse":  {Topic: Event},
	"request.response": {Topic: Event},
	"response.text":    {Topic: Event},
	"download.failure": {Topic: Event},
}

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

// Understood reports whether o has a row, with the column that its class needs.
func (o Op) Understood() bool {
	if o.Class == Input || o.Class == Navigation || o.Class == Scroll {
		return o.Meaning().Does != NoAct
	}
	return o.Meaning().Topic != Unknown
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
