package effect

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/stepcode"
)

// The comments before what is added to code. Each is followed by one statement,
// but wayMark by the statement as proposed, in comments, and a block.
const (
	firstMark = "// First, as a person would:"
	thenMark  = "// Then, as a person would:"
	checkMark = "// Its effect:"
	wayMark   = "// In place of"
)

// HasWays reports whether saved code makes some input in another way than was proposed.
func HasWays(code string) bool { return strings.Contains(code, wayMark) }

// Write returns code, which has just passed with run as its last, with the way
// that worked and the effect of each input written in. The error is for a way
// that has no place to be written. If code ends its step, Write first ends the step as a person would.
func (w *Watcher) Write(ctx context.Context, code string, run script.Result) (string, error) {
	calls := slices.DeleteFunc(slices.Clone(run.Trace), func(c script.Call) bool { return c.Local || c.Err != nil || !w.watches(c.Op) })
	actions := slices.DeleteFunc(slices.Clone(w.seen), func(a *action) bool { return a.err != nil })
	actions = actions[max(len(actions)-len(calls), 0):]
	sites := sitesOf(code)
	bySite := make([][]*action, len(sites))
	for i, a := range actions {
		at := siteFor(code, sites, calls[:len(calls)-len(actions)+i+1])
		takesActs := at >= 0 && sites[at].takesActs(a)
		if at < 0 && a.needsWay() || !takesActs && a.first != "" {
			return "", a.unwritable()
		}
		if at >= 0 {
			bySite[at] = append(bySite[at], a)
		}
		if takesActs && i == len(actions)-1 && !script.IsPart(code) && endsWith(run, a) {
			if a.finish(ctx); a.err != nil {
				return "", a.err
			}
		}
	}
	var added string
	var needsExpect *stretch
	for i, s := range slices.Backward(sites) {
		text, err := s.rewritten(code, bySite[i])
		if err != nil {
			return "", err
		}
		if len(bySite[i]) == 0 && !s.alone {
			text = writtenFor(s.in(code), w.Replaces)
		}
		if text == "" {
			continue
		}
		if !slices.Contains(s.scope, "expect") && slices.Contains(identifiers(text), "expect") {
			needsExpect = s.parameters
		}
		code, added = code[:s.start]+text+code[s.end:], added+text
	}
	if p := needsExpect; p != nil {
		code = code[:p.start] + strings.Replace(p.in(code), "page", "page, expect", 1) + code[p.end:]
	}
	if called := stepcode.Helpers(added, helpers...); called != "" {
		code = strings.TrimRight(code, "\n") + "\n" + called
	}
	return code, nil
}

// endsWith reports whether a is the last thing that a run did to the page.
func endsWith(run script.Result, a *action) bool {
	for _, c := range slices.Backward(run.Trace) {
		if c.Op.Class == op.Input || c.Op.Class == op.Navigation {
			return c.Op.String() == a.op.String()
		}
	}
	return false
}

// takesActs reports whether the names that an act needs mean here what they did when it was made.
func (s site) takesActs(a *action) bool {
	return len(a.op.Locator) > 0 && a.op.Tab == "" && slices.Contains(s.scope, "page") && !changes.MatchString(quoted.ReplaceAllString(s.receiver, ""))
}

// siteFor returns the index of the statement that made the last of calls, or -1.
func siteFor(code string, sites []site, calls []script.Call) int {
	c := calls[len(calls)-1]
	var fits []int
	for i, s := range sites {
		if strings.TrimPrefix(c.Op.Method, "keyboard.") == s.method && s.hasLine(code, c.Line) {
			fits = append(fits, i)
		}
	}
	if len(fits) == 0 {
		return -1
	}
	earlier := slices.DeleteFunc(slices.Clone(calls[:len(calls)-1]), func(e script.Call) bool { return e.Line != c.Line || e.Op.Method != c.Op.Method })
	return fits[len(earlier)%len(fits)]
}

