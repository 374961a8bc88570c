package steering

// This file writes the lines that worked as Go.

import (
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// goLines returns a call of Step or Expect for each line.
func (p *prompt) goLines(indent string) (text string) {
	for i := 0; i <= len(p.trial.Lines); i++ {
		for _, sentence := range p.unproved[i] {
			text += indent + "// Not proved: play.Step(" + goString(p.masked(sentence)) + ")\n"
		}
		if i < len(p.trial.Lines) {
			line := p.trial.Lines[i]
			text += indent + map[bool]string{false: "play.Step(", true: "play.Expect("}[line.Assertion] + goString(p.masked(line.Sentence)) + ")\n"
		}
	}
	return text
}

func goString(text string) string {
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) && failure.Printable(text) == text {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

const defaultName = "TestRecorded"

// testFile is the Go test, in the working folder, that the prompt's lines are saved as.
type testFile struct {
	*prompt
	// name and written are the test that was saved last, and its source.
	name, written string
}

var (
	secretTag  = regexp.MustCompile(`\{\{\s*secrets\.(\w+)`)
	testName   = regexp.MustCompile(`^Test(\p{Lu}|[_\d])[\pL\d_]*$`)
	wordInName = regexp.MustCompile(`\p{Lu}\p{Ll}+`)
	notInIdent = regexp.MustCompile(`^[\d_]+|[^\pL\d_]`)
)

// source returns the whole file, and the variables that its secrets come from.
func (f *testFile) source(name string) (text string, variables []string) {
	lines, head, option := f.goLines("\t"), "", ""
	for _, tag := range secretTag.FindAllStringSubmatch(lines, -1) {
		if variable := config.SecretVariable(tag[1]); !slices.Contains(variables, variable) {
			variables = append(variables, variable)
		}
	}
	if variables != nil {
		head = "// " + name + " needs " + strings.Join(variables, " and ") + " in its environment.\n"
	}
	if settings, _ := settingsOf(name); settings.AppURL != f.trial.Settings().AppURL {
		if app, err := url.Parse(f.trial.Settings().AppURL); err == nil {
			app.User = nil
			option = ", prettyplay.WithAppURL(" + strconv.Quote(app.String()) + ")"
		}
	}
	return fmt.Sprintf("package %s\n\nimport (\n\t\"testing\"\n\n\t\"github.com/prettyplay/prettyplay\"\n)\n\n%sfunc %s(t *testing.T) {\n\tplay := prettyplay.New(t%s)\n%s}\n",
		packageName(), head, name, option, lines), variables
}

func settingsOf(name string) (settings config.Settings, cachePath string) {
	here, _ := os.Getwd()                       // this worked when the prompt read its own settings,
	settings, _, _ = config.Explain(here, name) // and any error in them was reported then
	return settings, config.DefaultCachePath(here, settings.CacheRoot)
}

// packageName returns the package of the working folder's tests, or else of its other Go files, or else one named after it.
func packageName() string {
	tests, _ := filepath.Glob("*_test.go")
	others, _ := filepath.Glob("*.go")
	for _, path := range append(tests, others...) {
		if file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly); err == nil {
			return file.Name.Name
		}
	}
	here, _ := os.Getwd()
	return cmp.Or(notInIdent.ReplaceAllString(strings.ToLower(filepath.Base(here)), ""), "app") + "_test"
}

func (f *testFile) isCurrent() bool {
	text, _ := f.source(f.name)
	return text == f.written
}

// pathFor returns the file for a test. It refuses to overwrite a file or repeat a test's name, unless this prompt wrote it.
func (f *testFile) pathFor(name string) (string, error) {
	if !testName.MatchString(name) {
		return "", fmt.Errorf("%q is no name for a Go test; give one such as TestSignIn", name)
	}
	words := strings.Fields(strings.ReplaceAll(wordInName.ReplaceAllString(name[len("Test"):], " $0 "), "_", " "))
	path := cmp.Or(strings.ToLower(strings.Join(words, "_")), "recorded")
	// Go would take the last word of pop_up_windows_test.go for the only system to build it on.
	anywhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	if builds, _ := anywhere.MatchFile("", path+"_test.go"); !builds {
		path += "_play"
	}
	path += "_test.go"
	if now, err := os.ReadFile(path); name == f.name && string(now) == f.written {
		return path, nil
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s exists already; give another name", path)
	}
	tests, _ := filepath.Glob("*_test.go")
	for _, other := range tests {
		if source, _ := os.ReadFile(other); strings.Contains(string(source), "func "+name+"(") {
			return "", fmt.Errorf("%s has a test called %s already; give another name", other, name)
		}
	}
	return path, nil
}

// save writes the step files and then the test.
func (f *testFile) save(name string) (string, error) {
	name = cmp.Or(name, f.name, defaultName)
	path, err := f.pathFor(name)
	if err != nil {
		return "", err
	}
	for _, line := range f.trial.Lines {
		if f.masked(line.Sentence) != line.Sentence {
			return "", fmt.Errorf("this line holds a secret, so nothing is saved; write {{ secrets.NAME }} in its place: %s", line.Sentence)
		}
	}
	settings, cachePath := settingsOf(name)
	store, err := cache.Open(settings.CacheRoot, cachePath, name)
	if err != nil {
		return "", err
	}
	defer store.Close(false)
	text, variables := f.source(name)
	if err := f.trial.Save(store); err != nil {
		return "", err
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		return "", err
	}
	f.name, f.written = name, text
	told := fmt.Sprintf("Wrote %s and its step files. Run it with: go test -run '^%s$'", path, name)
	if variables != nil {
		told += "\nIt needs " + strings.Join(variables, " and ") + " in its environment."
	}
	return told, nil
}
