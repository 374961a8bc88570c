package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/stepcode"
)

// check is one call of expect, which can be tried on the page and written as code.
type check struct {
	loc      locator
	not      bool
	matcher  string
	args     []argument
	rendered bool // compare the text as it is shown, without what is hidden
	anyCase  bool
}

// argument is a matcher's argument, both as the driver takes it and as code.
type argument struct {
	value any
	js    string
}

func (t text) argument() argument { return argument{t.String(), t.js()} }

func (m match) argument() argument {
	if m.pattern.Regexp {
		return argument{m.pattern, m.js()}
	}
	return argument{m.pattern.Text, m.js()}
}

// list is one argument for each element. With toContainText, other elements may come between.
func list(items ...argument) argument {
	values, sources := make([]any, len(items)), make([]string, len(items))
	for i, item := range items {
		values[i], sources[i] = item.value, item.js
	}
	return argument{values, "[" + strings.Join(sources, ", ") + "]"}
}

func number(n int) argument { return argument{float64(n), strconv.Itoa(n)} }

func expects(loc locator, matcher string, args ...argument) check {
	return check{loc: loc, matcher: matcher, args: args}
}

func isVisible(loc locator) check { return expects(loc, "toBeVisible") }

func hasCount(loc locator, n argument) check { return expects(loc, "toHaveCount", n) }

// isTrue is the check of an ARIA state.
func isTrue(loc locator, attribute string) check {
	return expects(loc, "toHaveAttribute", plain(attribute).argument(), plain("true").argument())
}

func isAbsent(loc locator) check { return hasCount(loc.shown(), number(0)) }

func showing(loc locator, m match) check {
	return check{loc: loc, matcher: "toContainText", args: []argument{m.argument()}, rendered: true, anyCase: !m.pattern.Regexp}
}

// showingAmong is showing, for any one of the elements at loc.
func showingAmong(loc locator, m match) check {
	c := showing(loc, m)
	c.args[0] = list(c.args[0])
	return c
}

func (c check) negated(not bool) check {
	c.not = c.not != not
	return c
}

func (c check) denies() bool {
	return c.not || c.matcher == "toBeEmpty" || c.matcher == "toHaveCount" && c.args[0].js == "0"
}

func (c check) options() map[string]any {
	options := map[string]any{}
	if c.rendered {
		options["useInnerText"] = true
	}
	if c.anyCase {
		options["ignoreCase"] = true
	}
	return options
}

func (l *look) holds(checks ...check) bool {
	return !slices.ContainsFunc(checks, func(c check) bool {
		o := op.Op{Method: c.matcher, Class: op.Check, Locator: c.loc.parts(), Not: c.not, Options: c.options()}
		for _, a := range c.args {
			o.Args = append(o.Args, a.value)
		}
		return l.ask(o) == nil
	})
}

// firstHolding returns the first of several ways to check one thing that holds
// on today's page, or else the first.
func (l *look) firstHolding(ways ...check) check {
	return ways[max(0, slices.IndexFunc(ways, func(c check) bool { return l.holds(c) }))]
}

// writeChecks writes the checks, which are provisional while they do not hold.
func (l *look) writeChecks(checks ...check) (answer, error) {
	a := answer{provisional: !l.holds(checks...)}
	// What is missing proves nothing if the search could not have seen it.
	if slices.ContainsFunc(checks, func(c check) bool { return (c.denies() || !l.holds(c)) && l.missesSlots(c) }) {
		return answer{}, errSlotted
	}
	names := map[string]string{}
	for _, c := range checks {
		var args []string
		for _, arg := range c.args {
			args = append(args, arg.js)
		}
		if options := c.options(); len(options) > 0 {
			args = append(args, op.Source(options))
		}
		subject := c.loc.String()
		if len(c.loc) > 0 && names[subject] == "" && !stepcode.Fits("await expect("+subject+")."+negatedIf(c.not, c.matcher)+"("+strings.Join(args, ", ")+");") {
			names[subject] = "subject"
			if len(names) > 1 {
				names[subject] += strconv.Itoa(len(names))
			}
			a.code = append(a.code, declare(names[subject], c.loc)...)
		}
		a.code = append(a.code, expectation(cmp.Or(names[subject], subject), c.not, c.matcher, args...)...)
	}
	return a, nil
}

// isThere returns a check that scope is there. Without one, a check for absence
// would pass on a blank page.
func (l *look) isThere(scope locator) check {
	if !scope.isRoot() {
		return isVisible(scope)
	}
	if main := scope.inside(anyRole("main")); l.count(main) == 1 && l.holds(isVisible(main)) {
		return isVisible(main)
	}
	if text := showing(scope.find("body"), expression("", `\S`)); l.holds(text) {
		return text
	}
	return isVisible(scope.find("body *").visible().nth(0))
}
