package report

// This file words the failures of a test: in the list at the top of the page, and at their steps.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// explanation is a step's failure text, without the rows that the report already shows beside every step.
type explanation struct {
	Kind string
	Rows []failure.Row
}

func explain(s Step) (e explanation) {
	if s.Failure != "" {
		e.Kind, e.Rows = failure.Read(s.Failure)
	}
	for i, row := range e.Rows {
		if category, why, _ := strings.Cut(row.Text, ": "); row.Label == "verdict" && words(category) == e.Kind {
			e.Rows[i].Text = why
		}
	}
	e.Rows = slices.DeleteFunc(e.Rows, func(row failure.Row) bool {
		switch row.Label {
		case "expect", "step", "file", "evidence": // the evidence folder may be on a machine that is gone
			return true
		case "page":
			return s.URL != ""
		}
		return row.Text == ""
	})
	for _, v := range s.Verdicts {
		if !strings.Contains(s.Failure, strings.SplitN(v.Explanation, ": ", 2)[0]) {
			e.Rows = append(e.Rows, failure.Row{Label: "verdict", Text: words(v.Category) + ": " + v.Explanation})
		}
	}
	return e
}

// listed is one entry of the list of failures.
type listed struct {
	// Link is the id of the step or the test.
	Link string
	// Step is the one that failed or was under way, if any.
	Step  *Step
	Rows  []failure.Row
	Place string
}

// longestListed limits the length of a text in the list. The step itself shows the full text.
const longestListed = 300

func failuresOf(r Record) (all []listed) {
	if result := r.result(); result != Failed && result != Running {
		return nil
	}
	for _, s := range r.Steps {
		if s.Status == Failed {
			all = append(all, listed{stepID(r, s), &s, gist(explain(s).Rows), first(s.Callers)})
		}
	}
	o := outside(r)
	if o == nil || len(all) > 0 && !o.Unfinished {
		return all
	}
	entry := listed{Link: r.ID(), Rows: []failure.Row{{Label: "why", Text: o.Summary}}, Place: first(o.Callers)}
	if len(o.Messages) > 0 {
		last := o.Messages[len(o.Messages)-1]
		if entry.Place = cmp.Or(last.Place, entry.Place); last.Text != "" {
			entry.Rows = append(entry.Rows, failure.Row{Label: "message", Text: gistOfMessage(last.Text)})
		}
	}
	if o.Unfinished && len(r.Steps) > 0 {
		last := r.Steps[len(r.Steps)-1]
		entry.Link, entry.Step, entry.Place = stepID(r, last), &last, first(last.Callers)
	}
	return append(all, entry)
}

// gist returns what was expected and what was found, or else the first reason.
func gist(rows []failure.Row) []failure.Row {
	kept := slices.DeleteFunc(slices.Clone(rows), func(row failure.Row) bool {
		return !slices.Contains([]string{"expected", "found", "cause"}, row.Label)
	})
	if len(kept) == 0 {
		kept = slices.Clone(rows[:min(len(rows), 1)])
	}
	for i := range kept {
		kept[i].Text = clip.Runes(firstLine(kept[i].Text), longestListed)
	}
	return kept
}

// gistOfMessage leaves out the stack of a panic, and what testify says before its error.
func gistOfMessage(text string) string {
	if strings.HasPrefix(text, "panic: ") {
		text = firstLine(text)
	} else if _, rest, found := strings.Cut(text, "Error: "); found && strings.Contains(text, "Error Trace:") {
		text = rest
	}
	return clip.Runes(strings.Join(strings.Fields(text), " "), longestListed)
}

func first(places []string) string { return append(slices.Clip(places), "")[0] }

// outsideFailure is what went wrong in a test, other than in a step.
type outsideFailure struct {
	GoFailure
	Summary    string
	Unfinished bool
	Messages   []GoMessage
	// Missing says why there is no message, if there is none.
	Missing string
}

func outside(r Record) *outsideFailure {
	o := &outsideFailure{Unfinished: r.result() == Running}
	if !o.Unfinished && r.result() != Failed {
		return nil
	}
	if r.GoFailure != nil {
		o.GoFailure = *r.GoFailure
	}
	switch {
	case r.Go != nil && r.Go.Withheld && len(r.Go.Messages) > 0:
		o.Messages, o.Missing = r.Go.Messages, "The messages are left out, since they may hold a secret that prettyplay report does not know. It learns a test's secrets only in a pipe, and all of them only once the test has ended. See the output of go test."
	case r.Go != nil && len(r.Go.Messages) > 0:
		o.Messages = r.Go.Messages
	case o.Message != "":
		o.Messages = []GoMessage{{Text: o.Message}}
	case r.Go == nil && !o.Unfinished:
		o.Missing = "The message is in the output of go test."
	}
	switch last := len(r.Steps) - 1; {
	case o.Unfinished && last >= 0 && r.Steps[last].Status == Partial:
		o.Summary = "The test is unfinished: it was still in its last step."
	case o.Unfinished && last >= 0:
		o.Summary = "The test is unfinished: it was in its own Go code, after its last step."
	case o.Unfinished:
		o.Summary = "The test is unfinished, and had taken no step."
	case slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Status == Failed }):
		if len(o.Messages) == 0 {
			return nil
		}
		o.Summary = "The test's own Go code also said:"
	case r.Key == wholePackage:
		o.Summary = "The package failed outside its tests."
	case o.Panicked:
		o.Summary = "The test panicked in its own Go code."
	default:
		o.Summary = "The test failed in its own Go code."
	}
	return o
}