// needsWay reports whether the call as proposed would not do.
func (a *action) needsWay() bool {
	return len(a.way) > 0 && !strings.Contains(strings.Join(a.way, ""), theCall)
}

func (a *action) unwritable() error {
	return &op.Error{Cause: op.Blocked, Sent: true, Message: a.op.String() + " works here only in another way, which cannot be written in its place; " +
		"make it a statement of its own in the step function, outside any loop, as in: await locator." + a.op.Method + "(…);"}
}

// rewritten returns the statement with what its calls have shown, or nothing if it stays as it is.
func (s site) rewritten(code string, actions []*action) (string, error) {
	if len(actions) == 0 {
		return "", nil
	}
	line := code[strings.LastIndexByte(code[:s.start], '\n')+1:]
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	proposed := strings.Split(strings.ReplaceAll(s.in(code), "\n"+margin, "\n"), "\n")
	lines, err := s.withEffect(code, proposed, len(margin), actions)
	var first, then string
	for _, a := range actions {
		first, then = cmp.Or(first, a.first), cmp.Or(then, a.then)
	}
	if err != nil || lines == nil && first+then == "" {
		return "", err
	}
	if lines == nil {
		lines = proposed
	}
	lines = slices.Concat(s.act(firstMark, first), lines, s.act(thenMark, then))
	if s.alone {
		lines = stepcode.Block(lines)
	}
	text := strings.Join(lines, "\n"+margin)
	if before := line[:len(line)-len(code[s.start:])]; before != margin && !s.alone {
		text = "\n" + margin + text
	}
	if rest, _, _ := strings.Cut(code[s.end:], "\n"); strings.TrimSpace(rest) != "" {
		text += "\n" + margin
	}
	return text, nil
}

// act returns the lines of an act under its mark.
func (s site) act(mark, body string) []string {
	switch {
	case body == "":
		return nil
	case strings.Contains(body, "\n") || slices.Contains(identifiers(body), "field"):
		return append([]string{mark}, block(lineBreakInChain.ReplaceAllString(s.receiver, "."), s.value, body)...)
	}
	return []string{mark, body}
}

// withEffect returns the statement, whose lines are proposed, with its way and its check, or nothing if it has neither.
func (s site) withEffect(code string, proposed []string, margin int, actions []*action) ([]string, error) {
	a := actions[0]
	body := strings.Join(slices.DeleteFunc(slices.Concat(a.way, onceSettled(a.check)), func(piece string) bool { return piece == "" }), "\n")
	alike := !slices.ContainsFunc(actions, func(b *action) bool { return !slices.Equal(a.way, b.way) || !slices.Equal(a.check, b.check) })
	has := func(name string) bool { return slices.Contains(s.scope, name) }
	usesPage := slices.Contains(identifiers(body), "page")
	if !alike || !has("expect") && (s.parameters == nil || !has("page")) || usesPage && (!has("page") || a.op.Tab != "") ||
		namesHelper(body) && namesHelper(code[:s.end]) {
		if i := slices.IndexFunc(actions, (*action).needsWay); i >= 0 {
			return nil, actions[i].unwritable()
		}
		return nil, nil
	}
	if body == "" {
		return nil, nil
	}
	if rest, ok := strings.CutPrefix(body, "const box = field;\n"); ok {
		body = boxIsField.ReplaceAllString(rest, "${1}field$2")
	}
	receiver := lineBreakInChain.ReplaceAllString(s.receiver, ".")
	if len(a.op.Locator) == 0 {
		receiver = strings.TrimSuffix(receiver, "keyboard") + "locator(" + op.Quote(focused) + ")"
	}

	var lines []string
	switch repeatable := !changes.MatchString(quoted.ReplaceAllString(receiver, "")) && !calls.MatchString(quoted.ReplaceAllString(s.value, "")); {
	case a.way == nil && repeatable && !strings.Contains(body, "\n"):
		lines = slices.Concat(proposed, []string{checkMark}, oneCheck(body, receiver, s.value, margin))
	case a.way == nil && repeatable:
		lines = slices.Concat(proposed, []string{checkMark}, block(receiver, s.value, body))
	case len(a.op.Locator) == 0:
		return nil, nil
	default:
		if a.way == nil {
			body = theCall + "\n" + body
		}
		lines = []string{wayMark}
		for _, l := range proposed {
			lines = append(lines, "// "+l)
		}
		lines = append(lines, block(receiver, s.value, strings.Replace(body, theCall, s.call(a), 1))...)
	}
	return lines, nil
}

