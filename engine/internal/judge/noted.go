package judge

// This file writes a text of the page into a step's notes, and knows it again.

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

// cutInMask finds what shortening has left of a mask.
var cutInMask = regexp.MustCompile(`«[a-z]*$`)
