package effect

import (
	"embed"
	"strings"
	"sync"
	"text/template"

	"github.com/prettyplay/prettyplay/internal/op"
)

//go:embed pieces
var files embed.FS

var pieces = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"js": op.Source}).ParseFS(files, "pieces/*"))
})

// theCall stands, in a way, for the statement as it was proposed.
const theCall = "await theCall();"

// with is what a piece is filled in with.
type with map[string]any

// piece returns the named piece of step code. In each, `field` is the locator of
// the call that it stands for, and `value` its argument.
func piece(name string, data any) string {
	var code strings.Builder
	if err := pieces().ExecuteTemplate(&code, name, data); err != nil {
		panic(err)
	}
	return strings.TrimSpace(unixLines(code.String()))
}

// helpers are those of package stepcode that pieces call, and that go when the pieces are taken out.
var helpers = []string{"dateOf", "reformatted"}
