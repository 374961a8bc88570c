package effect

// This file takes out of saved code what was added to it, so that the gate and the model deal only with its inputs.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/prettyplay/prettyplay/internal/script"
)

// In a file of format v1, a comment marks each addition. checkMark comes before one statement. wayMark comes before a "way": the
// proposed statement, commented out, and then a block that makes the same input by other means.
const (
	checkMark = "// Its effect:"
	wayMark   = "// In place of"
)

// HasWays reports whether saved code has a "way": a block, in a v1 file, that makes an input in place of the proposed call.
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
	actBefore additionKind = iota
	actAfter
	checkAfter
	way
)

var (
	marked = regexp.MustCompile(`\s*` + checkMark + `\s*|` + wayMark + `[ \t]*\n((?:[ \t]*//.*\n)+)\s*`)
	// commentStart keeps a line's margin, and drops the comment's own.
	commentStart = regexp.MustCompile(`(?m)^([ \t]*)// ?`)
	// helpers are the functions that only the additions of v1 call. A file may hold two versions of one.
	helpers = regexp.MustCompile(`(?s)\n*/\*\*[^/]*\*/\s*function (dateOf|reformatted)(_\d+)?\(.*?\n\}`)
)

// additionsOf returns the additions in code, in source order.
func additionsOf(code string) []addition {
	if marked.MatchString(code) {
		return markedAdditions(code)
	}
	return besideInputs(code)
}

func markedAdditions(code string) (all []addition) {
	ends := map[int]int{}
	script.Walk(code, func(n ast.Node) {
		switch n.(type) {
		case *ast.ExpressionStatement, *ast.BlockStatement:
			ends[stretchOf(n).start] = statementAt(code, n).end
		}
	})
	for _, m := range marked.FindAllStringSubmatchIndex(code, -1) {
		a := addition{stretch: stretch{m[0], ends[m[1]]}, kind: checkAfter}
		if m[2] >= 0 {
			a.kind, a.proposed = way, strings.TrimSpace(commentStart.ReplaceAllString(code[m[2]:m[3]], "$1"))
		}
		if a.end > 0 && (len(all) == 0 || a.start >= all[len(all)-1].end) {
			all = append(all, a)
		}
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

// Plain returns saved code without the statements that were added to it. Its words stay.
func Plain(code string) string {
	additions := additionsOf(unixLines(code))
	if len(additions) == 0 {
		return code
	}
	code = unixLines(code)
	v1 := marked.MatchString(code)
	for _, a := range slices.Backward(additions) {
		code = code[:a.start] + a.proposed + code[a.end:]
	}
	if v1 {
		return helpers.ReplaceAllString(code, "")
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
