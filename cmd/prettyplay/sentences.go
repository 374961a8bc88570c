package main

// This file finds the sentences in Go source that nothing could carry out with no model.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// unreadable is a sentence that has no step file, and that the built-in resolver cannot read.
type unreadable struct {
	File     string     `json:"file"`
	Line     int        `json:"line"`
	Type     cache.Type `json:"type"`
	Sentence string     `json:"sentence"`
	Message  string     `json:"message"`
}

func findUnreadable(dir string, files []stepFile) ([]unreadable, error) {
	texts, found := map[cache.Type]map[string]bool{cache.Action: {}, cache.Assertion: {}}, []unreadable{}
	for _, f := range files {
		if texts[f.Type] != nil {
			texts[f.Type][strings.TrimSpace(f.Text)] = true
		}
	}
	paths, err := filesUnder(dir, func(path string) bool { return strings.HasSuffix(path, ".go") })
	for _, path := range paths {
		for _, u := range sentencesIn(path) {
			if texts[u.Type][strings.TrimSpace(u.Sentence)] {
				continue
			}
			if u.Message = whyUnreadable(u.Sentence, u.Type == cache.Assertion); u.Message != "" && !rendersAsAny(u.Sentence, texts[u.Type]) {
				found = append(found, u)
			}
		}
	}
	return found, err
}

func rendersAsAny(template string, texts map[string]bool) bool {
	if !strings.Contains(template, "{") {
		return false
	}
	for text := range texts {
		if mayRenderAs(template, text) {
			return true
		}
	}
	return false
}

// sentencesIn returns the literal sentences that a Go file gives to Step and Expect. A file that does not compile is for Go to report.
func sentencesIn(path string) (all []unreadable) {
	source, _ := os.ReadFile(path)
	if !strings.Contains(string(source), "prettyplay") && !strings.Contains(string(source), "play.") {
		return nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	hasGodog := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.Contains(spec.Path.Value, "/godog") })
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		call, isCall := n.(*ast.CallExpr)
		if !isCall {
			return true
		}
		method, _ := call.Fun.(*ast.SelectorExpr)
		if _, chained := stack[len(stack)-1].(*ast.SelectorExpr); method == nil || chained { // Gomega's Expect goes on with To
			return true
		}
		typ := map[string]cache.Type{"Step": cache.Action, "Expect": cache.Assertion}[method.Sel.Name]
		for i, arg := range call.Args[:min(len(call.Args), 2)] { // a Scenario's takes a context first
			if text, ok := literal(arg); ok && typ != "" && (!hasGodog || i == 1 || len(call.Args) != 2) {
				all = append(all, unreadable{File: config.ShortPath(path), Line: positions.Position(arg.Pos()).Line, Type: typ, Sentence: text})
				break
			}
		}
		return true
	})
	return all
}

// literal returns the value of a string, or of several that are added up.
func literal(e ast.Expr) (text string, ok bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

var (
	anyTag    = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{%.*?%\}`)
	nameInTag = regexp.MustCompile(`[A-Za-z_]\w*`)
)

// whyUnreadable returns "" if some values for the sentence's tags would make it readable.
func whyUnreadable(text string, assertion bool) (why string) {
	for _, standIn := range []string{"Name", "1", "/path"} {
		values := map[string]string{}
		for _, name := range nameInTag.FindAllString(strings.Join(anyTag.FindAllString(text, -1), " "), -1) {
			if !slices.Contains([]string{"vars", "params", "secrets"}, name) {
				values[name] = standIn
			}
		}
		prepared, err := renderer.Render(text, renderer.Input{Assertion: assertion, Memory: values, Vars: values, Params: values, HasSecret: func(string) bool { return true }})
		if err == nil {
			_, err = sentence.Parse(prepared, assertion)
		}
		if err == nil {
			return ""
		} else if why == "" {
			why = err.Error()
		}
	}
	return why
}
