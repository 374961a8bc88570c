package config

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

const fileName = "prettyplay.toml"

var conflictLine = regexp.MustCompile(`(?m)^(<{7}|>{7})(\s|$)`)

func (l *loader) readFile(dir string) {
	path := findFile(dir)
	if path == "" {
		return
	}
	data, err := os.ReadFile(path)
	if err != nil {
		l.problem("%v", err)
		return
	}
	// CRLF would otherwise live on in prompts that span several lines.
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	if !utf8.Valid(data) {
		l.problem("%s: the file is not UTF-8 text; save it as UTF-8", path)
		return
	}
	if at := conflictLine.FindIndex(data); at != nil {
		l.problem("%s:%d: a merge-conflict marker; keep one side of the conflict", path, 1+bytes.Count(data[:at[0]], []byte("\n")))
		return
	}
	var document map[string]any
	err = toml.Unmarshal(data, &document)
	switch syntax, located := errors.AsType[*toml.DecodeError](err); {
	case located:
		// The line itself is not shown: it may hold credentials.
		line, column := syntax.Position()
		l.problem("%s:%d:%d: not valid TOML: %s", path, line, column, strings.TrimPrefix(err.Error(), "toml: "))
	case err != nil:
		l.problem("%s: not valid TOML: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	default:
		l.applyTable(path, "", document)
	}
}

func (l *loader) applyTable(path, prefix string, values map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		// A table is a group of settings, unless it is the value of one, as headers are.
		if inner, ok := values[name].(map[string]any); ok && !slices.Contains(names(l.table, strings.Clone), prefix+name) {
			l.applyTable(path, prefix+name+".", inner)
			continue
		}
		l.apply(path, prefix+name, values[name], filepath.Dir(path))
	}
}

// findFile returns the nearest prettyplay.toml from dir up to its module's
// root. Outside a module, only dir itself is looked at.
func findFile(dir string) string {
	for root := ModuleRoot(dir); ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, fileName)
		if _, err := os.Lstat(path); err == nil {
			return path
		}
		if root == "" || dir == root {
			return ""
		}
	}
}
