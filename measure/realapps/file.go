package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

// file is a .tests file.
type file struct {
	name  string // app/file
	app   app
	tests []test
}

type test struct {
	name  string
	steps []step
}

// step is a sentence and, for an action, the same thing done by pointer and keys.
type step struct {
	flowtest.Line
	by []gesture
}

func (s step) acts() bool { return s.Verb == "do" }

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// picture names a screenshot of one of the file's tests.
func (f file) picture(t test, moment string) string {
	return notInName.ReplaceAllString(f.name+" "+t.name+" "+moment, "-") + ".png"
}

func parse(text string) (tests []test, err error) {
	for i, line := range strings.Split(text, "\n") {
		if tests, err = parseLine(tests, strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	for _, t := range tests {
		if len(t.steps) == 0 || !t.steps[0].acts() {
			return nil, fmt.Errorf("test %q must start with an action, such as: do open /", t.name)
		}
	}
	return tests, nil
}

func parseLine(tests []test, line string) ([]test, error) {
	verb, rest, _ := strings.Cut(line, " ")
	switch rest = strings.TrimSpace(rest); {
	case line == "" || line[0] == '#':
		return tests, nil
	case rest == "":
		return nil, fmt.Errorf("nothing follows %q", verb)
	case verb == "===":
		return append(tests, test{name: rest}), nil
	case len(tests) == 0:
		return nil, errors.New(`no "=== name" comes before this`)
	}
	t := &tests[len(tests)-1]
	switch verb {
	case "do", "ok", "no":
		t.steps = append(t.steps, step{Line: flowtest.Line{Verb: verb, Text: rest}})
		return tests, nil
	case "by":
		if len(t.steps) == 0 || !t.steps[len(t.steps)-1].acts() {
			return nil, errors.New("a by line belongs under a do line")
		}
		g, err := parseGesture(rest)
		last := &t.steps[len(t.steps)-1]
		last.by = append(last.by, g)
		return tests, err
	}
	return nil, fmt.Errorf("%q is none of ===, do, by, ok and no", verb)
}
