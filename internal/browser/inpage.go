package browser

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

//go:embed inpage
var inpage embed.FS

// ledgerScript is the one script that runs in the page's own world.
var ledgerScript = sync.OnceValue(func() string {
	return "(() => {'use strict';\n" + compact(readScripts(
		"inpage/main/ledger.js", "inpage/main/rules.js", "inpage/main/changes.js", "inpage/main/channels.js",
		"inpage/main/faults.js", "inpage/main/clock.js", "inpage/main/rest.js", "inpage/main/haste.js", "inpage/main/scrolls.js",
		"inpage/main/hooks.js", "inpage/clipboard/main.js")) + "})();"
})

// coreScript is evaluated in the isolated world of every document.
var coreScript = sync.OnceValue(func() string {
	return "globalThis.prettyplay ??= (() => {'use strict';\n" + joinScripts("inpage/find/*.js", "inpage/page/*.js", "inpage/words/*.js", "inpage/*.js") + ";\nreturn install(exported);})();"
})

// WordScripts returns the page model with its words, which depend on nothing else, and the part of that which needs no page.
func WordScripts() (model, patterns string) {
	return joinScripts("inpage/find/*.js", "inpage/page/*.js", "inpage/words/*.js"), readScripts("inpage/page/patterns.js")
}

// snapshotScript is evaluated inside the core's scope, when first needed.
var snapshotScript = sync.OnceValue(func() string { return joinScripts("inpage/snapshot/*.js", "inpage/inspect/*.js") + "; exported" })

var (
	topLevelFunction = regexp.MustCompile(`(?m)^function (\w+)\(`)
	wholeLineComment = regexp.MustCompile(`(?m)^ *(?:/\*\*(?:[^*]|\*[^/])*\*/|//.*)\r?\n`)
)

func readScripts(patterns ...string) string {
	var source strings.Builder
	for _, pattern := range patterns {
		names, _ := fs.Glob(inpage, pattern)
		for _, name := range names {
			text, _ := inpage.ReadFile(name)
			source.Write(text)
		}
	}
	return source.String()
}

// joinScripts joins files, and lists their top-level functions in a constant named exported.
func joinScripts(patterns ...string) string {
	source := readScripts(patterns...)
	var functions []string
	for _, m := range topLevelFunction.FindAllStringSubmatch(source, -1) {
		functions = append(functions, m[1])
	}
	return compact(source) + "\nconst exported = {" + strings.Join(functions, ",") + "}"
}

// compact shrinks a script, which every tab is sent and every process scans. It
// drops comments and indentation, and escapes what is not ASCII: one such
// character would make the browser keep two bytes for each.
func compact(script string) string {
	var out strings.Builder
	for line := range strings.Lines(wholeLineComment.ReplaceAllString(script, "")) {
		for _, unit := range utf16.Encode([]rune(strings.TrimLeft(line, " "))) {
			if unit < utf8.RuneSelf {
				out.WriteByte(byte(unit))
			} else {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}
