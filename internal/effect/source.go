package effect

import (
	"regexp"
	"strings"

	"github.com/dop251/goja/ast"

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

// site is a statement of the form `await receiver.method(arguments)`.
type site struct {
	stretch
	receiver, method string
	// arguments are as written. value is the first, with `{ label: x }` as `x`.
	arguments, value string
	// alone marks the body of an if or a loop that has no braces.
	alone bool
	// scope has the names that the functions around it take.
	scope []string
	// parameters is where the step function's own are, if the site is in that.
	parameters *stretch
}

func sitesOf(code string) []site {
	var sites []site
	var functions []*ast.FunctionLiteral
	listed := map[ast.Node]bool{}
	script.Walk(code, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FunctionLiteral:
			functions = append(functions, n)
		case *ast.BlockStatement:
			for _, statement := range n.List {
				listed[statement] = true
			}
		case *ast.ExpressionStatement:
			s, ok := siteOf(code, n)
			if !ok {
				return
			}
			s.alone = !listed[n]
			for _, f := range functions {
				if !stretchOf(f).holds(stretchOf(n)) {
					continue
				}
				list := stretchOf(f.ParameterList)
				s.scope = append(s.scope, identifiers(list.in(code))...)
				if f.Name != nil && f.Name.Name == "step" {
					s.parameters = &list
				}
			}
			sites = append(sites, s)
		}
	})
	return sites
}

func siteOf(code string, n *ast.ExpressionStatement) (site, bool) {
	await, ok := n.Expression.(*ast.AwaitExpression)
	if !ok {
		return site{}, false
	}
	call, ok := await.Argument.(*ast.CallExpression)
	if !ok {
		return site{}, false
	}
	dot, ok := call.Callee.(*ast.DotExpression)
	if !ok {
		return site{}, false
	}
	s := site{stretch: statementAt(code, n), method: dot.Identifier.Name.String(), value: "''"}
	s.receiver = strings.Trim(code[s.start+len("await"):stretchOf(&dot.Identifier).start], " \t\n.")
	arguments := stretch{int(call.LeftParenthesis), int(call.RightParenthesis) - 1}
	s.arguments = trimmed(arguments.in(code))
	if len(call.ArgumentList) > 1 {
		arguments.end = stretchOf(call.ArgumentList[1]).start
	}
	if len(call.ArgumentList) > 0 && s.method != "clear" { // whose argument is its options
		s.value = withoutLabels(code, call.ArgumentList[0], arguments)
	}
	return s, true
}

// withoutLabels returns the source of e, which lies at at, with `{ label: x }` as `x`.
func withoutLabels(code string, e ast.Expression, at stretch) string {
	switch e := e.(type) {
	case *ast.ArrayLiteral:
		var items []string
		for _, item := range e.Value {
			items = append(items, withoutLabels(code, item, stretchOf(item)))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case *ast.ObjectLiteral:
		key, value, _ := strings.Cut(code[int(e.LeftBrace):int(e.RightBrace)-1], ":")
		if len(e.Value) == 1 && strings.Trim(key, " \t\n'\"") == "label" {
			return trimmed(value)
		}
	}
	return trimmed(at.in(code))
}

func trimmed(expression string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(expression), ","))
}

var (
	quoted     = regexp.MustCompile(`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`)
	identifier = regexp.MustCompile(`\.?[A-Za-z_$][\w$]*`)
)

// identifiers returns the names in code that are not members or in quotes. It errs towards too many.
func identifiers(code string) []string {
	return identifier.FindAllString(quoted.ReplaceAllString(code, "''"), -1)
}
