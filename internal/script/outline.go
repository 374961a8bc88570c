package script

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
)

// LiteralKind says how a [Literal] is written.
type LiteralKind int

// The kinds of literal.
const (
	StringLiteral   LiteralKind = iota
	TemplateLiteral             // the text between a template's substitutions
	RegexpLiteral
	NumberLiteral
)

// Literal is a constant in step code.
type Literal struct {
	Kind LiteralKind
	// Start and End are its byte offsets, with quotes, slashes and flags but
	// without a template's backticks.
	Start, End int
	// Text is a string's value, a pattern's source, or a number as written.
	Text, Flags string
	// Of names the method whose first argument it is, or the property whose value
	// it is. It is "RegExp" for the source given to that constructor.
	Of string
}

// Outline is what can be told of step code without running it.
type Outline struct {
	// Literals are in the order written. Code that does not parse has none.
	Literals []Literal
	// Methods counts the calls of each method name. A word keeps its prefix: "ui.sort" is no array's sort.
	Methods map[string]int
}

var outlineCall = regexp.MustCompile(`(?:\b(ui\.)|\.)\s*(\w+)\s*\(`)

// OutlineOf reads the literals and method calls of code.
func OutlineOf(code string) Outline {
	out := Outline{Methods: map[string]int{}}
	owner, keys := map[ast.Node]string{}, map[ast.Node]bool{}
	markPattern := func(callee ast.Expression, args []ast.Expression) {
		if name, ok := callee.(*ast.Identifier); ok && name.Name == "RegExp" && len(args) > 0 {
			owner[args[0]] = "RegExp"
		}
	}
	visit := func(n ast.Node) {
		add := func(kind LiteralKind, written, text, flags string) {
			start := int(n.Idx0()) - 1
			if kind == TemplateLiteral { // goja's place for it is one character late
				_, size := utf8.DecodeLastRuneInString(code[:start])
				start -= size
			}
			out.Literals = append(out.Literals, Literal{kind, start, start + len(written), text, flags, owner[n]})
		}
		switch n := n.(type) {
		case *ast.CallExpression:
			if dot, ok := n.Callee.(*ast.DotExpression); ok {
				method := dot.Identifier.Name.String()
				if object, ok := dot.Left.(*ast.Identifier); ok && object.Name == "ui" {
					method = "ui." + method
				}
				out.Methods[method]++
				if len(n.ArgumentList) > 0 {
					owner[n.ArgumentList[0]] = method
				}
			}
			markPattern(n.Callee, n.ArgumentList)
		case *ast.NewExpression:
			markPattern(n.Callee, n.ArgumentList)
		case *ast.PropertyKeyed:
			if key, ok := n.Key.(*ast.StringLiteral); ok {
				keys[key], owner[n.Value] = true, key.Value.String()
			}
		case *ast.StringLiteral:
			if !keys[n] {
				add(StringLiteral, n.Literal, n.Value.String(), "")
			}
		case *ast.TemplateElement:
			add(TemplateLiteral, n.Literal, n.Parsed.String(), "")
		case *ast.RegExpLiteral:
			// With flags and no semicolon, goja's Literal runs on into the next statement.
			add(RegexpLiteral, "/"+n.Pattern+"/"+n.Flags, n.Pattern, n.Flags)
		case *ast.NumberLiteral:
			add(NumberLiteral, n.Literal, n.Literal, "")
		}
	}
	if !Walk(code, visit) {
		// Damaged code is healed too, and is held to what it visibly did.
		for _, m := range outlineCall.FindAllStringSubmatch(code, -1) {
			out.Methods[m[1]+m[2]]++
		}
	}
	slices.SortFunc(out.Literals, func(a, b Literal) int { return a.Start - b.Start })
	return out
}
