package cache

// This file tells what a person wrote in a step file from what prettyplay wrote.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/script"
)

// generator matches the values of "by" that prettyplay wrote before files had digests.
var generator = regexp.MustCompile(`^(builtin|openai|anthropic|command|custom)(/|$)`)

// ByHand reports whether the code that a use runs, counting from 1, is a person's:
// the file is pinned, or the code does not have its digest. A file with no digest
// at all is a person's unless By names one of prettyplay's providers.
func (e Entry) ByHand(use int) bool {
	if e.Pinned || e.Code == "" {
		return e.Pinned
	}
	if !e.digested() {
		return !generator.MatchString(e.By)
	}
	if uses := script.Uses(e.Code); !slices.Contains(uses, use) || !slices.Contains(uses, 1) {
		use = 1
	}
	return e.Notes(use).Digest != script.Digest(e.Code, use)
}

// Edited reports whether deleting the file would lose a person's work: the code of
// any use, or a comment. Comments before the header do not count, since tools put
// a licence or a linter's switch there in every file.
func (e Entry) Edited() bool {
	return slices.ContainsFunc(e.uses(), e.ByHand) || len(e.remarks()) > 0 || !onlyValues.MatchString(e.notes)
}

// onlyValues matches header lines with no prose among them.
var onlyValues = regexp.MustCompile(`^(//\s*[\w.-]+\s*:\s*".*"\n)*$`)

func (e Entry) uses() []int { return append(script.Uses(e.Code), 1) }

func (e Entry) digested() bool {
	return slices.ContainsFunc(e.uses(), func(use int) bool { return e.Notes(use).Digest != "" })
}

// disposable reports whether a damaged file certainly holds nothing that a person wrote. That is so when a crash left it empty, or
// when two branches healed the same step and a merge left both heals in it.
func disposable(content string) bool {
	if len(content) > maxSize {
		return false
	}
	for _, side := range sides(plain(strings.TrimRight(content, "\x00"))) {
		if strings.TrimSpace(bareLine.ReplaceAllString(side, "")) == "" {
			continue
		}
		e, err := parse(side)
		if err != nil || !e.digested() || e.Edited() || e.preamble != "" || bareLine.ReplaceAllString(e.notes, "") != "" {
			return false
		}
	}
	return true
}

// bareLine matches a header line that prettyplay writes.
var bareLine = regexp.MustCompile(`(?m)^// (prettyplay step v[12]|(key|type|text|created|by|unconfirmed|comments|step\d*\.\w+): ".*)$\n?`)

var marker = regexp.MustCompile(`^(<{7}|\|{7}|={7}|>{7})\s`)

// sides returns text as each side of its merge conflicts has it: ours, the base
// if the markers show one, and theirs. Each line but the markers is in some side.
func sides(text string) []string {
	const signs = "<|=>"
	const base, outside = 1, 3
	var all [3]strings.Builder
	in, hasBase := outside, false
	for line := range strings.Lines(text + "\n") {
		if marker.MatchString(line) {
			in = strings.IndexByte(signs, line[0])
			hasBase = hasBase || in == base
			continue
		}
		for i := range all {
			if in == i || in == outside {
				all[i].WriteString(line)
			}
		}
	}
	if !hasBase {
		return []string{all[0].String(), all[2].String()}
	}
	return []string{all[0].String(), all[base].String(), all[2].String()}
}
