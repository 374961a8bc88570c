package main

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
)

// A step file does not say when its step runs, since one new step would then
// change every later file. The order comes from the test's latest record or,
// for the steps that no record has, from the strings in its Go source.
type stepOrder struct {
	records []report.Record
	module  string
	// testFiles holds the source of the module's tests by path, and packages the
	// top-level names by folder. Both are read on first use.
	testFiles func() map[string][]byte
	packages  map[string]map[string][]declaration
	followed  int // declarations followed so far for the current test
}

type goFile struct {
	*ast.File
	dir string
}

// A declaration is the body of a function, or the value of a variable or constant.
type declaration struct {
	file goFile
	node ast.Node
}

// newSourceOrder knows only the Go source of the module at dir.
func newSourceOrder(dir string) *stepOrder {
	dir, _ = filepath.Abs(dir)
	o := &stepOrder{module: cmp.Or(config.ModuleRoot(dir), dir), packages: map[string]map[string][]declaration{}}
	o.testFiles = sync.OnceValue(o.readTestFiles)
	return o
}

// newStepOrder orders the tests of the module at dir. records is a report folder, or empty for report_dir.
func newStepOrder(dir, records string) *stepOrder {
	o := newSourceOrder(dir)
	if records, err := reportDir(records); err == nil {
		o.records, _ = report.Records(records) // the source stands in for what cannot be read
	}
	return o
}

// sort puts the files of each test in the order in which their steps run. They
// come, and stay, grouped by test. Those of unknown place go last.
func (o *stepOrder) sort(files []stepFile) {
	for len(files) > 0 {
		n := 1
		for n < len(files) && files[n].Key == files[0].Key && filepath.Dir(files[n].path) == filepath.Dir(files[0].path) {
			n++
		}
		test := files[:n]
		files = files[n:]
		place := map[string]int{}
		for _, r := range o.records {
			place = fuller(place, test, func(f stepFile) int {
				// A record may come from another machine, and a file's name is its address.
				return slices.IndexFunc(r.Steps, func(s report.Step) bool { return strings.HasSuffix(s.File, filepath.Base(f.path)) })
			})
		}
		if len(place) < len(test) {
			for _, path := range slices.Sorted(maps.Keys(o.testFiles())) {
				sentences := o.sentencesOf(test[0].Key, path)
				place = fuller(place, test, func(f stepFile) int { return indexOfSentence(sentences, f.Text) })
			}
		}
		slices.SortStableFunc(test, func(a, b stepFile) int {
			return cmp.Compare(cmp.Or(place[a.path], math.MaxInt), cmp.Or(place[b.path], math.MaxInt))
		})
	}
}

// lacks reports whether f's test is gone from the source, or no longer reaches f's sentence. It is false for a key that is not a
// test's name and that no test file contains, since nothing is known of that.
func (o *stepOrder) lacks(f stepFile) bool {
	var sentences []string
	for path := range o.testFiles() {
		sentences = append(sentences, o.sentencesOf(f.Key, path)...)
	}
	return indexOfSentence(sentences, f.Text) < 0 && (len(sentences) > 0 || strings.HasPrefix(f.Key, "Test"))
}

// fuller returns the positions, from 1, that index gives the files, or best if that places at least as many of them.
func fuller(best map[string]int, files []stepFile, index func(stepFile) int) map[string]int {
	place := map[string]int{}
	for _, f := range files {
		if i := index(f); i >= 0 {
			place[f.path] = i + 1
		}
	}
	if len(place) > len(best) {
		return place
	}
	return best
}

