package failure

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// maxCode is the room for code between a label and an ellipsis, in a line of 120 columns.
const maxCode = 107

// NotAsSaid is the Reason of a check that failed because the page is wrong.
const NotAsSaid = "the page is not as the sentence says"

// maxThen bounds the further lines about a heal that failed too.
const maxThen = 5

// Error returns the failure text. Its first three lines say what was expected,
// what the page had instead, and the likeliest cause.
func (e *StepError) Error() string {
	var b strings.Builder
	verb := "could not do"
	if e.Type == "assertion" {
		verb = "expected"
	}
	fmt.Fprintf(&b, "%v: %s: %s", e.Kind, verb, strings.Join(strings.Fields(e.Sentence), " "))
	row := func(label string, lines ...string) {
		if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
			fmt.Fprintf(&b, "\n  %-9s %s", label+":", strings.ReplaceAll(text, "\n", "\n            "))
		}
	}
	cause, then := e.read(e.Cause), e.read(e.Then)
	if cause.onPage {
		row("found", cause.summary)
	} else {
		row("cause", cause.summary)
	}
	row("likely", e.Likely)
	if e.Reason != NotAsSaid { // the first line has said it
		row("why", e.Reason)
	}
	if len(then.details) == 0 || !cause.onPage { // otherwise the retry's details describe the same page
		row("details", cause.details...)
	}
	if explanation := locatorNext.Split(e.Verdict.Explanation, 2)[0]; explanation != "" { // the rest repeats the code
		row("verdict", e.Verdict.Category+": "+explanation)
	} else {
		row("verdict", e.Verdict.Category)
	}
	row("advice", e.Verdict.Recommendation)
	if len(then.details) > maxThen {
		then.details = append(then.details[:maxThen-1], "…")
	}
	row("retry", slices.Concat([]string{then.summary}, then.details)...)
	if e.File == "" {
		row("next", noFile.Replace(e.Next))
	} else {
		row("next", e.Next)
	}
	row("code", clip.Runes(cause.code, maxCode))
	row("page", e.URL)
	row("file", e.File)
	row("evidence", e.Evidence)
	return Printable(b.String())
}

// sections are the text of an error, sorted by what a reader needs first.
type sections struct {
	summary string
	details []string
	code    string
	onPage  bool // it tells what an operation found
}

var (
	// An operation's error opens with the call, which the line of code gives again.
	callFirst   = regexp.MustCompile(`^((?:page\.|ui\.|expect[.(]).*\)): (.*?)( \(waited [^)]*\))?$`)
	locatorNext = regexp.MustCompile(`: (page|ui)\.`)
	codeLine    = regexp.MustCompile(`^line \d+: `)
	noFile      = strings.NewReplacer(" or delete the step's file", "", ", delete the step's file", "")
	pattern     = regexp.MustCompile(`^(not )?\[?/.*/[a-z]*\]?$`)
)

func (e *StepError) read(err error) (a sections) {
	if err == nil {
		return a
	}
	lines := strings.Split(strings.TrimSpace(strings.TrimPrefix(err.Error(), fmt.Sprint(e.Kind, ": "))), "\n")
	a.summary = lines[0]
	var waited, expected, received, nearest string
	if m := callFirst.FindStringSubmatch(a.summary); m != nil {
		a.code, a.summary, waited, a.onPage = m[1], m[2], m[3], true
	}
	for _, line := range lines[1:] {
		switch label, text, _ := strings.Cut(line, ": "); {
		case codeLine.MatchString(line):
			a.code = line
		case a.onPage && label == "expected":
			expected = text
		case a.onPage && label == "received":
			received = text
		case a.onPage && (strings.HasPrefix(line, "nearest ") || label == "the page has") && nearest == "":
			nearest = "; " + line
		case !strings.HasPrefix(line, "its first link, "): // it only repeats that the element is missing
			a.details = append(a.details, line)
		}
	}
	if received == op.NoSuchWords {
		a.summary = "the page does not show those words"
	} else if received != "" && received != "no element" {
		values := "received: " + received
		if strings.Contains(a.code, ".toHaveCount(") {
			values += " matching"
		}
		if expected != "" && !pattern.MatchString(expected) { // the sentence says it better than a pattern does
			values += ", expected: " + expected
		}
		a.summary = strings.TrimPrefix(a.summary+"; "+values, "the page shows something else; ")
	}
	a.summary += waited + nearest
	return a
}
