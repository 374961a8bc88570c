package match

// evidence is one fact that bears on whether a node is what some words mean.
type evidence string

// costs says how much each fact counts against a node. What is not listed is free.
type costs map[evidence]int

const (
	// Lead is how much cheaper than the runner-up the best node must be to win.
	Lead = 10
	// Loose is the cost at which a match is weak enough to wait for a better one while the page loads.
	Loose = 40
)

// defaultCosts are checked by TestCostsHoldForAnAppThatIsLeftOut.
var defaultCosts = costs{
	// How far the page's words are from the sentence's.
	evidence(Cased): 10, evidence(Decorated): 20, evidence(Reworded): 24, evidence(Leading): 40, evidence(Within): 44, evidence(Scattered): 52,

	// Where the page's words come from. A label, a term, a column's header and a control's own words are free.
	"heading": 4, "holds": 4, "caption": 12, "line": 12, "placeholder": 20, "title": 20, "text": 20, "opening": 20, "neighbour": 22, "icon": 24,
	"section": 24, "id": 32, "topic": 36, "sentence": 40, "class": 44, "looks": 56,

	// What makes it of the kind that the sentence says, other than its role.
	"bare kind": 24, "marked kind": 12, "cousin kind": 22, "own word": 26, "word of its list": 36, "word on the page": 46,

	// How well the verb can be done to it.
	"fair fit": 14, "poor fit": 44, "needs the pointer": 30, "spare": 24,

	// Where it is.
	"compound": 30, "first of one": 16, "outer item": 10, "only a link": 10, "near": 6, "aside": 10, "minor list": 34, "names what it serves": 80, "under the top layer": 12, "behind a dialog": 60,
}
