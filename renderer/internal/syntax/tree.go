// Package syntax reads a sentence in Jinja's syntax into a tree.
package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Error is a refusal, at a byte offset in the source.
type Error struct {
	Pos    int
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// Fail unwinds with an *Error, to be caught by a deferred Catch.
func Fail(pos int, format string, args ...any) {
	panic(&Error{pos, fmt.Sprintf(format, args...)})
}

// Catch stores the *Error of a Fail in *err. It must be deferred.
func Catch(err **Error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

// Where gives the line and column, in characters from 1, of an offset.
func Where(source string, pos int) (line, column int) {
	before := source[:pos]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

// Op is the form of an expression.
type Op int

// The forms, with what Expr's fields hold for each.
const (
	Const   Op = iota // Value: nil, bool, *big.Int, float64 or string
	Name              // Name
	List              // Args
	Tuple             // Args
	Dict              // Args: key, value, key, value
	Attr              // Args[0].Name
	Item              // Args[0][Args[1]]
	Slice             // Args[0][Args[1]:Args[2]:Args[3]]
	Call              // Args[0](Args[1:])
	Filter            // Args[0] | Name(Args[1:])
	Test              // Args[0] is Name(Args[1:])
	Sign              // Name Args[0]
	Not               // not Args[0]
	Arith             // Args[0] Name Args[1]
	Concat            // Args joined by ~
	Compare           // Args with Words between them
	And               // Args[0] and Args[1]
	Or                // Args[0] or Args[1]
	Cond              // Args[1] if Args[0], else Args[2] when there is one
	Body              // the text of the block that a filter is applied to
)

// Expr is an expression.
type Expr struct {
	Op    Op
	Pos   int
	Name  string
	Value any
	Args  []*Expr
	// Words are a comparison's operators, or the keywords of the last
	// len(Words) arguments of a call, filter or test.
	Words []string

	height int
}

// Form is the form of a statement.
type Form int

// The forms, with what Stmt's fields hold for each.
const (
	Text        Form = iota // Text
	Print                   // {{ Expr }}
	Var                     // {% var Target %}, typed as Text
	If                      // Expr, Body, Else; an elif is an If alone in Else
	For                     // for Target in Expr if Test: Body, Else
	Set                     // Target = Expr
	SetBlock                // Target = Expr, which is applied to Body
	FilterBlock             // Expr applied to Body
	With                    // Target = Expr, both tuples, around Body
)

// Stmt is a piece of text or a tag with all that it encloses.
type Stmt struct {
	Form               Form
	Pos                int
	Text               string
	Target, Expr, Test *Expr
	Body, Else         []*Stmt
	Elif               bool
}
