package builtin

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// check is one call of expect, which can be tried on the page and written as code.
type check struct {
	loc     locator
	not     bool
	matcher string
	args    []argument
	options map[string]argument
}

// argument is a matcher's argument, both as the driver takes it and as code.
type argument struct {
	value any
	js    string
}

func (t text) argument() argument { return argument{t.String(), t.js()} }

func (m pattern) argument() argument {
	if m.isPattern() {
		return argument{m.Pattern, m.js()}
	}
	return argument{m.Text, m.js()}
}

func flag(on bool) argument { return argument{on, strconv.FormatBool(on)} }

// list is one argument for each element.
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

func isShown(loc locator) check { return sees(loc, "toBeShown") }

// sees is like expects, for a matcher that ignores hidden elements by itself.
func sees(loc locator, matcher string, args ...argument) check {
	if len(loc) > 0 && loc.isRoot() {
		loc = loc.find("body")
	}
	return expects(loc.orHidden(), matcher, args...)
}

func hasCount(loc locator, n argument) check { return expects(loc, "toHaveCount", n) }

// isTrue is the check of an ARIA state.
func isTrue(loc locator, attribute string) check {
	return expects(loc, "toHaveAttribute", plain(attribute).argument(), plain("true").argument())
}

func isAbsent(loc locator) check { return isShown(loc).negated(true) }

// showing checks that loc shows t: as whole words, or as any part.
func showing(loc locator, t text, part bool) check {
	if part {
		return sees(loc, "toShow", t.asPart().argument())
	}
	return sees(loc, "toShow", t.argument())
}

func reads(loc locator, t text) check { return sees(loc, "toRead", t.argument()) }

func (c check) with(option string, value argument) check {
	c.options = maps.Collect(maps.All(c.options))
	c.options[option] = value
	return c
}

func (c check) negated(not bool) check {
	c.not = c.not != not
	return c
}

func (c check) denies() bool {
	return c.not || c.wantsNoText() || c.matcher == "toHaveCount" && c.args[0].js == "0"
}

func (c check) wantsNoText() bool { return c.matcher == "toRead" && c.args[0].value == "" && !c.not }

// arguments returns those of the matcher as code, with its options.
func (c check) arguments() (all []string) {
	for _, arg := range c.args {
		all = append(all, arg.js)
	}
	var options []string
	for _, name := range slices.Sorted(maps.Keys(c.options)) {
		options = append(options, name+": "+c.options[name].js)
	}
	if options != nil {
		all = append(all, "{ "+strings.Join(options, ", ")+" }")
	}
	return all
}

// canJudge reports whether c or its negation holds now. Neither does if, say, a date is ambiguous.
func (l *look) canJudge(c check) bool { return l.holds(c) || l.holds(c.negated(true)) }

func (l *look) holds(checks ...check) bool {
	return !slices.ContainsFunc(checks, func(c check) bool {
		o := op.Op{Method: c.matcher, Class: op.Check, Locator: c.loc.parts(), Not: c.not, Options: map[string]any{}}
		for name, a := range c.options {
			o.Options[name] = a.value
		}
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
	a := answer{provisional: !l.holds(checks...), denies: slices.ContainsFunc(checks, check.denies)}
	// A negative or failing check proves nothing if it cannot see a web component's slotted content.
	if slices.ContainsFunc(checks, func(c check) bool { return (c.denies() || !l.holds(c)) && l.missesSlots(c) }) {
		return answer{}, errSlotted
	}
	for _, c := range checks {
		a.code = append(a.code, expectation(c.loc.String(), c.not, c.matcher, c.arguments()...)...)
	}
	return a, nil
}

// isThere returns a check that scope is there. Without one, a check for absence
// would pass on a blank page.
func (l *look) isThere(scope locator) check {
	if main := scope.inside(anyRole("main")); scope.isRoot() && l.count(main) == 1 && l.holds(isShown(main)) {
		return isShown(main)
	}
	return isShown(scope)
}

// canFind returns the checks that a search for things in a place would find them if they were there: the place is shown, and so is any
// list or section through which the locator goes.
func (l *look) canFind(things, place locator) []check {
	checks := []check{l.isThere(place)}
	if through := locator(things.parts().Container()); len(through) > len(place) && !through.isRoot() && l.count(through) > 0 {
		checks = append(checks, expects(through.nth(0), "toBeAttached")) // an empty list may take no room
	}
	return checks
}
