package builtin

import "github.com/prettyplay/prettyplay/internal/sentence"

type (
	reading = sentence.Reading
	span    = sentence.Span
)

// writers gives the function that writes the code for each of [sentence.Forms].
var writers = map[string]func(*look, reading) (answer, error){
	"open":      (*look).open,
	"history":   (*look).history,
	"close":     (*look).closeTab,
	"press":     (*look).press,
	"click":     (*look).click,
	"follow":    (*look).follow,
	"expand":    (*look).expand,
	"hover":     (*look).hover,
	"focus":     (*look).focus,
	"scroll":    (*look).scroll,
	"drag":      (*look).drag,
	"type":      (*look).fill,
	"type here": (*look).fill,
	"search":    (*look).search,
	"clear":     (*look).clear,
	"select":    (*look).selectFrom,
	"choose":    (*look).chooseOne,
	"check":     (*look).setChecked,
	"upload":    (*look).upload,
	"submit":    (*look).submit,
	"read":      (*look).capture,
	"url":       (*look).checkURL,
	"title":     (*look).checkTitle,
	"heading":   (*look).checkHeading,
	"count":     (*look).checkCount,
	"value":     (*look).checkValue,
	"text":      (*look).checkText,
	"state":     (*look).checkState,
	"presence":  (*look).checkPresence,
	"equality":  (*look).checkEqual,
	"wait":      (*look).waitFor,
}

func (l *look) write(r reading) (answer, error) { return writers[r.Form](l, r) }
