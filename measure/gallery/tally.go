package main

import (
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

type outcome string

const (
	right      outcome = "right"
	missed     outcome = "missed"
	blamed     outcome = "CALLED A DEFECT" // a true sentence, on a page that works
	wrongGreen outcome = "WRONG GREEN"     // a false sentence passed, or an action that did not happen
)

type result struct {
	sentence flowtest.Line
	outcome  outcome
	err      error
}

func (r result) describe(whole bool) string {
	head := fmt.Sprintf("%s: %s", r.outcome, r.sentence)
	switch {
	case r.err == nil:
		return head
	case whole:
		return fmt.Sprintf("%s\n%v\n", head, r.err)
	}
	return fmt.Sprintf("%s\n    %.240s", head, strings.Join(strings.Fields(r.err.Error()), " "))
}

// tally counts false sentences apart, since declining everything would get them all right.
type tally struct{ sentences, worked, falseSentences, wrongGreens, blamed int }

func (t *tally) add(r result) {
	if r.sentence.MustFail() {
		t.falseSentences++
	} else {
		t.sentences++
	}
	switch {
	case r.outcome == wrongGreen:
		t.wrongGreens++
	case r.outcome == blamed:
		t.blamed++
	case r.outcome == right && !r.sentence.MustFail():
		t.worked++
	}
}

const tableHead = "| Page | True sentences that worked | False sentences | Wrong greens | Wrongly called a defect |\n|---|---|---|---|---|\n"

func (t tally) row(name string) string {
	return fmt.Sprintf("| %s | %d of %d (%.0f%%) | %d | %d | %d |\n", name, t.worked, t.sentences,
		100*float64(t.worked)/float64(max(t.sentences, 1)), t.falseSentences, t.wrongGreens, t.blamed)
}
