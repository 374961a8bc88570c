package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/examples/shop"
)

// tally adds up the results of a group of cases.
type tally struct {
	sentences, firstTry, success, replayed int
	falseOnes, keptRed                     int
	falseGreens, refused, refusedRight     int
	calls, input, output                   int
	prompts                                []int
}

func (t *tally) add(r result) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	count(&t.sentences, !r.False)
	count(&t.firstTry, r.FirstTry)
	count(&t.success, r.Success && !r.False)
	count(&t.replayed, r.Success && r.Replayed)
	count(&t.falseOnes, r.False)
	count(&t.keptRed, r.False && r.Success)
	count(&t.falseGreens, r.FalseGreen)
	t.refused, t.refusedRight = t.refused+r.Refused, t.refusedRight+r.RefusedRight
	t.calls, t.input, t.output = t.calls+r.Calls, t.input+r.InputTokens, t.output+r.OutputTokens
	t.prompts = append(t.prompts, r.PromptTokens...)
}

func (t *tally) row(name string) string {
	steps, median := t.sentences+t.falseOnes, 0
	if slices.Sort(t.prompts); len(t.prompts) > 0 {
		median = t.prompts[len(t.prompts)/2]
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %d | %d of %d | %.1f | %d / %d | %d |\n", name,
		share(t.firstTry, t.sentences), share(t.success, t.sentences), share(t.replayed, t.success), share(t.keptRed, t.falseOnes),
		t.falseGreens, t.refusedRight, t.refused, float64(t.calls)/float64(steps), t.input/steps, t.output/steps, median)
}

func share(n, of int) string {
	if of == 0 {
		return "–"
	}
	return fmt.Sprintf("%d/%d (%.0f%%)", n, of, 100*float64(n)/float64(of))
}

// summary returns the figures of a run, in Markdown.
func summary(model string, results []result) string {
	tallies := map[string]*tally{}
	changes := map[bool]map[string]int{false: {}, true: {}} // by whether the change is a defect
	var notes []string
	ran, estimated := 0, false
	for _, r := range results {
		if verdict := r.verdict(); !r.Success || r.RefusedRight > 0 || (!r.False && !r.Replayed) {
			notes = append(notes, fmt.Sprintf("- %s: %s\n", r.ID, verdict))
		}
		if r.NotRun != "" {
			continue
		}
		ran, estimated = ran+1, estimated || r.Estimated
		groups := []string{"all", "app: " + r.App, "kind: " + r.Kind}
		if r.HeldOut {
			groups = append(groups, "held out")
		}
		for _, group := range groups {
			if tallies[group] == nil {
				tallies[group] = new(tally)
			}
			tallies[group].add(r)
		}
		for change, what := range r.Changes {
			changes[slices.Contains(shop.Defects(), change)][what]++
			if what == failed || what == falseGreen {
				notes = append(notes, fmt.Sprintf("- %s with %s: %s\n", r.ID, change, what))
			}
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "Model: %s. %d of %d cases ran.", model, ran, len(results))
	if estimated {
		out.WriteString(" Tokens are estimates.")
	}
	out.WriteString("\n\n| Cases | First try | Within budget | Strict replay | False ones red | False greens | Right of those the gate refused | Calls per step | Tokens per step, in / out | Median prompt |\n|---|---|---|---|---|---|---|---|---|---|\n")
	for _, group := range slices.Sorted(maps.Keys(tallies)) {
		out.WriteString(tallies[group].row(group))
	}
	h, d := changes[false], changes[true]
	fmt.Fprintf(&out, "\nHarmless changes: %d replayed with no heal, %d healed, %d failed, %d falsely green, %d not run.\n", h[replayed], h[healed], h[failed], h[falseGreen], h[notRun])
	fmt.Fprintf(&out, "Defects: %d caught, %d falsely green, %d not run.\n\n", d[caught], d[falseGreen], d[notRun])
	slices.Sort(notes)
	return out.String() + strings.Join(notes, "")
}

// verdict tells a case's result in a few words.
func (r result) verdict() string {
	text := "failed"
	switch {
	case r.NotRun != "":
		return fmt.Sprintf("not run (%.200s)", strings.Join(strings.Fields(r.NotRun), " "))
	case r.FalseGreen:
		text = "FALSE GREEN"
	case r.False:
		text = "red, as it should be"
	case r.FirstTry:
		text = "right at the first try"
	case r.Success:
		text = "right within budget"
	}
	if r.Success && !r.False && !r.Replayed {
		text += ", but its replay failed"
	}
	if r.RefusedRight > 0 {
		text += "; the gate refused a right candidate"
	}
	return text
}
