package effect

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/prettyplay/prettyplay/internal/op"
)

//go:embed pieces helpers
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

// helpers are the functions that pieces may call. Each has a file of its name.
var helpers = []string{"dateOf", "reformatted"}

// helpersFor returns the functions that code calls, to follow it in its file.
func helpersFor(code string) (source string) {
	for _, name := range helpers {
		if slices.Contains(identifiers(code), name) || strings.Contains(code, "${"+name) {
			text, _ := files.ReadFile("helpers/" + name + ".js")
			source += "\n" + unixLines(string(text))
		}
	}
	return source
}
