package failure

import (
	"fmt"
	"slices"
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

// Verdict mirrors prettyplay.Verdict, which documents it.
type Verdict struct {
	Category       string `json:"category"`
	Explanation    string `json:"explanation"`
	Recommendation string `json:"recommendation"`
}

// StepError mirrors prettyplay.StepError, which documents it.
type StepError struct {
	Kind           error
	Reason         string
	Sentence, Type string
	Code           string
	Cause          error
	Then           error
	Likely         string
	Verdict        Verdict
	Next           string
	URL            string
	File           string
	Evidence       string
}

// Unwrap returns the kind and the cause.
func (e *StepError) Unwrap() []error {
	return slices.DeleteFunc([]error{e.Kind, e.Cause, e.Then}, func(err error) bool { return err == nil })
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
