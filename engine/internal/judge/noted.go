package judge

// This file turns a text of the page into a note for the step's file, and matches such a note against a text later.

import (
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/secret"
)

var numbers = regexp.MustCompile(`\d+`)

const longestNote = 80

func withoutNumbers(text string) string {
	return numbers.ReplaceAllString(strings.Join(strings.Fields(text), " "), "*")
}

// asNoted returns a text as a step file holds it.
func asNoted(hide *secret.Set, text string) string {
	return clip.Bytes(withoutNumbers(hide.Scrub(text)), longestNote)
}

// fitsNote reports whether a note was taken from this text. A mask fits any value,
// since a replay has other credentials, and has not looked for them.
func fitsNote(hide *secret.Set, note, text string) bool {
	text = withoutNumbers(hide.Redact(text))
	if len(note) <= longestNote && !strings.Contains(note, secret.Mask) {
		return note == clip.Bytes(text, longestNote)
	}
	pattern, end := note, "$"
	if start, cut := strings.CutSuffix(note, "…"); cut {
		pattern, end = cutInMask.ReplaceAllString(start, ""), ""
	}
	fits, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), secret.Mask, ".+")+end, text)
	return fits
}

// cutInMask finds the start of a mask that was cut off when the note was shortened.
var cutInMask = regexp.MustCompile(`«[a-z]*$`)