func namesHelper(code string) bool {
	return slices.ContainsFunc(identifiers(code), func(name string) bool { return slices.Contains(helpers, name) })
}

// meanwhile finds the checks that, after a step's own input, pass on a state that the page may yet take back.
var meanwhile = regexp.MustCompile(`\.to(HaveText|ContainText|BeVisible|HaveAttribute)\(`)

// onceSettled returns checks that are judged when the page has finished answering.
func onceSettled(checks []string) []string {
	if !slices.ContainsFunc(checks, meanwhile.MatchString) {
		return checks
	}
	return append([]string{"await field.count(); // A read waits until the page has answered."}, checks...)
}

// call is the statement as proposed, in the names of a block.
func (s site) call(a *action) string {
	arguments := s.arguments
	if rest, ok := strings.CutPrefix(arguments, s.value); ok {
		arguments = "value" + rest
	}
	return fmt.Sprintf("await field.%s(%s);", a.op.Method, arguments)
}

var (
	lineBreakInChain = regexp.MustCompile(`\n\s*\.`)
	// What may have another value when it is evaluated again.
	changes = regexp.MustCompile(`\bawait\b|\+\+|--|\.(shift|pop)\(`)
	calls   = regexp.MustCompile(`[(]|\bawait\b|\+\+|--`)

	boxIsField  = regexp.MustCompile(`([ (])box([.)])`)
	placeholder = regexp.MustCompile(`\b(field|value)\b`)
	declaration = regexp.MustCompile(`(?m)^(?:const|let) \[?(\w+)`)
)

// oneCheck writes a check of one line in the code's own terms.
func oneCheck(check, receiver, value string, margin int) []string {
	fill := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(name string) string { return map[string]string{"field": receiver, "value": value}[name] })
	}
	subject, matcher, found := strings.Cut(strings.TrimPrefix(check, "await expect("), ").to")
	if line := fill(check); margin+len(line) <= 80 || !found || strings.HasSuffix(subject, "not") {
		return []string{line}
	}
	return []string{"await expect(", "  " + fill(subject) + ",", ").to" + fill(matcher)}
}

// block gives body its `field` and `value`, in a scope of its own.
func block(receiver, value, body string) []string {
	var names, sources, lines []string
	for _, given := range [][2]string{{"field", receiver}, {"value", value}} {
		if given[0] != given[1] && slices.Contains(identifiers(body), given[0]) {
			names, sources = append(names, given[0]), append(sources, given[1])
			lines = append(lines, "const "+given[0]+" = "+given[1]+";")
		}
	}
	declared := slices.Clone(names)
	for _, m := range declaration.FindAllStringSubmatch(body, -1) {
		declared = append(declared, m[1])
	}
	rest := strings.Split(body, "\n")
	if !slices.ContainsFunc(identifiers(strings.Join(sources, ",")), func(name string) bool { return slices.Contains(declared, name) }) {
		return stepcode.Block(lines, rest)
	}
	// The code's own names would be hidden by those of the block.
	return stepcode.Block([]string{"const given = [" + strings.Join(sources, ", ") + "];"},
		stepcode.Block([]string{"const [" + strings.Join(names, ", ") + "] = given;"}, rest))
}
