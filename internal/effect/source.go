package effect

// This file reads the inputs that step code spells out.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// stretch is a part of code, by byte offsets.
type stretch struct{ start, end int }

func stretchOf(n ast.Node) stretch { return stretch{int(n.Idx0()) - 1, int(n.Idx1()) - 1} }

func (s stretch) in(code string) string { return code[s.start:s.end] }

func (s stretch) holds(other stretch) bool { return s.start <= other.start && other.end <= s.end }

func (s stretch) hasLine(code string, line int) bool {
	return strings.Count(code[:s.start], "\n") < line && line <= strings.Count(code[:s.end], "\n")+1
}

var semicolon = regexp.MustCompile(`^[ \t]*;`)

// statementAt is the stretch of a statement, with its semicolon.
func statementAt(code string, n ast.Node) stretch {
	s := stretchOf(n)
	s.end += len(semicolon.FindString(code[s.end:]))
	return s
}

// site is a call that may be an input: `field.method(value, options)` or `ui.word(field, value, options)`.
type site struct {
	stretch
	// method has the prefix "ui." if it is a word.
	field, method string
	// value is as a word takes it, with `{ label: x }` as `x`. It is empty if there is none.
	value string
	// options has the source of each, by its name. It is nil if they cannot be told apart.
	options map[string]string
	// statement is set if the call is a whole `await …;` statement. alone says that this is the braceless body of an if or a loop.
	statement *stretch
	alone     bool
	// scope has the names that the functions around it take.
	scope []string
	// parameters is the step function's parameter list, if the site is inside that function.
	parameters *stretch
}

func sitesOf(code string) []site {
	var sites []site
	var functions []*ast.FunctionLiteral
	listed, awaited := map[ast.Node]bool{}, map[ast.Node]*ast.ExpressionStatement{}
	script.Walk(code, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FunctionLiteral:
			functions = append(functions, n)
		case *ast.BlockStatement:
			for _, statement := range n.List {
				listed[statement] = true
			}
		case *ast.ExpressionStatement:
			if await, ok := n.Expression.(*ast.AwaitExpression); ok {
				awaited[await.Argument] = n
			}
		case *ast.CallExpression:
			s, ok := siteOf(code, n)
			if !ok || slices.ContainsFunc(sites, func(outer site) bool { return outer.holds(s.stretch) }) {
				return
			}
			if statement := awaited[n]; statement != nil {
				s.statement, s.alone = new(statementAt(code, statement)), !listed[statement]
			}
			for _, f := range functions {
				if !stretchOf(f).holds(s.stretch) {
					continue
				}
				list := stretchOf(f.ParameterList)
				s.scope = append(s.scope, identifiers(list.in(code))...)
				if f.Name != nil && f.Name.Name == "step" && strings.Contains(list.in(code), "{") {
					s.parameters = &list
				}
			}
			sites = append(sites, s)
		}
	})
	return sites
}

// valueless are the inputs that take no value, so that options come first. Some imply a value: uncheck implies false.
var valueless = map[string]string{"clear": "''", "check": "", "uncheck": "false", "scrollIntoViewIfNeeded": "", "ui.scrollTo": "", "click": "", "dblclick": "", "hover": ""}

var lineBreakInChain = regexp.MustCompile(`\n\s*\.`)

func siteOf(code string, call *ast.CallExpression) (site, bool) {
	dot, ok := call.Callee.(*ast.DotExpression)
	if !ok {
		return site{}, false
	}
	s := site{stretch: stretchOf(call), method: dot.Identifier.Name.String(), options: map[string]string{}}
	s.field = strings.Trim(code[s.start:stretchOf(&dot.Identifier).start], " \t\n.")
	if strings.Count(s.field, ")") > strings.Count(s.field, "(") && strings.HasSuffix(strings.TrimSpace(code[:s.start]), "(") { // a node has no brackets of its own
		s.start = strings.LastIndexByte(code[:s.start], '(')
		s.field = "(" + s.field
	}
	list := call.ArgumentList
	texts := sourcesOf(code, list, int(call.LeftParenthesis), int(call.RightParenthesis)-1)
	if s.field == "ui" && len(list) > 0 {
		s.field, s.method, list, texts = texts[0], "ui."+s.method, list[1:], texts[1:]
	} else if strings.HasSuffix(s.field, "keyboard") {
		s.method = "keyboard." + s.method
	}
	if !s.sets() && !(op.Op{Method: s.method}).Meaning().Pointer {
		return site{}, false
	}
	s.field = lineBreakInChain.ReplaceAllString(s.field, ".")
	value, hasNone := valueless[s.method]
	if s.value = value; len(list) > 0 && !hasNone && (s.method != "ui.tick" || !strings.HasPrefix(texts[0], "{")) {
		s.value, list = withoutLabels(code, list[0], texts[0]), list[1:]
	}
	if s.value == "true" {
		s.value = ""
	}
	if len(list) > 0 {
		s.options = optionsOf(code, list[0])
	}
	return s, true
}

// sourcesOf returns the source of each item of a list that lies between two offsets.
func sourcesOf[T ast.Node](code string, items []T, start, end int) []string {
	texts := make([]string, len(items))
	for i := range items {
		until := end
		if i+1 < len(items) { // the comma, since brackets around the next item are no part of its node
			until = strings.LastIndexByte(code[:stretchOf(items[i+1]).start], ',')
		}
		texts[i], start = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(code[start:until]), ",")), until+1
	}
	return texts
}

func optionsOf(code string, e ast.Expression) map[string]string {
	literal, ok := e.(*ast.ObjectLiteral)
	if !ok {
		return nil
	}
	options := map[string]string{}
	for _, text := range sourcesOf(code, literal.Value, int(literal.LeftBrace), int(literal.RightBrace)-1) {
		if strings.HasPrefix(text, "...") {
			return nil
		}
		name, value, keyed := strings.Cut(text, ":")
		if !keyed {
			value = name
		}
		options[strings.Trim(name, ` '"`)] = strings.TrimSpace(value)
	}
	return options
}

// withoutLabels returns the source of e, which is text, with `{ label: x }` as `x`.
func withoutLabels(code string, e ast.Expression, text string) string {
	if list, ok := e.(*ast.ArrayLiteral); ok {
		items := sourcesOf(code, list.Value, int(list.LeftBracket), int(list.RightBracket)-1)
		for i, item := range list.Value {
			items[i] = withoutLabels(code, item, items[i])
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	if options := optionsOf(code, e); len(options) == 1 && options["label"] != "" {
		return options["label"]
	}
	return text
}

var (
	quoted     = regexp.MustCompile(`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`)
	identifier = regexp.MustCompile(`\.?[A-Za-z_$][\w$]*`)
)

// identifiers returns the names in code that are not members or in quotes. It errs towards too many.
func identifiers(code string) []string {
	return identifier.FindAllString(quoted.ReplaceAllString(code, "''"), -1)
}

func unixLines(code string) string { return strings.ReplaceAll(code, "\r\n", "\n") }
