// Package gotest tells what package testing does not: which flags leave tests
// out, and whether a test is being cut short.
package gotest

import (
	"flag"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// Stack returns the frames of this goroutine, innermost first.
func Stack() (all []runtime.Frame) {
	counters := make([]uintptr, 96)
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, frame)
	}
	return all
}

// Unwinding returns the frames that led to a panic, t.Fatal or t.Skip, if the caller
// is a deferred call or a cleanup that runs on top of them. During a panic
// t.Failed() is still false.
func Unwinding() (frames []runtime.Frame, panicked bool) {
	frames = Stack()
	i := slices.IndexFunc(frames, func(f runtime.Frame) bool { return f.Function == "runtime.gopanic" || f.Function == "runtime.Goexit" })
	if i < 0 {
		return nil, false
	}
	return frames[i:], frames[i].Function == "runtime.gopanic"
}

// Flag returns the value of a flag of go test, or "" if it was left as it is.
func Flag(name string) string {
	if f := flag.Lookup("test." + name); f != nil && f.Value.String() != f.DefValue {
		return f.Value.String()
	}
	return ""
}

// Given spells those of the named flags that were given, as on a command line.
func Given(names ...string) string {
	var given []string
	for _, name := range names {
		if value := Flag(name); value != "" {
			given = append(given, "-"+name+"="+value)
		}
	}
	return strings.Join(given, " ")
}

// PicksSubtests reports whether a -run pattern chooses among the subtests of the
// named test. Like package testing, it splits at the / and | outside brackets.
func PicksSubtests(pattern, name string) bool {
	depth, levels, class, group := strings.Count(name, "/"), 0, 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			class++
		case c == ']':
			class = max(class-1, 0)
		case class > 0:
		case c == '(':
			group++
		case c == ')':
			group--
		case group == 0 && c == '|':
			levels = 0
		case group == 0 && c == '/':
			if levels++; levels > depth {
				return true
			}
		}
	}
	return false
}

// ImportPath returns that of the package under test, as go test prints it.
var ImportPath = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return strings.TrimSuffix(info.Path, ".test")
	}
	return ""
})
