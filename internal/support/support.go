// Package support makes the one file that gives Playwright the words of the step language.
//
// It holds no copy of a word. The file is put together from the sources that prettyplay
// itself runs; words.mjs and inpage.js only connect those to Playwright.
package support

import (
	_ "embed"
	"fmt"
	"os"
	"strings"

	"github.com/prettyplay/prettyplay/internal/acting"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/script"
)

// firstLine tells the file from one that a person wrote.
const firstLine = "// The words of prettyplay's step language, for Playwright. Do not edit: `prettyplay export` writes this file anew.\n"

var (
	//go:embed words.mjs
	words string
	//go:embed inpage.js
	inPage string
)

// Source returns the file, a module that imports nothing and exports withWords.
func Source() string {
	model, patterns := browser.WordScripts()
	list := func(name string, items []string) string {
		return "const " + name + " = ['" + strings.Join(items, "', '") + "'];\n"
	}
	// As text, since Playwright's runner would compile a function into one that no page can run.
	asText := strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", "\\${")
	return strings.ReplaceAll(strings.Join([]string{
		firstLine + "/* eslint-disable */\n",
		words,
		"// What follows is prettyplay's own source.\n",
		list("WORD_NAMES", script.Words()) + list("WORD_MATCHER_NAMES", script.SeeingMatchers()),
		scoped("readingPattern, escapeRegExp", patterns),
		scoped("recordMatchers", script.RecordWords),
		scoped("ACTING_WORDS", acting.Source()),
		"const IN_PAGE = `" + asText.Replace(model+";\n"+inPage) + "`;\n",
	}, "\n"), "\r\n", "\n")
}

// scoped wraps source in a function, so that only the listed names are visible outside it.
func scoped(names, source string) string {
	return fmt.Sprintf("const { %s } = (() => {\n%s\nreturn { %[1]s };\n})();\n", names, source)
}

// Write puts the file at path, where it replaces only an earlier one.
func Write(path string) error {
	if old, err := os.ReadFile(path); err == nil && !strings.HasPrefix(string(old), strings.TrimSpace(firstLine)) {
		return fmt.Errorf("%s exists, and is not a file that export wrote; move it, or export to another folder", path)
	}
	return os.WriteFile(path, []byte(Source()), 0o666)
}
