package cache

// This file keeps the comments that a person adds to generated code. A digest
// leaves comments out, so the header lists those that came with the code:
//
//	// comments: "5d41402a 7d793037"

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/script"
)

var (
	commentsLine = regexp.MustCompile(`(?m)^//\s*comments\s*:\s*"([0-9a-f ]*)"$\n?`)
	commentOrKey = regexp.MustCompile(`// In place of(?:[ \t]*\n[ \t]*//.*)+|//.*|` + blockComment + `|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`)
	// stockComment matches prettyplay's own fixed phrases, which need no listing.
	stockComment = regexp.MustCompile(`^// (?:(?:Its effect:|(?:First|Then), as a person would:` +
		`|The page has similar names, so a heal must match exactly\.` +
		`|A header goes round its orders, and may have one more for none\.` +
		`|The list went further than the wheel, so things were passed unseen\.)\s*$|In place of[ \t]*\n)`)
)

// helperComments are the IDs of the comments that generated code had before headers listed them.
var helperComments = strings.Fields(`
	0c994962 2a0e1df2 3df2d3a2 3eb99c9b 4bd46499 5f6bc72d 6067b8c3 6c9731a2 75c52731 781726c1
	7ec04e7b 81a78d29 84609088 a892b3d9 b4677add d901484c dbf962a6 e2e4c717`)

// comments returns the comments of code, apart from the stock ones.
func comments(code string) (all []string) {
	at := 0
	upTo := func(end int) {
		all = append(all, commentOrKey.FindAllString(code[at:max(at, end)], -1)...)
	}
	for _, literal := range script.OutlineOf(code).Literals {
		upTo(literal.Start)
		at = min(max(at, literal.End), len(code))
	}
	upTo(len(code))
	return slices.DeleteFunc(all, func(c string) bool { return c[0] != '/' || stockComment.MatchString(c) })
}

// commentID identifies a comment, however a formatter has indented it.
func commentID(comment string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(strings.Fields(comment), " "))))
}

func commentIDs(comments []string) (ids []string) {
	for _, c := range comments {
		ids = append(ids, commentID(c))
	}
	return ids
}

func without(comments, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(comments), func(c string) bool { return slices.Contains(ids, commentID(c)) })
}

// remarks returns the comments in the code that a person wrote.
func (e Entry) remarks() []string {
	generated := helperComments
	if line := commentsLine.FindStringSubmatch(e.notes); line != nil {
		generated = strings.Fields(line[1])
	}
	return without(comments(e.Code), generated)
}

// WithCode returns e with generated code in place of its own. A person's comments
// that the new code lacks are put above it. The file is then of the current format.
func (e Entry) WithCode(code string) Entry {
	marked := Entry{Code: code, notes: e.notes}
	code, e.V1 = similarComment.ReplaceAllString(code, ""), false
	remarks, fresh := e.remarks(), comments(code)
	if lost := without(remarks, commentIDs(fresh)); len(lost) > 0 {
		code = strings.Join(lost, "\n") + "\n" + code
	}
	e.Code, e.Line, e.notes = code, 0, commentsLine.ReplaceAllString(e.notes, "")
	if ids := commentIDs(without(fresh, commentIDs(remarks))); len(ids) > 0 {
		e.notes += fmt.Sprintf("// comments: %q\n", strings.Join(ids, " "))
	}
	// The functions that stay may still say in a comment what now belongs in the header.
	for _, use := range script.Uses(code) {
		if notes := marked.Notes(use); notes.ExactOnly {
			e = e.WithNotes(use, notes)
		}
	}
	return e
}
