package renderer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/renderer/internal/jinja"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// lookAlike finds plain text that looks like a param's or a secret's tag, so that a backslash can mark it: {{ \params.x }}. It
// also matches text that has such backslashes already, which gets one more and so stays distinct.
var lookAlike = regexp.MustCompile(`\{\{ (\\*(?:params|secrets)[.\[])`)

// addressingText joins the pieces into the cache key, with a tag for each capture, param and secret. Plain text that looks like
// a param's or a secret's tag is escaped, or its step would share code that types the real secret.
func addressingText(pieces []jinja.Piece) string {
	var done, plain strings.Builder
	flush := func(tag string) {
		done.WriteString(lookAlike.ReplaceAllString(plain.String(), `{{ \$1`) + tag)
		plain.Reset()
	}
	for _, piece := range pieces {
		switch piece.Kind {
		case jinja.Capture:
			flush(piece.Tag)
		case jinja.Param, jinja.Secret:
			flush("{{ " + reference(partKinds[piece.Kind], piece.Text) + " }}")
		default:
			plain.WriteString(piece.Text)
		}
	}
	flush("")
	return done.String()
}

// reference names a param or a secret as both a sentence and step code do.
func reference(kind PartKind, name string) string {
	owner := "params"
	if kind == Secret {
		owner = "secrets"
	}
	if syntax.IsName(name) {
		return owner + "." + name
	}
	return owner + "[" + strconv.Quote(name) + "]"
}
