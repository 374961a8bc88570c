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
)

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
	// Code, if set, is printed in place of the text. It is the expression that
	// gives Text today, and another text on another run: params.name.
	Code string `json:"-"`
}
