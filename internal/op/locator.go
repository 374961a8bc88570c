package op

// Locator is a chain of parts. Each part narrows the elements that the parts
// before it found. Its JSON form is what the in-page code reads.
type Locator []Part

// Root returns the page or the frame that l ends in.
func (l Locator) Root() Locator {
	for len(l) > 0 && l[len(l)-1].Kind != Frame {
		l = l[:len(l)-1]
	}
	return l
}

// PartKind says what a [Part] does.
type PartKind string

// The kinds of part, each with the fields that it uses.
const (
	ByRole        PartKind = "role"        // Value, Text (the name), Exact, Options
	ByText        PartKind = "text"        // Text, Exact
	ByLabel       PartKind = "label"       // Text, Exact
	ByPlaceholder PartKind = "placeholder" // Text, Exact
	ByAltText     PartKind = "alt"         // Text, Exact
	ByTitle       PartKind = "title"       // Text, Exact
	ByTestID      PartKind = "testid"      // Text
	BySelector    PartKind = "selector"    // Value: the string given to locator()
	Within        PartKind = "within"      // Other: locator(otherLocator)
	Filter        PartKind = "filter"      // Has, HasNot, HasText, HasNotText, Visible
	Nth           PartKind = "nth"         // Index; -1 is the last
	And           PartKind = "and"         // Other
	Or            PartKind = "or"          // Other
	Frame         PartKind = "frame"       // enters the one frame element found so far
	Word          PartKind = "ui"          // Value (a word of ui, such as "row"), Text, Options
)

// The values of a [Word] part. A "word" is one of our own ui.* functions. ui.cell is a Row followed by a Column.
const (
	Shown   = "shown" // keeps some of the elements found so far; the others search inside them
	Field   = "field"
	Value   = "value" // Options: from
	Row     = "row"   // Options: column
	Column  = "column"
	Item    = "item"
	Section = "section"
	Any     = "any" // Text is the kind, such as "error"
	// Holders is not for step code. It finds the smallest elements that show Text, at or inside those found so far.
	Holders = "holders"
	// WidgetPart is private to the words that act. Options: name, text
	WidgetPart = "part"
)

// MainHeading is the kind of [Any] that finds what a page or a place is about.
const MainHeading = "main heading"

// Is reports whether p is that word of ui.
func (p Part) Is(word string) bool { return p.Kind == Word && p.Value == word }

// Part is one link of a [Locator].
type Part struct {
	Kind  PartKind `json:"kind"`
	Value string   `json:"value,omitempty"`
	Text  *Pattern `json:"text,omitempty"`
	Exact bool     `json:"exact,omitempty"`
	// Options are getByRole's other options under Playwright's names: checked,
	// disabled, expanded, includeHidden, level, pressed, selected and so on.
	Options    map[string]any `json:"options,omitempty"`
	Has        Locator        `json:"has,omitempty"`
	HasNot     Locator        `json:"hasNot,omitempty"`
	HasText    *Pattern       `json:"hasText,omitempty"`
	HasNotText *Pattern       `json:"hasNotText,omitempty"`
	Visible    *bool          `json:"visible,omitempty"`
	Index      int            `json:"index,omitempty"`
	Other      Locator        `json:"other,omitempty"`
}

// Pattern is a string, or the source and flags of a JavaScript regular expression.
type Pattern struct {
	Text   string `json:"text"`
	Regexp bool   `json:"regexp,omitempty"`
	Flags  string `json:"flags,omitempty"`
	// Reads says that Text is compared as a person reads it, and how.
	Reads Reading `json:"reads,omitempty"`
	// Code, if set, is printed in place of the text. It is the expression that
	// gives Text today, and another text on another run: params.name.
	Code string `json:"-"`
}

// Reading says how much of an element's text a [Pattern] from ui.text or ui.words must match.
type Reading string

// The readings. None of them matches part of a number: 42 is not found in 420.
const (
	WholeText  Reading = "text"
	WholeWords Reading = "words"
	FirstWords Reading = "start"
	AnyPart    Reading = "part"
	// Claim is how toShow matches a string: as whole words that are not negated. "Paid" is not found in "not paid".
	Claim Reading = "claim"
)

// Container returns the locator in which l's last search begins. For a union that is its page or frame.
func (l Locator) Container() Locator {
	root := l.Root()
	for i := len(l) - 1; i >= len(root) && l[i].Kind != Or; i-- {
		if p := l[i]; p.Kind != Filter && p.Kind != Nth && p.Kind != And && !p.Is(Shown) {
			return l[:i]
		}
	}
	return root
}
