package prettyplay

// This file tells when a run may not have reached all its steps.

import (
	"flag"
	"runtime"
	"strings"
)

// unwinding reports whether the caller is a deferred call or a cleanup of a
// goroutine that panics or exits. During a panic t.Failed() is still false.
func unwinding() bool {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if frame.Function == "runtime.gopanic" || frame.Function == "runtime.Goexit" {
			return true
		}
		if !more {
			return false
		}
	}
}

func testFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// testsFiltered reports whether -short or -skip may have left steps out.
func testsFiltered() bool { return testFlag("short") == "true" || testFlag("skip") != "" }

// picksSubtests reports whether a -run pattern chooses among the subtests of the
// named test. Like package testing, it splits at the / and | outside brackets.
func picksSubtests(pattern, name string) bool {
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
