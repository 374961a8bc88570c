package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/stepcode"
)

type code = stepcode.Lines

func call(callee string, args ...string) code {
	return code{callee + "(" + strings.Join(args, ", ") + ");"}
}

func declare(name string, loc locator) code {
	return code{"const " + name + " = " + loc.String() + ";"}
}

// act writes an awaited call on a locator.
func act(loc locator, method string, args ...string) code {
	return call("await "+loc.String()+"."+method, args...)
}

// use writes an awaited call of a ui helper: await ui.expand(loc).
func use(word string, loc locator, args ...string) code {
	return call("await ui."+word, append([]string{loc.String()}, args...)...)
}

// expectation writes await expect(subject).matcher(args).
func expectation(subject string, not bool, matcher string, args ...string) code {
	return call("await expect("+subject+")."+negatedIf(not, matcher), args...)
}

// polled is like expectation, but with expect.poll.
func polled(function string, not bool, matcher string, args ...string) code {
	return call("await expect.poll("+function+")."+negatedIf(not, matcher), args...)
}

func negatedIf(not bool, matcher string) string {
	if not {
		return "not." + matcher
	}
	return matcher
}

// inOwnScope wraps c in a block if it declares constants, so that their names cannot clash.
func inOwnScope(c code) code {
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
