package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/examples/shop"
)

// row adds up the results of a group of cases.
func row(name string, results []result) string {
	count := func(holds func(result) bool) int {
		return len(results) - len(slices.DeleteFunc(slices.Clone(results), holds))
	}
	var sum result
	for _, r := range results {
		sum.Refused, sum.RefusedRight = sum.Refused+r.Refused, sum.RefusedRight+r.RefusedRight
		sum.Calls, sum.InputTokens, sum.OutputTokens = sum.Calls+r.Calls, sum.InputTokens+r.InputTokens, sum.OutputTokens+r.OutputTokens
		sum.PromptTokens = append(sum.PromptTokens, r.PromptTokens...)
	}
	steps, median := len(results), 0
	if slices.Sort(sum.PromptTokens); len(sum.PromptTokens) > 0 {
		median = sum.PromptTokens[len(sum.PromptTokens)/2]
	}
	sentences, success := count(func(r result) bool { return !r.False }), count(func(r result) bool { return r.Success && !r.False })
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %d | %d of %d | %.1f | %d / %d | %d |\n", name,
		share(count(func(r result) bool { return r.FirstTry }), sentences),
		share(success, sentences),
		share(count(func(r result) bool { return r.Success && r.Replayed }), success),
		share(count(func(r result) bool { return r.Success && r.False }), steps-sentences),
		count(func(r result) bool { return r.FalseGreen }),
		sum.RefusedRight, sum.Refused, float64(sum.Calls)/float64(steps), sum.InputTokens/steps, sum.OutputTokens/steps, median)
}

func share(n, of int) string {
	if of == 0 {
		return "–"
	}
	return fmt.Sprintf("%d/%d (%.0f%%)", n, of, 100*float64(n)/float64(of))
}

// summary returns the figures of a run, in Markdown.
func summary(model string, results []result) string {
	members := map[string][]result{}                        // by group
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
			members[group] = append(members[group], r)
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
	for _, group := range slices.Sorted(maps.Keys(members)) {
		out.WriteString(row(group, members[group]))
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
