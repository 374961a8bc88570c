package cache

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/script"
)

// Notes are the header lines about one use of a sentence (a test that says it twice has two uses), such as
//
//	// step2.digest: "3f9a1c07b2de"
type Notes struct {
	// Digest identifies the use's function as prettyplay wrote it. Code that no
	// longer has this digest is a person's.
	Digest string
	// Targets describe the elements that an action worked, in order.
	Targets []string
	// Timing says when a check holds.
	Timing Timing
	// Answer says what an action brings about, which the next step waits for.
	Answer string
	// Besides are texts that already had a check's words before the action, and so do not satisfy it: "Saved searches" for "Saved".
	Besides []string
	// ExactOnly says that the page had similar names, so that a heal must match exactly.
	ExactOnly bool
	// Kept says why code of format v1 was not written anew.
	Kept string
	// Uses is set on the first use, and says how many uses have run. Those with no Timing or Answer of their own use its notes.
	Uses int
}

// Timing says on which page a check is judged.
type Timing string

// The timings of a check.
const (
	// Settled is the page that has finished answering the last input.
	Settled Timing = "settled"
	// Meanwhile is the page while it is still answering.
	Meanwhile Timing = "meanwhile"
	// Briefly is the page that has answered, before a notice's time is up.
	Briefly Timing = "briefly"
	// Throughout is every page since the last action, for something that must be absent.
	Throughout Timing = "throughout"
)

var noteLine = regexp.MustCompile(`^//\s*(step[0-9]*)\.(digest|target|timing|answer|besides|heal|kept|uses)\s*:\s*(.*)$`)

// similarComment is how format v1 says [Notes.ExactOnly], inside the function.
var similarComment = regexp.MustCompile(`(?m)^[ \t]*// The page has similar names, so a heal must match exactly\.[ \t]*\n`)

func functionName(use int) string {
	if use <= 1 {
		return "step"
	}
	return "step" + strconv.Itoa(use)
}

// Notes returns the notes on a use of the sentence, counting from 1.
func (e Entry) Notes(use int) Notes {
	n := Notes{ExactOnly: similarComment.MatchString(e.Code) && similarComment.MatchString(script.Function(e.Code, use))}
	for line := range strings.Lines(e.notes) {
		m := noteLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil || m[1] != functionName(use) {
			continue
		}
		value := m[3]
		_ = json.Unmarshal([]byte(m[3]), &value) // a person may leave the quotes out
		switch m[2] {
		case "digest":
			n.Digest = value
		case "target":
			n.Targets = append(n.Targets, value)
		case "timing":
			n.Timing = Timing(value)
		case "answer":
			n.Answer = value
		case "besides":
			n.Besides = append(n.Besides, value)
		case "heal":
			n.ExactOnly = strings.HasPrefix(value, "exact")
		case "kept":
			n.Kept = value
		case "uses":
			n.Uses, _ = strconv.Atoi(value) // anything but a number counts as 0
		}
	}
	return n
}

// WithNotes returns e with other notes on a use.
func (e Entry) WithNotes(use int, n Notes) Entry {
	var own strings.Builder
	note := func(name, value string) { fmt.Fprintf(&own, "// %s.%s: %s\n", functionName(use), name, quote(value)) }
	if n.Digest != "" {
		note("digest", n.Digest)
	}
	if n.Timing != "" {
		note("timing", string(n.Timing))
	}
	for _, target := range n.Targets {
		note("target", target)
	}
	if n.Answer != "" {
		note("answer", n.Answer)
	}
	for _, text := range n.Besides {
		note("besides", text)
	}
	if n.ExactOnly && !similarComment.MatchString(script.Function(e.Code, use)) {
		note("heal", "exact names only, since the page has similar ones")
	}
	if n.Kept != "" {
		note("kept", n.Kept)
	}
	if n.Uses > 1 {
		note("uses", strconv.Itoa(n.Uses))
	}
	// The new lines take the place of the old, which keeps a diff small.
	notes, rest := "", own.String()
	for line := range strings.Lines(e.notes) {
		if m := noteLine.FindStringSubmatch(strings.TrimSpace(line)); m != nil && m[1] == functionName(use) {
			line, rest = rest, ""
		}
		notes += line
	}
	e.notes = notes + rest
	return e
}
