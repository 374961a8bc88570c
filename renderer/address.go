package renderer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/renderer/internal/jinja"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// lookAlike finds text that spells the start of a param's or a secret's tag.
// It takes in the backslashes that mark such text, so that text which already
// has them gets one more and stays distinct as well.
var lookAlike = regexp.MustCompile(`\{\{ (\\*(?:params|secrets)[.\[])`)

// addressingText joins the pieces, with tags in place of what is bound later.
// Data that spells such a tag must not share the real tag's entry, whose code
// would type a secret where the author asked for the text.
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
