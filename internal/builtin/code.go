package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/stepcode"
)

type code = stepcode.Lines

// call writes a statement that is a call.
func call(callee string, args ...string) code {
	return code{callee + "(" + strings.Join(args, ", ") + ");"}
}

// declare writes a constant for a locator.
func declare(name string, loc locator) code {
	return code{"const " + name + " = " + loc.String() + ";"}
}

// act writes an awaited call on a locator.
func act(loc locator, method string, args ...string) code {
	return call("await "+loc.String()+"."+method, args...)
}

// use writes an awaited word of ui that works on a locator.
func use(word string, loc locator, args ...string) code {
	return call("await ui."+word, append([]string{loc.String()}, args...)...)
}

// expectation writes an awaited matcher on what a JavaScript expression gives.
func expectation(subject string, not bool, matcher string, args ...string) code {
	return call("await expect("+subject+")."+negatedIf(not, matcher), args...)
}

// polled is expectation, for a function that is asked until the matcher holds.
func polled(function string, not bool, matcher string, args ...string) code {
	return call("await expect.poll("+function+")."+negatedIf(not, matcher), args...)
}

func negatedIf(not bool, matcher string) string {
	if not {
		return "not." + matcher
	}
	return matcher
}

// apart keeps the names that c declares from those of the code around it.
func apart(c code) code {
	if slices.ContainsFunc(c, func(line string) bool { return strings.HasPrefix(line, "const ") }) {
		return stepcode.Block(c)
	}
	return c
}

// listJS writes one value as itself and several as an array.
func listJS(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}
