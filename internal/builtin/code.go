package builtin

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"
)

// code is the body of a step function, line by line. It is laid out as Prettier
// would, as far as a few rules go.
type code []string

// width is Prettier's 80 columns, less the body's indentation.
const width = 78

// helpers are the functions that step code may call. Each file has one, of its own name.
//
//go:embed helpers
var helpers embed.FS

func (c code) String() string {
	file := "async function step({ page, expect, params, secrets }) {\n" + indent(c) + "\n}\n"
	entries, _ := helpers.ReadDir("helpers")
	isCalled := func(entry fs.DirEntry) bool {
		return strings.Contains(file, strings.TrimSuffix(entry.Name(), ".js")+"(")
	}
	// One helper may call another.
	for i := slices.IndexFunc(entries, isCalled); i >= 0; i = slices.IndexFunc(entries, isCalled) {
		source, _ := helpers.ReadFile("helpers/" + entries[i].Name())
		file, entries = file+"\n"+string(source), slices.Delete(entries, i, i+1)
	}
	return file
}

// apart keeps the names that c declares from those of the code around it.
func (c code) apart() code {
	if !slices.ContainsFunc(c, func(line string) bool { return strings.HasPrefix(line, "const ") }) {
		return c
	}
	return slices.Concat(code{"{"}, strings.Split(indent(c), "\n"), code{"}"})
}

func indent(lines []string) string { return "  " + strings.Join(lines, "\n  ") }

func fits(line string) bool { return utf8.RuneCountInString(line) <= width }

// chain writes a statement that is a locator and any further calls, one to a line if it is long.
func chain(opening string, loc locator, more ...string) code {
	calls := append(loc.parts().Calls(), more...)
	if line := opening + "page." + strings.Join(calls, ".") + ";"; fits(line) || len(calls) == 1 {
		return code{line}
	}
	c := code{opening + "page"}
	for _, call := range calls {
		c = append(c, "  ."+call)
	}
	c[len(c)-1] += ";"
	return c
}

// act writes an awaited call on a locator.
func act(loc locator, method string, args ...string) code {
	return chain("await ", loc, method+"("+strings.Join(args, ", ")+")")
}

// invocation writes a call, broken inside its options or else between its arguments.
func invocation(callee string, args ...string) code {
	line := callee + "(" + strings.Join(args, ", ") + ");"
	if fits(line) || len(args) == 0 {
		return code{line}
	}
	last := len(args) - 1
	opening := callee + "(" + strings.Join(append(slices.Clone(args[:last]), "{"), ", ")
	if options, isObject := strings.CutPrefix(args[last], "{ "); isObject && fits(opening) {
		c := code{opening}
		for option := range strings.SplitSeq(strings.TrimSuffix(options, " }"), ", ") {
			c = append(c, "  "+option+",")
		}
		return append(c, "});")
	}
	c := code{callee + "("}
	for _, arg := range args {
		c = append(c, "  "+arg+",")
	}
	return append(c, ");")
}
