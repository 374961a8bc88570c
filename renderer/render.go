// Package renderer turns a sentence into the two texts that a step works from:
// the instruction that its code is written for, and the addressing text that
// the code is cached under.
//
//	step, err := renderer.Render("type {{ vars.user }} into Username",
//		renderer.Input{Vars: map[string]string{"user": "ada"}})
//
// A sentence is a Jinja template. It renders as Jinja2 3.1 would with strict
// undefined names and no escaping, or it is refused with its position. Three
// forms are added: {% var x %} declares a capture, and {{ params.x }} and
// {{ secrets.x }} stand for values that are bound when the code runs.
// docs/internals/templates.md has the whole language and its limits.
//
// Rendering reads no file and no clock, and is safe for concurrent use.
package renderer

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/renderer/internal/jinja"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

const maxSentence = 64 << 10

// Render evaluates a sentence once. Every error is the author's to fix, and
// matches prettyplay.ErrAuthoring.
func Render(sentence string, in Input) (Prepared, error) {
	switch {
	case len(sentence) > maxSentence:
		return refuse("the sentence has %d bytes, over the limit of %d KiB: split it into steps", len(sentence), maxSentence>>10)
	case !utf8.ValidString(sentence):
		return refuse("the sentence is not valid UTF-8")
	case isBlank(sentence):
		return refuse("the sentence is empty: say what the step does")
	}
	source := syntax.Normalize(sentence)
	if syntax.NextTag(source) < 0 {
		return Prepared{Instruction: source, AddressingText: source, Parts: []Part{{Text, source}}}, nil
	}
	p, err := evaluate(source, in)
	if err != nil {
		line, column := syntax.Where(source, err.Pos)
		return refuse("line %d, column %d: %s", line, column, err.Reason)
	}
	if isBlank(p.Instruction) {
		return refuse("the sentence is empty once rendered: say what the step does")
	}
	return p, nil
}

func refuse(format string, args ...any) (Prepared, error) {
	return Prepared{}, fmt.Errorf("%w: %s", failure.ErrAuthoring, fmt.Sprintf(format, args...))
}

func evaluate(source string, in Input) (p Prepared, err *syntax.Error) {
	block, err := syntax.Parse(source)
	if err != nil {
		return p, err
	}
	pieces, err := jinja.Run(block, in.Memory, in.Vars)
	if err != nil {
		return p, err
	}
	defer syntax.Catch(&err)
	for _, piece := range pieces {
		p.bind(piece, in)
	}
	p.Parts = partsOf(pieces)
	p.Instruction, p.AddressingText = instruction(p.Parts, p.Params), addressingText(pieces)
	return p, nil
}

// bind records a capture, param or secret that the evaluation reached.
func (p *Prepared) bind(piece jinja.Piece, in Input) {
	switch name := piece.Text; piece.Kind {
	case jinja.Capture:
		if in.Assertion {
			syntax.Fail(piece.Pos, "an assertion cannot capture %q: read it in a Step first", name)
		}
		if slices.Contains(p.Captures, name) {
			syntax.Fail(piece.Pos, "%q is captured twice: give each capture its own name", name)
		}
		p.Captures = append(p.Captures, name)
	case jinja.Param:
		value, found := in.Params[name]
		if !found {
			value, found = in.Memory[name]
		}
		if !found {
			syntax.Fail(piece.Pos, "%s is undefined: pass it in this call's Params, or capture it in an earlier step", reference(Param, name))
		}
		if p.Params == nil {
			p.Params = map[string]string{}
		}
		p.Params[name] = value
	case jinja.Secret:
		if slices.Contains(p.Secrets, name) {
			return
		}
		if in.HasSecret == nil || !in.HasSecret(name) {
			syntax.Fail(piece.Pos, "%s is undefined: pass it to WithSecrets, or set %s", reference(Secret, name), config.SecretVariable(name))
		}
		p.Secrets = append(p.Secrets, name)
	}
}

var partKinds = [...]PartKind{jinja.Text: Text, jinja.Value: Value, jinja.Capture: Capture, jinja.Param: Param, jinja.Secret: Secret}

func partsOf(pieces []jinja.Piece) (parts []Part) {
	var words strings.Builder
	for i, piece := range pieces {
		if piece.Kind != jinja.Text {
			parts = append(parts, Part{partKinds[piece.Kind], piece.Text})
			continue
		}
		words.WriteString(piece.Text)
		if i+1 == len(pieces) || pieces[i+1].Kind != jinja.Text {
			parts = append(parts, Part{Text, words.String()})
			words.Reset()
		}
	}
	return parts
}
