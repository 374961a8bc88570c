package renderer

// Input is everything that a sentence can see.
type Input struct {
	// Assertion marks the sentence of an Expect, which may not capture.
	Assertion bool
	// Memory holds earlier captures, read as {{ name }}.
	Memory map[string]string
	// Vars holds this call's values, read as {{ vars.name }}.
	Vars map[string]string
	// Params holds this call's late-bound values, read as {{ params.name }}.
	// A name that is not here is looked up in Memory.
	Params map[string]string
	// HasSecret reports whether {{ secrets.name }} is set. The renderer never
	// sees a secret's value. Nil means that there are none.
	HasSecret func(name string) bool
}

// Prepared is a sentence after its one evaluation.
type Prepared struct {
	// Instruction is the text from which step code is written.
	Instruction string
	// AddressingText is the text under which that code is cached.
	AddressingText string
	// Captures names the values that the code must return, in order.
	Captures []string
	// Params holds the params that the sentence uses, with today's values.
	Params map[string]string
	// Secrets names the secrets that the sentence uses, once each, in order.
	Secrets []string
	// Parts is the rendered sentence in order. No two Text parts are
	// neighbours, and only a Value can be empty.
	Parts []Part
}

// InstructionWith returns the instruction with other examples for its params.
func (p Prepared) InstructionWith(examples map[string]string) string {
	if len(p.Params) == 0 {
		return p.Instruction
	}
	return instruction(p.Parts, examples)
}

// Part is one piece of a rendered sentence.
type Part struct {
	Kind PartKind
	// Text is the text of a Text or a Value, and the name of anything else.
	Text string
}

// PartKind says where a Part came from.
type PartKind int

// The kinds of Part.
const (
	Text    PartKind = iota // the author's own words
	Value                   // what a {{ }} printed
	Capture                 // {% var name %}
	Param                   // {{ params.name }}
	Secret                  // {{ secrets.name }}
)
