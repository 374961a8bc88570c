package effect

import (
	_ "embed"
	"strings"
	"sync"
	"text/template"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

var (
	//go:embed pieces.js.tmpl
	piecesText string
	//go:embed reformatted.js
	reformattedFunction string

	pieces = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{"js": op.Source}).Parse(piecesText))
	})

	keepsProgram = sync.OnceValue(func() *script.Program {
		program, err := script.Compile("async function step({ params }) { return reformatted(params.text).test(params.shown); }\n" + reformattedFunction)
		if err != nil {
			panic(err)
		}
		return program
	})
)

// theCall stands, in a way, for the statement as it was proposed.
const theCall = "await theCall();"

// with is what a piece is filled in with.
type with map[string]any

// piece returns the named piece of step code.
func piece(name string, data any) string {
	var code strings.Builder
	if err := pieces().ExecuteTemplate(&code, name, data); err != nil {
		panic(err)
	}
	return strings.TrimSpace(code.String())
}

// helpersFor returns the functions that code calls, to follow it in its file.
func helpersFor(code string) string {
	if strings.Contains(code, "reformatted(") {
		return "\n" + strings.ReplaceAll(reformattedFunction, "\r\n", "\n")
	}
	return ""
}
