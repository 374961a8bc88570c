package failure

import (
	"fmt"
	"strings"
	"unicode"
)

// The categories of a [Verdict].
const (
	Rot           = "rot"
	Fixable       = "fixable"
	ProductDefect = "product_defect"
	Incurable     = "incurable"
	Recoverable   = "recoverable" // of a group only
)

// Verdict and StepError are twins of the facade's types, which document them.
type (
	Verdict struct {
		Category       string `json:"category"`
		Explanation    string `json:"explanation"`
		Recommendation string `json:"recommendation"`
	}
	StepError struct {
		Kind           error
		Reason         string
		Sentence, Type string
		Code           string
		Cause          error
		Then           error
		Verdict        Verdict
		Next           string
		URL            string
		File           string
		Evidence       string
	}
)

// Unwrap returns the kind and the cause.
func (e *StepError) Unwrap() []error {
	var all []error
	for _, err := range []error{e.Kind, e.Cause, e.Then} {
		if err != nil {
			all = append(all, err)
		}
	}
	return all
}

// Error returns the failure text.
func (e *StepError) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%v: %s", e.Kind, e.Reason)
	row := func(label, text string) {
		if text = strings.TrimSpace(text); text != "" {
			fmt.Fprintf(&b, "\n  %-9s %s", label+":", strings.ReplaceAll(text, "\n", "\n            "))
		}
	}
	label := "step"
	if e.Type == "assertion" {
		label = "expect"
	}
	row(label, e.Sentence)
	if e.Cause != nil {
		row("cause", strings.TrimPrefix(e.Cause.Error(), fmt.Sprint(e.Kind, ": ")))
	}
	verdict := e.Verdict.Category
	if e.Verdict.Explanation != "" {
		verdict += ": " + e.Verdict.Explanation
	}
	row("verdict", verdict)
	row("advice", e.Verdict.Recommendation)
	if e.Then != nil {
		row("then", strings.TrimPrefix(e.Then.Error(), fmt.Sprint(e.Kind, ": ")))
	}
	row("next", e.Next)
	row("page", e.URL)
	row("file", e.File)
	row("evidence", e.Evidence)
	return Printable(b.String())
}

// Printable escapes the characters with which a page's or a model's text could
// move the cursor, recolour or reorder a terminal's output. Lines and tabs stay.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
