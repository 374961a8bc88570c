package script

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/prettyplay/prettyplay/internal/clip"
)

// Program is checked and compiled step code. It may be run many times, also at once.
type Program struct {
	code     string
	compiled *goja.Program
	// steps are the step functions that the code declares: step, step2, …
	steps []string
	// globals are the built-in names that the code uses. A run has no others.
	globals []string
	// literals are the strings and patterns that the code spells out.
	literals []mention
	// named are the params and secrets that each step function surely uses.
	named []named
	// members are the property names that the code spells out, and computed is
	// set if it may reach others too. A run guards only the built-ins in reach.
	members  map[string]bool
	computed bool
	// outlivesFailure says that the code may go on after a wait has failed. It
	// may then count on the time that the wait took, as between two reloads.
	outlivesFailure bool
	// trusted marks our own code, which needs no guards.
	trusted bool
}

type mention struct {
	text string
	line int
}

type named struct {
	mention
	step string
	in   object
}

const sourceName = "step.js"

var stepName = regexp.MustCompile(`^step(?:[2-9]|[1-9]\d+)?$`)

// Compile checks and compiles step code. Its error is a [*CodeError].
func Compile(code string) (_ *Program, err error) {
	if len(code) > maxCode {
		return nil, wrongf("the code is %d bytes long, and the limit is %d", len(code), maxCode)
	}
	p := &Program{code: clean(code), members: map[string]bool{}}
	defer func() {
		if v := recover(); v != nil {
			f, ok := v.(fault)
			if !ok {
				f.err = wrongf("the code cannot be compiled: %v", v)
			}
			err = p.locate(f)
		}
	}()
	tree, err := parse(p.code)
	if err != nil {
		return nil, p.locate(syntaxFault(err))
	}
	for _, s := range tree.Body {
		p.steps = append(p.steps, slices.DeleteFunc(targets(s), func(name string) bool { return !stepName.MatchString(name) })...)
	}
	if !slices.Contains(p.steps, "step") {
		return nil, wrongf("the code has no step function: write async function step({ page, expect, ui, params, secrets }) { … }")
	}
	check(p, tree)
	p.outlivesFailure = p.reaches("catch", "then", "finally", "allSettled", "any", "toPass") || hasTry(tree)
	instrument(tree)
	if p.compiled, err = goja.CompileAST(tree, true); err != nil {
		return nil, p.locate(syntaxFault(err))
	}
	return p, nil
}

// reaches reports whether the code can get at a property of one of the names.
func (p *Program) reaches(names ...string) bool {
	return p.computed || p.members["getOwnPropertyDescriptor"] || p.members["getOwnPropertyDescriptors"] ||
		slices.ContainsFunc(names, func(name string) bool { return p.members[name] })
}

func hasTry(tree *ast.Program) (found bool) {
	inspect(tree, func(n ast.Node) { found = found || is[*ast.TryStatement](n) })
	return found
}

// clean undoes what editors do to a file.
func clean(code string) string {
	return strings.ReplaceAll(strings.TrimPrefix(code, "\ufeff"), "\r\n", "\n")
}

func parse(code string) (*ast.Program, error) {
	// Left to itself, the parser opens any file that a sourceMappingURL comment names.
	return parser.ParseFile(nil, sourceName, code, 0, parser.WithDisableSourceMaps)
}

func syntaxFault(err error) fault {
	message, line := err.Error(), 0
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		message, line = list[0].Message, list[0].File.Position(list[0].Offset).Line
	} else if e, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && e.File != nil {
		message, line = e.Message, e.File.Position(e.Offset).Line
	}
	if strings.Contains(message, "reserved word") {
		message += " (step code is a plain script, with no import or export)"
	}
	return fault{wrongf("syntax error: %s", clip.Bytes(strings.Map(printable, message), 300)), line}
}

// Hidden globals, under names that no code can spell.
const (
	measureHook = "(measure)"
	throwHook   = "(throw)"
)

// instrument passes every concatenation and every thrown value through a hook.
// goja joins strings lazily, so that doubling one forty times costs nothing
// until a single, fatal allocation; and a thrown string has no stack to give
// its line.
func instrument(n ast.Node) ast.Node {
	replaceChildren(n, instrument)
	switch e := n.(type) {
	case *ast.BinaryExpression:
		if e.Operator == token.PLUS {
			return hooked(measureHook, e, e.Right.Idx0())
		}
	case *ast.AssignExpression:
		if e.Operator == token.PLUS {
			return hooked(measureHook, e, e.Right.Idx0())
		}
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) > 0 {
			return hooked(measureHook, e, e.OpenQuote)
		}
	case *ast.ThrowStatement:
		e.Argument = hooked(throwHook, e.Argument, e.Throw)
	}
	return n
}

func hooked(hook unistring.String, e ast.Expression, at file.Idx) ast.Expression {
	return &ast.CallExpression{
		Callee:       &ast.Identifier{Name: hook, Idx: at},
		ArgumentList: []ast.Expression{e}, LeftParenthesis: at, RightParenthesis: at,
	}
}
