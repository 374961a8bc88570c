package failure

import (
	"regexp"
	"strings"
)

// Row is one labelled part of a failure text.
type Row struct{ Label, Text string }

var (
	headline = regexp.MustCompile(`^([a-z ]+): (?:expected|could not do): `)
	rowStart = regexp.MustCompile(`^  ([a-z]+): +(.*)$`)
	compared = regexp.MustCompile(`(?s)^(.*?)received: (.*?)(?:, expected: (.*?))?( \(waited [^)]*\).*)?$`)
)

// Read parses the text of a [StepError], for a report, which stores only the text. The row "found" is split into what was expected
// and what was found. kind is empty for a text from an earlier release, whose first line then becomes a row.
func Read(text string) (kind string, rows []Row) {
	first, rest, _ := strings.Cut(text, "\n")
	if m := headline.FindStringSubmatch(first); m != nil {
		kind = m[1]
	} else {
		rows = []Row{{"why", first}}
	}
	for line := range strings.SplitSeq(rest, "\n") {
		if m := rowStart.FindStringSubmatch(line); m != nil {
			rows = append(rows, split(Row{m[1], m[2]})...)
		} else if len(rows) > 0 && line != "" {
			rows[len(rows)-1].Text += "\n" + strings.TrimPrefix(line, "            ")
		}
	}
	return kind, rows
}

func split(row Row) []Row {
	m := compared.FindStringSubmatch(row.Text)
	if row.Label != "found" || m == nil {
		return []Row{row}
	}
	found := Row{"found", m[1] + m[2] + m[4]}
	if m[3] == "" {
		return []Row{found}
	}
	return []Row{{"expected", m[3]}, found}
}
