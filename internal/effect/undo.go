package effect

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// addition is what [Watcher.Write] has put into code at one place.
type addition struct {
	stretch
	// mark is the comment that it begins with, or nothing for a helper function.
	mark string
	// proposed is the statement that a way stands in place of.
	proposed string
}

var (
	marked = regexp.MustCompile(`\s*(` + firstMark + `|` + thenMark + `|` + checkMark + `)\s*|` + wayMark + `[ \t]*\n((?:[ \t]*//.*\n)+)\s*`)
	// commentStart keeps a line's margin, and drops the comment's own.
	commentStart = regexp.MustCompile(`(?m)^([ \t]*)// ?`)
	helperStart  = regexp.MustCompile(`\n*/\*\*[^/]*\*/\s*$`)
)

func additionsOf(code string) []addition {
	statements := map[int]stretch{}
	var functions []addition
	script.Walk(code, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.ExpressionStatement, *ast.BlockStatement:
			statements[stretchOf(n).start] = statementAt(code, n)
		case *ast.FunctionDeclaration:
			s := stretchOf(n)
			name, _, _ := strings.Cut(n.Function.Name.Name.String(), "_") // a file may hold two versions
			if comment := helperStart.FindString(code[:s.start]); comment != "" && slices.Contains(helpers, name) {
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
		a := addition{stretch: stretch{m[0], s.end}, mark: wayMark}
		if m[2] >= 0 {
			a.mark = code[m[2]:m[3]]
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

func (a addition) hasLine(code string, line int) bool {
	text := a.in(code) // a check begins at the end of the line before it
	return stretch{a.end - len(strings.TrimLeft(text, " \t\n")), a.end}.hasLine(code, line)
}

// writtenFor returns a statement as it stands in saved code, if anything was added to it.
func writtenFor(statement, saved string) string {
	saved = unixLines(saved)
	var first string
	for _, a := range additionsOf(saved) {
		switch text := a.in(saved); {
		case a.mark == firstMark && standsAt(statement, saved[a.end:]):
			first = strings.TrimSpace(text) + text[:len(text)-len(strings.TrimLeft(text, " \t\n"))]
		case a.proposed == statement:
			return first + text
		case a.mark == checkMark && strings.HasSuffix(saved[:a.start], statement):
			return first + statement + text
		}
	}
	if first == "" {
		return ""
	}
	return first + statement
}

// standsAt reports whether code begins with a statement, or with a way in its place.
func standsAt(statement, code string) bool {
	code = strings.TrimSpace(code)
	if m := marked.FindStringSubmatch(code); m != nil && strings.HasPrefix(code, wayMark) {
		code = strings.TrimSpace(commentStart.ReplaceAllString(m[2], "$1"))
	}
	return strings.HasPrefix(code, statement)
}

func unixLines(code string) string { return strings.ReplaceAll(code, "\r\n", "\n") }

// Plain returns code as it was proposed.
func Plain(code string) string { return without(code, func(addition) bool { return true }) }

// SameWays reports whether two pieces of code differ only in the checks and the closing acts that were added to them.
func SameWays(a, b string) bool {
	isCheck := func(a addition) bool { return a.proposed == "" && a.mark != firstMark }
	return strings.TrimSpace(without(a, isCheck)) == strings.TrimSpace(without(b, isCheck))
}

func without(code string, unwanted func(addition) bool) string {
	if !marked.MatchString(unixLines(code)) {
		return code
	}
	code = unixLines(code)
	for _, a := range slices.Backward(additionsOf(code)) {
		if unwanted(a) {
			code = code[:a.start] + a.proposed + code[a.end:]
		}
	}
	return code
}

// Failure is a run that failed in a way or a check that [Watcher.Write] had added.
type Failure struct {
	// call is the input as proposed, and failed the call that ended the run.
	call, failed script.Call
	// inputs are the methods with which the input was made.
	inputs []string
}

// Undo returns the run that the plain form of code would have had in env, had
// each of its inputs done what the added code did for it. An effect that did not
// show is then a failure of the input itself, and is returned too.
func Undo(ctx context.Context, code string, run script.Result, env script.Env) (script.Result, *Failure) {
	plain := Plain(code)
	program, err := script.Compile(plain)
	if plain == code || err != nil || len(run.Trace) == 0 {
		return run, nil
	}
	code = unixLines(code)
	t := &tape{}
	additions, last := additionsOf(code), -1
	for i, c := range run.Trace {
		at := slices.IndexFunc(additions, func(a addition) bool { return a.hasLine(code, c.Line) })
		if at >= 0 && (run.Err == nil || i < len(run.Trace)-1) {
			c.Err = nil // the way had reckoned with it
		}
		switch {
		case at < 0 && (c.Local || c.Retried), at >= 0 && additions[at].mark == firstMark, at >= 0 && additions[at].mark == thenMark && c.Err == nil:
			continue
		case at < 0 || at != last && additions[at].proposed != "":
			t.calls = append(t.calls, taped{Call: c, replaced: at >= 0})
			t.calls[len(t.calls)-1].Err = nil
		case len(t.calls) == 0:
			continue
		}
		last = at
		t.calls[len(t.calls)-1].note(c, at >= 0)
	}
	at := slices.IndexFunc(additions, func(a addition) bool { return a.hasLine(code, run.Line) })
	if n := len(t.calls); run.Err != nil && at >= 0 && additions[at].mark != firstMark && n > 0 && t.calls[n-1].Err == nil { // a way that threw
		t.calls[n-1].note(script.Call{Err: &op.Error{Cause: op.Blocked, Message: run.Err.Error()}}, true)
	}
	env.Driver, env.NoWait = t, true
	undone := program.Run(ctx, env)
	undone.Err = run.Err
	return undone, t.failure
}

// taped is one call of the plain code.
type taped struct {
	script.Call
	// replaced marks a call that a way stood in place of.
	replaced bool
	inputs   []string
	// lost is the added call that failed after input had been sent.
	lost *script.Call
}

// note takes in a call that was made for t.
func (t *taped) note(c script.Call, added bool) {
	if c.Op.Class == op.Input && c.Err == nil {
		t.inputs = append(t.inputs, c.Op.Method)
	}
	e, ok := errors.AsType[*op.Error](c.Err)
	switch {
	case c.Err == nil || c.Retried:
	case !added || !ok || len(t.inputs) == 0:
		t.Err = c.Err
	default:
		blocked := *e
		blocked.Cause, blocked.Sent = op.Blocked, true
		t.Err, t.lost = &blocked, &c
	}
}

// tape answers plain code from the run of its rewritten form.
type tape struct {
	calls   []taped
	failure *Failure
}

func (t *tape) Start(_ context.Context, o op.Op) func() (any, error) {
	i := slices.IndexFunc(t.calls, func(c taped) bool {
		return c.replaced && methods[o.Method] != nil || !c.replaced && c.Op.Method == o.Method && c.Op.Locator.String() == o.Locator.String()
	})
	if i < 0 {
		return func() (any, error) { return nil, &op.Error{Cause: op.NotFound, Message: o.String()} }
	}
	c := t.calls[i]
	t.calls = slices.Delete(t.calls, i, i+1)
	if c.lost != nil {
		t.failure = &Failure{call: script.Call{Op: o}, failed: *c.lost, inputs: c.inputs}
	}
	if c.replaced {
		c.Value = nil
	}
	return func() (any, error) { return c.Value, c.Err }
}
