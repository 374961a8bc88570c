package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
)

var moreMark = regexp.MustCompile(`(?i)(?:\s*//[ \t]*more[.…]*)+\s*$`)

// part is one round of a step, split at its step function. Every part but the last ends with the comment "// more".
type part struct {
	*layout
	step *statement
	body string // between the braces, without the mark
	more bool
	// mark is the "// more" comment, and end is the offset at which it and the body end.
	mark string
	end  int
	// declares are the names of the body's own variables.
	declares []string
	// plain says that the function takes only the usual names, and returns says that it has a return of its own.
	plain, returns bool
}

func partOf(code string) (p part, ok bool) {
	if p.layout = layoutOf(code); p.layout == nil {
		return p, false
	}
	if p.step = p.find("step"); p.step == nil {
		return p, false
	}
	var parameters *ast.ParameterList
	var block *ast.BlockStatement
	outsideFunctions(p.step.node, func(n ast.Node) {
		if f, ok := n.(*ast.FunctionLiteral); ok && block == nil {
			parameters, block = f.ParameterList, f.Body
		} else if f, ok := n.(*ast.ArrowFunctionLiteral); ok && block == nil {
			parameters = f.ParameterList
			block, _ = f.Body.(*ast.BlockStatement)
		}
	})
	if block == nil {
		return p, false
	}
	outsideFunctions(block, func(n ast.Node) { p.returns = p.returns || is[*ast.ReturnStatement](n) })
	p.body = p.code[block.LeftBrace : block.RightBrace-1]
	p.mark, p.end = moreMark.FindString(p.body), int(block.RightBrace)-1
	p.more, p.body = moreMark.MatchString(p.body), strings.Trim(moreMark.ReplaceAllString(p.body, ""), "\n")
	p.plain = !slices.ContainsFunc(targets(parameters), func(name string) bool {
		return !slices.Contains([]string{"page", "expect", "ui", "params", "secrets"}, name)
	})
	for _, s := range block.List {
		p.declares = append(p.declares, targets(s)...)
	}
	return p, true
}

// outsideFunctions is inspect, but does not enter the functions that it meets.
func outsideFunctions(n ast.Node, visit func(ast.Node)) {
	if visit(n); !is[*ast.FunctionLiteral](n) && !is[*ast.ArrowFunctionLiteral](n) {
		children(n, func(child ast.Node) { outsideFunctions(child, visit) })
	}
}

// IsPart reports whether the step function of code ends with the comment "// more".
func IsPart(code string) bool {
	p, ok := partOf(code)
	return ok && p.more
}

// Unmarked returns code without the comment that makes it a part.
func Unmarked(code string) string {
	if p, ok := partOf(code); ok && p.more {
		return p.code[:p.end-len(p.mark)] + "\n" + p.code[p.end:]
	}
	return code
}

// Join returns one step function that does what those of parts do, in turn, with
// their helpers. Its error is a [*CodeError].
func Join(parts []string) (string, error) {
	var bodies, helpers []string
	sources, all := map[string]string{}, make([]part, len(parts))
	for i, code := range parts {
		p, ok := partOf(code)
		if !ok || !p.plain {
			return "", wrongf("each part of a step must be written as async function step({ page, expect, ui, params, secrets }) { … }")
		}
		if p.returns && (p.more || i < len(parts)-1) {
			return "", wrongf("only the last part of a step may have a return statement")
		}
		for _, s := range p.statements {
			if s == p.step || len(s.names) == 0 {
				continue
			}
			source, earlier := p.code[s.start:s.end], sources[s.names[0]]
			if earlier == "" {
				sources[s.names[0]], helpers = source, append(helpers, "\n"+p.code[p.removal(s).start:s.end]+"\n")
			} else if earlier != source {
				return "", wrongf("an earlier part of the step has another %s; give this one a new name", s.names[0])
			}
		}
		all[i] = p
	}
	for i, p := range all {
		// A part whose variables would meet another's gets a block of its own.
		clashes := slices.ContainsFunc(p.declares, func(name string) bool {
			mentions := func(other part) bool { return len(other.step.uses[name]) > 0 }
			return sources[name] != "" || slices.ContainsFunc(all[:i], mentions) || slices.ContainsFunc(all[i+1:], mentions)
		})
		body := strings.TrimRight(p.body, " \t\n")
		if clashes && !strings.Contains(body, "`") { // indenting would change a template's text
			body = "  " + strings.ReplaceAll(body, "\n", "\n  ")
		}
		if clashes {
			body = "  {\n" + body + "\n  }"
		}
		if body != "" {
			bodies = append(bodies, body+"\n")
		}
	}
	return "async function step({ page, expect, ui, params, secrets }) {\n" + strings.Join(bodies, "") + "}\n" + strings.Join(helpers, ""), nil
}
