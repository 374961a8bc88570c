package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// table returns the results as Markdown.
func table(rows []row, runs map[trial][]run) string {
	lines := []string{
		"| Work | Unit | prettyplay | Playwright | plain rod | Ratio | Ratio without reuse | Target | Result |",
		"|---|---|---|---|---|---|---|---|---|",
	}
	for _, r := range rows {
		figures := func(t trial) (found samples) {
			for _, done := range runs[t] {
				found = append(found, r.measure(done)...)
			}
			return found
		}
		ours := figures(trial{r.workload, underPrettyplay})
		peer := append(figures(trial{r.workload, underPlaywright}), figures(trial{r.workload, underTestRunner})...)
		cells := []string{r.title, r.unit, ours.String(), peer.String(), figures(trial{r.workload, underRod}).String()}

		ratio := ""
		if r.baseline != nil {
			peer = figures(trial{r.baseline, underPrettyplay})
			ratio = fmt.Sprintf("%.2f of %s", ours.median()/peer.median(), peer)
		} else if len(peer) > 0 {
			ratio = fmt.Sprintf("%.2f", peer.median()/ours.median())
		}
		noReuse := ""
		if fresh := figures(trial{r.workload, underNoReuse}); len(fresh) > 0 {
			noReuse = fmt.Sprintf("%.2f", peer.median()/fresh.median())
		}
		result := "**missed**"
		switch {
		case len(ours) == 0:
			result = "not measured"
		case r.target.met == nil:
			result = ""
		case r.target.met(ours.median(), peer.median()):
			result = "met"
		}
		lines = append(lines, "| "+strings.Join(append(cells, ratio, noReuse, r.target.text, result), " | ")+" |")
	}
	return strings.Join(lines, "\n") + "\n"
}

// stepTables returns the median time of each step in the rows' workloads, without their first tests.
func stepTables(rows []row, runs map[trial][]run) string {
	var out strings.Builder
	for i, r := range rows {
		ours := runs[trial{r.workload, underPrettyplay}]
		peer := slices.Concat(runs[trial{r.workload, underPlaywright}], runs[trial{r.workload, underTestRunner}])
		if len(ours[0].job.Tests) < 2 || slices.ContainsFunc(rows[:i], func(earlier row) bool { return earlier.workload == r.workload }) {
			continue
		}
		fmt.Fprintf(&out, "\n| Step of %s | prettyplay, ms | Playwright, ms |\n|---|---|---|\n", r.workload.name)
		for n, t := range ours[0].job.Tests[1:] {
			for k, s := range t.Steps {
				median := func(runs []run) float64 {
					var lengths samples
					for _, done := range runs {
						lengths = append(lengths, done.timings[n+1].Steps[k].length())
					}
					return lengths.median()
				}
				fmt.Fprintf(&out, "| %s | %.0f | %.0f |\n", s.Sentence, median(ours), median(peer))
			}
		}
	}
	return out.String()
}

func method(browser string, rounds int) string {
	return fmt.Sprintf("Median (lowest to highest). A bare ratio is Playwright's median over prettyplay's. Rounds: %d. Browser: %s. Machine: %s/%s, %d cores.",
		rounds, filepath.Base(browser), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
}

// samples are the figures of one cell, from all rounds.
type samples []float64

// median is zero when there are no samples.
func (s samples) median() float64 {
	if len(s) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

func (s samples) String() string {
	if len(s) == 0 {
		return ""
	}
	decimals := 0
	for limit := 100.0; decimals < 2 && s.median() < limit; limit /= 10 {
		decimals++
	}
	return fmt.Sprintf("%.*f (%.*f to %.*f)", decimals, s.median(), decimals, slices.Min(s), decimals, slices.Max(s))
}
