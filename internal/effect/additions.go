package effect

// This file takes out of saved code what was added to it, so that the gate and the model deal only with its inputs.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/prettyplay/prettyplay/internal/script"
)

// In a file of format v1, a comment marks each addition. It is followed by one
// statement, but wayMark by the statement as proposed, in comments, and a block.
const (
	firstMark = "// First, as a person would:"
	thenMark  = "// Then, as a person would:"
	checkMark = "// Its effect:"
	wayMark   = "// In place of"
)

// HasWays reports whether saved code makes some input by a block of v1.
func HasWays(code string) bool { return strings.Contains(code, wayMark) }

// addition is what was put into code at one place.
type addition struct {
	stretch
	kind additionKind
	// proposed is the statement that a way stands in place of.
	proposed string
}

type additionKind int

const (
	helperFunction additionKind = iota
	actBefore
	actAfter
	checkAfter
	way
)

var (
	marked = regexp.MustCompile(`\s*(` + firstMark + `|` + thenMark + `|` + checkMark + `)\s*|` + wayMark + `[ \t]*\n((?:[ \t]*//.*\n)+)\s*`)
	// commentStart keeps a line's margin, and drops the comment's own.
	commentStart = regexp.MustCompile(`(?m)^([ \t]*)// ?`)
	helperStart  = regexp.MustCompile(`\n*/\*\*[^/]*\*/\s*$`)
)

// additionsOf returns them in order.
func additionsOf(code string) []addition {
	if marked.MatchString(code) {
		return markedAdditions(code)
	}
	return besideInputs(code)
}

func markedAdditions(code string) []addition {
	statements := map[int]stretch{}
	var functions []addition
	script.Walk(code, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.ExpressionStatement, *ast.BlockStatement:
			statements[stretchOf(n).start] = statementAt(code, n)
		case *ast.FunctionDeclaration:
			s := stretchOf(n)
			name, _, _ := strings.Cut(n.Function.Name.Name.String(), "_") // a file may hold two versions
			if comment := helperStart.FindString(code[:s.start]); comment != "" && (name == "dateOf" || name == "reformatted") {
				functions = append(functions, addition{stretch: stretch{s.start - len(comment), s.end}})
			}
		}
	})
	var all []addition
	for _, m := range marked.FindAllStringSubmatchIndex(code, -1) {
		s, found := statements[m[1]]
		if !found || len(all) > 0 && m[0] < all[len(all)-1].end {
			continue
		}
		a := addition{stretch: stretch{m[0], s.end}, kind: way}
		if m[2] >= 0 {
			a.kind = map[string]additionKind{firstMark: actBefore, thenMark: actAfter, checkMark: checkAfter}[code[m[2]:m[3]]]
		} else {
			a.proposed = strings.TrimSpace(commentStart.ReplaceAllString(code[m[4]:m[5]], "$1"))
		}
		all = append(all, a)
	}
	if len(all) > 0 {
		all = append(all, functions...)
		slices.SortFunc(all, func(a, b addition) int { return a.start - b.start })
	}
	return all
}

// The statements that [Watcher.Write] puts beside an input.
var (
	endsWithAct     = regexp.MustCompile(`\s*await (?:page\.mouse\.move\([\d.]+, [\d.]+\)|ui\.leave\((?:.*':read-write:focus'\))?\)|ui\.uncover\((?:[^;]|;.)*\));\s*$`)
	startsWithAct   = regexp.MustCompile(`^(\s*await page\.mouse\.move\([\d.]+, [\d.]+\);)(?:\s*\})+\s*$`)
	startsWithCheck = regexp.MustCompile(`^\s*await expect\(page\.locator\('` + focused + `'\)\)\.(?:toHaveValue\(.*|not\.toBeEmpty\()\);`)
)

func besideInputs(code string) (all []addition) {
	for _, s := range sitesOf(code) {
		if s.statement == nil {
			continue
		}
		start, end := s.statement.start, s.statement.end
		if m := endsWithAct.FindStringIndex(code[:start]); m != nil && !strings.Contains(code, "mouse.down") {
			all = append(all, addition{stretch: stretch{m[0], len(strings.TrimRight(code[:start], " \t\n"))}, kind: actBefore})
		}
		if m := startsWithAct.FindStringSubmatch(code[end:]); m != nil {
			all = append(all, addition{stretch: stretch{end, end + len(m[1])}, kind: actAfter})
		} else if check := startsWithCheck.FindString(code[end:]); check != "" && strings.HasPrefix(s.method, "keyboard.") {
			all = append(all, addition{stretch: stretch{end, end + len(check)}, kind: checkAfter})
		}
	}
	return all
}

func (a addition) hasLine(code string, line int) bool {
	text := a.in(code) // a check begins at the end of the line before it
	return stretch{a.end - len(strings.TrimLeft(text, " \t\n")), a.end}.hasLine(code, line)
}

func without(code string, additions []addition) string {
	for _, a := range slices.Backward(additions) {
		code = code[:a.start] + a.proposed + code[a.end:]
	}
	return code
}

// Plain returns saved code without the statements that were added to it. Its words stay.
func Plain(code string) string {
	if additions := additionsOf(unixLines(code)); len(additions) > 0 {
		return without(unixLines(code), additions)
	}
	return code
}

// Unmarked returns new code without any additions of v1, which it has if it is borrowed or copied from an old file.
func Unmarked(code string) string {
	if marked.MatchString(unixLines(code)) {
		return Plain(code)
	}
	return code
}

// SameInputs reports whether two pieces of code differ only in how they make the same inputs: by a word or a plain call, with or without additions.
func SameInputs(a, b string) bool { return outline(a) == outline(b) }

var stepParameters = regexp.MustCompile(`(function step\d*)\(\{[\w\s,]*\}\)`)

func outline(code string) string {
	code = stepParameters.ReplaceAllString(Plain(code), "$1()")
	for _, s := range slices.Backward(sitesOf(code)) {
		if s.sets() {
			code = s.replace(code, rewriting{call: "set(" + s.field + ", [" + s.value + "])"})
		}
	}
	return script.Digest(code, 1)
}