// indexOfSentence returns which of a source's strings is text, or else may render as it, or -1.
func indexOfSentence(all []string, text string) int {
	if i := slices.IndexFunc(all, func(s string) bool { return strings.TrimSpace(s) == strings.TrimSpace(text) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(s string) bool { return mayRenderAs(s, text) })
}

func (o *stepOrder) readTestFiles() map[string][]byte {
	sources := map[string][]byte{}
	paths, _ := filesUnder(o.module, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	for _, path := range paths {
		sources[path], _ = os.ReadFile(path)
	}
	return sources
}

// sentencesOf returns the strings that the test key reaches, if it starts in the file at path.
func (o *stepOrder) sentencesOf(key, path string) (all []string) {
	names, source := strings.Split(key, "/"), o.testFiles()[path]
	isFunction := bytes.Contains(source, []byte("func "+names[0]+"("))
	if !isFunction && !bytes.Contains(source, []byte(strconv.Quote(key))) {
		return nil
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	var start ast.Node = parsed
	if isFunction {
		start, names = ast.NewIdent(names[0]), names[1:]
	} else {
		names = []string{asTestName(key)} // it is given to WithKey, Shared or Session
	}
	o.followed = 0
	o.collect(goFile{parsed, filepath.Dir(path)}, start, nil, &all)
	for _, name := range names {
		// A subtest starts at its name. What came before may hold the body that all subtests share.
		if i := slices.IndexFunc(all, func(s string) bool { return asTestName(s) == name }); i >= 0 {
			all = slices.Concat(all[i+1:], all[:i])
		}
	}
	return all
}

// Bounds on following calls, in a test that reaches the whole app.
const deepestCall, mostFollowed = 5, 10_000

// collect adds the strings under node, and in the functions and values of this module that it names.
func (o *stepOrder) collect(file goFile, node ast.Node, stack []ast.Node, all *[]string) {
	if len(stack) > deepestCall || slices.Contains(stack, node) {
		return
	}
	o.followed++
	follow := func(dir, name string) {
		for _, d := range o.declarations(dir)[name] {
			o.collect(d.file, d.node, append(stack, node), all)
		}
	}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BasicLit:
			if text, err := strconv.Unquote(n.Value); err == nil && n.Kind == token.STRING {
				*all = append(*all, text)
			}
		case *ast.SelectorExpr:
			if dir := o.imported(file, n.X); dir != "" {
				follow(dir, n.Sel.Name)
				return false
			}
		case *ast.Ident:
			follow(file.dir, n.Name)
		}
		return o.followed < mostFollowed
	})
}

// imported returns the folder of the package that x names, if that is in this module.
func (o *stepOrder) imported(file goFile, x ast.Expr) string {
	name, ok := x.(*ast.Ident)
	if !ok {
		return ""
	}
	for _, spec := range file.Imports {
		path := strings.Split(strings.Trim(spec.Path.Value, "\"`"), "/")
		if name.Name != cmp.Or(spec.Name, ast.NewIdent(path[len(path)-1])).Name {
			continue
		}
		// The longest end of the import path that is a folder here.
		for i := 1; i < len(path); i++ {
			if dir := filepath.Join(o.module, filepath.Join(path[i:]...)); len(o.declarations(dir)) > 0 {
				return dir
			}
		}
	}
	return ""
}

// declarations returns what each name stands for at the top of the Go files in dir.
func (o *stepOrder) declarations(dir string) map[string][]declaration {
	if names, known := o.packages[dir]; known {
		return names
	}
	names := map[string][]declaration{}
	o.packages[dir] = names
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		add := func(name *ast.Ident, node ast.Node) {
			names[name.Name] = append(names[name.Name], declaration{goFile{file, dir}, node})
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Body != nil {
					add(n.Name, n.Body)
				}
				return false
			case *ast.ValueSpec:
				if len(n.Values) == 1 && n.Names[0].Name != "_" {
					add(n.Names[0], n.Values[0])
				}
				return false
			}
			return true
		})
	}
	return names
}

// placeholder is a template's tag, or a verb of fmt.
var placeholder = regexp.MustCompile(`\{\{.*?\}\}|\{%.*?%\}|%[sdvq]`)

// mayRenderAs reports whether text can come from template: by filling in its tags, or by appending to a prefix such as "open /".
func mayRenderAs(template, text string) bool {
	if len(template) < 4 || !strings.HasPrefix(text, template[:1]) && template[0] != '{' && template[0] != '%' {
		return false
	}
	parts := placeholder.Split(template, -1)
	if len(strings.TrimSpace(parts[0]+parts[len(parts)-1])) < 4 || !strings.HasPrefix(text, parts[0]) {
		return false
	}
	if len(parts) == 1 {
		return strings.ContainsAny(template[len(template)-1:], ` "'/`)
	}
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matched, _ := regexp.MatchString("(?s)^"+strings.Join(parts, ".*")+"$", text)
	return matched
}
