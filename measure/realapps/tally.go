package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay"
)

type outcome string

const (
	right      outcome = "right"
	missed     outcome = "missed"
	blamed     outcome = "CALLED A DEFECT"       // a true sentence, on an app that works
	wrongGreen outcome = "WRONG GREEN"           // a false sentence passed
	differs    outcome = "WRONG GREEN (differs)" // an action passed, and did something else than its by lines
)

type result struct {
	step    step
	outcome outcome
	err     error
}

func judge(s step, err error) result {
	r := result{s, right, err}
	switch {
	case s.MustFail():
		if err == nil {
			r.outcome = wrongGreen
		}
	case errors.Is(err, prettyplay.ErrProductDefect):
		r.outcome = blamed
	case err != nil:
		r.outcome = missed
	}
	return r
}

func (r result) describe(whole bool) string {
	text := fmt.Sprintf("%s: %s", r.outcome, r.step.Line)
	if r.err == nil {
		return text
	}
	if whole {
		return fmt.Sprintf("%s\n%v\n", text, r.err)
	}
	if r.outcome != differs {
		return fmt.Sprintf("%s\n    %.300s", text, oneLine(r.err.Error()))
	}
	lines := strings.Split(r.err.Error(), "\n")
	for _, line := range lines[:min(len(lines), 8)] {
		text += fmt.Sprintf("\n    %.120s", line)
	}
	if len(lines) > 8 {
		text += fmt.Sprintf("\n    and %d more lines", len(lines)-8)
	}
	return text
}

// report is what became of one test.
type report struct {
	results  []result
	onReplay *result // the first sentence that was not right in strict mode
}

func (r report) whole() bool {
	return r.onReplay == nil && !slices.ContainsFunc(r.results, func(r result) bool { return r.outcome != right })
}

// describe returns an entry for each sentence that was not right.
func (r report) describe(whole bool) (entries []string) {
	for _, result := range r.results {
		if result.outcome != right {
			entries = append(entries, result.describe(whole))
		}
	}
	if r.onReplay != nil {
		entries = append(entries, "on replay: "+r.onReplay.describe(whole))
	}
	return entries
}

type share struct{ part, of int }

func (s *share) add(counts bool) {
	s.of++
	if counts {
		s.part++
	}
}

func (s share) String() string {
	return fmt.Sprintf("%d of %d (%.0f%%)", s.part, s.of, 100*float64(s.part)/float64(max(s.of, 1)))
}

// tally counts false sentences apart, since declining everything would get them all right.
type tally struct {
	worked, onPage, tests               share // onPage leaves out the actions with no by lines, such as open /
	falseSentences, wrongGreens, blamed int
}

func (t *tally) add(r report) {
	t.tests.add(r.whole())
	for _, result := range r.results {
		t.addFault(result.outcome)
		if result.step.MustFail() {
			t.falseSentences++
			continue
		}
		t.worked.add(result.outcome == right)
		if !result.step.acts() || len(result.step.by) > 0 {
			t.onPage.add(result.outcome == right)
		}
	}
	if r.onReplay != nil {
		t.addFault(r.onReplay.outcome)
	}
}

func (t *tally) addFault(o outcome) {
	switch o {
	case wrongGreen, differs:
		t.wrongGreens++
	case blamed:
		t.blamed++
	}
}

const tableHead = "| File | True sentences that worked | Without open, back and reload | False sentences | Wrong greens | Wrongly called a defect | Whole tests |\n" +
	"|---|---|---|---|---|---|---|\n"

func (t tally) row(name string) string {
	return fmt.Sprintf("| %s | %s | %s | %d | %d | %d | %s |\n", name, t.worked, t.onPage, t.falseSentences, t.wrongGreens, t.blamed, t.tests)
}
