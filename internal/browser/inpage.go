package browser

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

const (
	worldName   = "prettyplay"
	bindingName = "prettyplayNotify"
)

//go:embed inpage
var inpage embed.FS

// timersScript is the one script that runs in the page's own world.
//
//go:embed inpage/main/timers.js
var timersScript string

// coreScript is evaluated in the isolated world of every document.
var coreScript = sync.OnceValue(func() string {
	return "globalThis.prettyplay ??= (() => {'use strict';\n" + joinScripts("inpage/find/*.js", "inpage/*.js") + ";\nreturn install(exported);})();"
})

// snapshotScript is evaluated inside the core's scope, when first needed.
var snapshotScript = sync.OnceValue(func() string { return joinScripts("inpage/snapshot/*.js") + "; exported" })

var (
	topLevelFunction = regexp.MustCompile(`(?m)^function (\w+)\(`)
	wholeLineComment = regexp.MustCompile(`(?m)^ *(?:/\*\*(?:[^*]|\*[^/])*\*/|//.*)\r?\n`)
)

// joinScripts joins files, and lists their top-level functions in a constant named exported.
func joinScripts(patterns ...string) string {
	var source strings.Builder
	for _, pattern := range patterns {
		names, _ := fs.Glob(inpage, pattern)
		for _, name := range names {
			text, _ := inpage.ReadFile(name)
			source.Write(text)
		}
	}
	var functions []string
	for _, m := range topLevelFunction.FindAllStringSubmatch(source.String(), -1) {
		functions = append(functions, m[1])
	}
	// The text is sent to every tab and scanned in every document, so its size counts.
	return wholeLineComment.ReplaceAllString(source.String(), "") + "\nconst exported = {" + strings.Join(functions, ",") + "}"
}
