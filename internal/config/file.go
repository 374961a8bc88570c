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
	var syntax *toml.DecodeError
	switch err := toml.Unmarshal(data, &document); {
	case errors.As(err, &syntax):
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
		if inner, ok := values[name].(map[string]any); ok && prefix+name != "browser.headers" && prefix+name != "browser.geolocation" {
			l.applyTable(path, prefix+name+".", inner)
			continue
		}
		l.apply(path, prefix+name, stringList(values[name]), filepath.Dir(path))
	}
}

// stringList returns an array of strings as a []string, and anything else as it is.
func stringList(value any) any {
	items, ok := value.([]any)
	if !ok {
		return value
	}
	list := make([]string, len(items))
	for i, item := range items {
		if list[i], ok = item.(string); !ok {
			return value
		}
	}
	return list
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

// ModuleRoot returns the nearest folder with a go.mod, from the absolute path
// dir upwards, or "".
func ModuleRoot(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// DefaultCachePath returns the folder under cacheRoot for the package at dir:
// none when the package has cacheRoot to itself, else the package's path in its
// module, so that equal test names in two packages cannot collide.
func DefaultCachePath(dir, cacheRoot string) string {
	if _, inside := within(dir, cacheRoot); inside {
		return ""
	}
	return PackagePath(dir)
}

// PackagePath returns the path of dir in its module, with forward slashes. It
// is "" for the module's root, and outside a module.
func PackagePath(dir string) string {
	rel, inside := within(ModuleRoot(dir), dir)
	if !inside || rel == "." {
		return ""
	}
	return filepath.ToSlash(rel)
}

func within(parent, path string) (rel string, inside bool) {
	rel, err := filepath.Rel(parent, path)
	return rel, err == nil && filepath.IsLocal(rel)
}
