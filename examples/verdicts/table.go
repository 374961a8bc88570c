package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// column is one runner's verdicts at one latency. All columns list the same trials.
type column struct {
	title    string
	verdicts []verdict
}

// writeTable prints the totals, and then each trial that some column got wrong.
func writeTable(w io.Writer, title string, columns []column) {
	row := func(name string, cell func(column) string) {
		fmt.Fprintf(w, "| %s |", name)
		for _, c := range columns {
			fmt.Fprintf(w, " %s |", cell(c))
		}
		fmt.Fprintln(w)
	}
	total := func(name string, healthy bool) {
		row(name, func(c column) string {
			right, all := 0, 0
			for _, v := range c.verdicts {
				if healthy == (v.defect == "") {
					all++
					if v.isRight() {
						right++
					}
				}
			}
			return fmt.Sprintf("%d of %d", right, all)
		})
	}
	row(title, func(c column) string { return c.title })
	fmt.Fprintln(w, strings.Repeat("|---", len(columns)+1)+"|")
	total("Defects caught", false)
	total("Healthy flows passed", true)
	for i, v := range columns[0].verdicts {
		if slices.ContainsFunc(columns, func(c column) bool { return !c.verdicts[i].isRight() }) {
			row(v.String(), func(c column) string { return c.verdicts[i].cell() })
		}
	}
}

func (v verdict) cell() string {
	word := "red"
	if v.failure == "" {
		word = "green"
	}
	if !v.isRight() {
		return "**" + word + "**"
	}
	return word
}
