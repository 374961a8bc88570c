// Package stepcode lays out the code that the built-in resolver writes.
// It does so as Prettier would, as far as a few rules go.
package stepcode

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
)

// Lines is the body of a step function, or a part of it.
type Lines []string

// String returns the step function that has this body.
func (c Lines) String() string {
	body, names := strings.Join(c.Indented(), "\n"), "page, expect, ui"
	for _, name := range []string{"params", "secrets"} {
		if strings.Contains(body, name+".") {
			names += ", " + name
		}
	}
	return "async function step({ " + names + " }) {\n" + body + "\n}\n"
}

// Indented returns the lines one level further in.
func (c Lines) Indented() Lines {
	indented := make(Lines, len(c))
	for i, line := range c {
		indented[i] = "  " + line
	}
	return indented
}

// Block puts lines between braces.
func Block(parts ...Lines) Lines {
	return slices.Concat(Lines{"{"}, slices.Concat(parts...).Indented(), Lines{"}"})
}

// Fits reports whether a line of a step function's body stays within 80 columns.
func Fits(line string) bool { return utf8.RuneCountInString(line) <= 78 }

// Chain writes a statement that is a locator and any further calls, one to a line if it is long.
func Chain(opening string, locator op.Locator, more ...string) Lines {
	start, calls := locator.Calls()
	calls = append(calls, more...)
	if line := opening + strings.Join(append([]string{start}, calls...), ".") + ";"; Fits(line) || len(calls) <= 1 {
		return Lines{line}
	}
	c := Lines{opening + start}
	for _, call := range calls {
		c = append(c, "  ."+call)
	}
	c[len(c)-1] += ";"
	return c
}

// Call writes a statement that is a call, broken inside its options or else between its arguments.
func Call(callee string, args ...string) Lines {
	line := callee + "(" + strings.Join(args, ", ") + ");"
	if Fits(line) || len(args) == 0 {
		return Lines{line}
	}
	last := len(args) - 1
	c, items, closing := Lines{callee + "("}, args, ");"
	opening := callee + "(" + strings.Join(append(slices.Clone(args[:last]), "{"), ", ")
	if options, isObject := strings.CutPrefix(args[last], "{ "); isObject && Fits(opening) {
		c, items, closing = Lines{opening}, strings.Split(strings.TrimSuffix(options, " }"), ", "), "});"
	}
	for _, item := range items {
		c = append(c, "  "+item+",")
	}
	return append(c, closing)
}
