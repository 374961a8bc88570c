// Package stepcode lays out the code that the built-in resolver writes.
package stepcode

import (
	"slices"
	"strings"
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
	return Layout("async function step({ " + names + " }) {\n" + body + "\n}\n")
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
