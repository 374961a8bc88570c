package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/examples/shop"
)

// column is one runner's verdicts at one latency. All columns list the same trials.
type column struct {
	title    string
	verdicts []verdict
}

// writeTable prints the totals, and then each trial that some column got wrong.
func writeTable(w io.Writer, columns []column) {
	row := func(name string, cell func(column) string) {
		fmt.Fprintf(w, "| %s |", name)
		for _, c := range columns {
			fmt.Fprintf(w, " %s |", cell(c))
		}
		fmt.Fprintln(w)
	}
	total := func(name string, defects ...shop.Change) {
		row(name, func(c column) string {
			right, all := 0, 0
			for _, v := range c.verdicts {
				if slices.Contains(defects, v.defect) {
					all++
					if v.isRight() {
						right++
					}
				}
			}
			return fmt.Sprintf("%d of %d", right, all)
		})
	}
	row("", func(c column) string { return c.title })
	fmt.Fprintln(w, strings.Repeat("|---", len(columns)+1)+"|")
	total("Storefront defects caught", shop.Defects()...)
	total("Back-office defects caught", shop.OfficeDefects()...)
	total("Healthy flows passed", "")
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
