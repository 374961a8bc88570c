package steering

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// reply is the answer to one line. docs/agents.md gives its JSON.
type reply struct {
	Sentence    string   `json:"sentence"`
	Type        string   `json:"type"`
	OK          bool     `json:"ok"`
	Error       string   `json:"error"`
	Suggestions []string `json:"suggestions"`
	Code        string   `json:"code,omitempty"`
	Changes     []string `json:"changes,omitempty"`
	Warnings    []string `json:"warnings,omitempty"`
	// Text is what a command has to say.
	Text string `json:"text,omitempty"`
}

func failedWith(err error) reply {
	if err == nil {
		return reply{}
	} else if errors.Is(err, failure.ErrBrowser) {
		return reply{Error: err.Error() + "\n" + browserGone}
	}
	return reply{Error: err.Error()}
}

// show prints a reply, with no secret in it.
func (p *prompt) show(r reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	scrub := p.trial.Hide().Scrub
	r.Sentence, r.Error, r.OK = p.masked(r.Sentence), scrub(r.Error), r.Error == ""
	r.Suggestions = append([]string{}, r.Suggestions...)
	for _, lines := range [][]string{r.Suggestions, r.Changes, r.Warnings} {
		for i := range lines {
			lines[i] = scrub(lines[i])
		}
	}
	p.failed = p.failed || !r.OK
	// A reader that has gone sends no more lines, which ends the prompt.
	if p.asJSON {
		encoder := json.NewEncoder(p.out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(r)
	} else {
		_, _ = io.WriteString(p.out, failure.Printable(r.text()))
	}
}

func (p *prompt) say(format string, args ...any) {
	p.show(reply{Type: "note", Text: fmt.Sprintf(format, args...)})
}

// wrapping is what every step's code has around its statements.
var wrapping = regexp.MustCompile(`(?s)^\s*async function step\([^)]*\) \{\n(.*)\n\}\s*$`)

func (r reply) text() string {
	var b strings.Builder
	indented := func(indent, text string) {
		for line := range strings.Lines(strings.TrimRight(text, "\n")) {
			b.WriteString(indent + strings.TrimRight(line, "\n") + "\n")
		}
	}
	switch verb := map[string]string{"action": "step  ", "assertion": "expect"}[r.Type]; {
	case verb != "" && r.OK:
		fmt.Fprintf(&b, "ok   %s %s\n", verb, r.Sentence)
		indented("  ", wrapping.ReplaceAllString(r.Code, "$1"))
	case verb != "":
		fmt.Fprintf(&b, "FAIL %s %s\n", verb, r.Sentence)
		indented("    ", r.Error)
	default:
		indented("  ", strings.Join(r.Suggestions, "\n"))
		indented("", r.Error)
	}
	indented("    ", strings.Join(r.Changes, "\n"))
	indented("    warning: ", strings.Join(r.Warnings, "\n"))
	indented("", r.Text)
	return b.String()
}
