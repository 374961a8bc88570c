package adviser

// This file leaves out of a snapshot what one prompt does not need.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	// smallSnapshot is the size up to which nothing is left out, in bytes.
	smallSnapshot = 1000
	// largeSnapshot is the size from which a check's first prompt does without some locators.
	largeSnapshot = 4000
	// mostNamesakes is how many lines are kept for one word.
	mostNamesakes = 4
	// mostAround is how many lines are kept on each side of such a line.
	mostAround = 4
)

var (
	stringLiteral = regexp.MustCompile(`(getByRole\()?'((?:[^'\\\n]|\\.)+)'`)
	// pageWords are the parts of a line that a sentence may speak of.
	pageWords       = regexp.MustCompile(quotedText.String() + `|\[(?:icon|placeholder|title|label|testid)=[^\]]*`)
	namelessLocator = regexp.MustCompile(`^( *(?:button|link|clickable)(?: \[[^\]"]*\])*) → .*`)
	quotedText      = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	incidentals     = regexp.MustCompile(` \[(?:at|color)=[^\]]*\]| → [^\n]*`)
	passingState    = regexp.MustCompile(`^ *(alert|alertdialog|dialog|status|progressbar)\b|\[(disabled|busy|invalid)\]`)
	isFold          = regexp.MustCompile(`^ *…`)
	// alwaysKept are the lines that tell what the user is looking at.
	alwaysKept = regexp.MustCompile(`^ *(title|alert|alertdialog|dialog|status|heading ".*" \[level=1\])(\W|$)`)
	headerRow  = regexp.MustCompile(`^ *row \[[a-z, ]*columnheader`)
)

// surroundings is for a review. It returns the lines of a snapshot that a sentence or the calls of its code mention, with those
// around and above them. If they mention none, it returns all.
func surroundings(snapshot, instruction, calls string) string {
	lines := strings.Split(snapshot, "\n")
	found := mentionedLines(lines, instruction, calls)
	if len(snapshot) <= smallSnapshot || len(found) == 0 {
		return snapshot
	}
	depth := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	kept := make([]bool, len(lines))
	for i, line := range lines {
		isFound := slices.Contains(found, i)
		if !isFound && !alwaysKept.MatchString(line) {
			continue
		}
		for j := i + 1; isFound && j < len(lines) && j <= i+mostAround && depth(j) >= depth(i); j++ {
			kept[j] = true
		}
		for j, level := i, depth(i)+1; j >= 0; j-- {
			isAbove, isBeside := depth(j) < level, level == depth(i) && depth(j) == level
			if isAbove || isFound && isBeside && j >= i-mostAround || depth(j) == level && headerRow.MatchString(lines[j]) {
				kept[j], level = true, depth(j)
			}
		}
	}
	var part []string
	for i, line := range lines {
		if kept[i] {
			part = append(part, line)
		} else if i == 0 || kept[i-1] {
			part = append(part, line[:depth(i)]+"…")
		}
	}
	return strings.Join(part, "\n")
}

// withFewerLocators is for a check, which is seldom about a button with no name. On a large page, only
// those that the sentence mentions keep their locators.
func withFewerLocators(snapshot, instruction string) string {
	if len(snapshot) < largeSnapshot {
		return snapshot
	}
	lines := strings.Split(snapshot, "\n")
	found := mentionedLines(lines, instruction, "")
	for i, line := range lines {
		if !slices.Contains(found, i) {
			lines[i] = namelessLocator.ReplaceAllString(line, "$1")
		}
	}
	return strings.Join(lines, "\n")
}

// GoneLines returns the lines of then, the snapshot of an earlier copy of the page, that show something which now lacks. A copy
// has no listeners or style sheets, so the same element may have another kind, locator and position in it.
func GoneLines(now, then string) (gone []string) {
	bare := func(line string) string { return strings.TrimSpace(incidentals.ReplaceAllString(line, "")) }
	has := map[string]bool{}
	for line := range strings.Lines(now) {
		has[bare(line)] = true
	}
	for line := range strings.Lines(then) {
		texts := quotedText.FindAllString(bare(line), -1)
		isOld := len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(now, text) })
		if !has[bare(line)] && (!isOld || passingState.MatchString(line)) && !isFold.MatchString(line) {
			gone = append(gone, "+ "+strings.TrimSpace(line))
		}
	}
	return gone
}

// mentionedLines returns the first few lines that have each word of a sentence, and each string of some calls.
func mentionedLines(lines []string, instruction, calls string) (found []int) {
	search := func(term string, texts []string) {
		word, err := regexp.Compile(`(?i)(^|[^a-z0-9])` + regexp.QuoteMeta(term))
		for i, hits := 0, 0; err == nil && term != "" && i < len(texts) && hits < mostNamesakes; i++ {
			if word.MatchString(texts[i]) {
				found, hits = append(found, i), hits+1
			}
		}
	}
	words := make([]string, len(lines))
	for i, line := range lines {
		words[i] = strings.Join(pageWords.FindAllString(line, -1), " ")
	}
	terms, _ := sentence.Mentions(instruction)
	for _, term := range terms {
		search(term, words)
	}
	for _, m := range stringLiteral.FindAllStringSubmatch(calls, -1) {
		if m[1] == "" {
			search(strings.TrimLeft(strings.ReplaceAll(m[2], `\'`, "'"), "#."), lines)
		}
	}
	return found
}
