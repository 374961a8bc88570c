package main

import (
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/config"
)

// sourceNames is what the Go files of modules spell. Build tags are ignored,
// since a test behind one still exists.
type sourceNames struct {
	// tests holds, by module and package folder, the names and strings in test
	// files: whatever a test's key may be made of.
	tests map[string]map[string]map[string]bool
	// strings holds those of every file, since a shared flow may lie in a helper package.
	strings map[string]bool
}

func (s *sourceNames) mentions(text string) bool {
	for literal := range s.strings {
		if strings.TrimSpace(literal) == strings.TrimSpace(text) || mayRenderAs(literal, text) {
			return true
		}
	}
	return false
}

var repeatSuffix = regexp.MustCompile(`#\d+$`)

// thatMayUse returns a function that looks for a name in the tests that may use a cache folder. Those are the tests of packages,
// and of every other package in their modules that has no complete run on record.
func (s *sourceNames) thatMayUse(packages []string, runs map[string]*packageRun) (named func(string) bool, err error) {
	var sets []map[string]bool
	for _, pkg := range packages {
		module := config.ModuleRoot(pkg)
		if s.tests[module] == nil && module != "" {
			if s.tests[module], err = s.scan(module); err != nil {
				return nil, err
			}
		}
		if s.tests[module][pkg] == nil {
			return nil, fmt.Errorf("its records come from %s, which is not a package with tests on this machine", pkg)
		}
		for dir, names := range s.tests[module] {
			if run := runs[dir]; dir == pkg || run == nil || run.incomplete != "" {
				sets = append(sets, names)
			}
		}
	}
	return func(name string) bool {
		name = asTestName(repeatSuffix.ReplaceAllString(name, ""))
		return slices.ContainsFunc(sets, func(names map[string]bool) bool { return names[name] })
	}, nil
}

func (s *sourceNames) scan(root string) (map[string]map[string]bool, error) {
	files, err := filesUnder(root, func(path string) bool { return strings.HasSuffix(path, ".go") })
	if err != nil {
		return nil, err
	}
	packages := map[string]map[string]bool{}
	for _, path := range files {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		dir, names := filepath.Dir(path), map[string]bool{}
		s.addNames(names, source)
		if !strings.HasSuffix(path, "_test.go") {
			continue
		}
		if packages[dir] == nil {
			packages[dir] = map[string]bool{}
		}
		maps.Copy(packages[dir], names)
	}
	return packages, nil
}

func (s *sourceNames) addNames(names map[string]bool, source []byte) {
	var words scanner.Scanner
	words.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		switch _, kind, text := words.Scan(); kind {
		case token.EOF:
			return
		case token.IDENT:
			// Other identifiers, such as a variable called user, name no test.
			if unicode.IsUpper([]rune(text)[0]) {
				names[text] = true
			}
		case token.STRING:
			if value, err := strconv.Unquote(text); err == nil {
				names[asTestName(value)], s.strings[value] = true, true
			}
		}
	}
}

// asTestName rewrites spaces as package testing does.
func asTestName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, name)
}
