package script

// This file undoes what a formatter does to step code, for whoever searches saved code for a call.

import (
	"regexp"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/prettyplay/prettyplay/internal/op"
)

var (
	gaps = regexp.MustCompile(`(\s|//.*|(?s:/\*.*?\*/))+`)
	// slack is what a formatter puts into a call that it breaks over several lines.
	slack = strings.NewReplacer("( ", "(", "[ ", "[", ", )", ")", ", ]", "]", ", }", " }", " )", ")", " ]", "]", " .", ".")
)

// OneLine returns code on one line, without comments, and with its strings and spaces as [op.Op.String] has them. It is to be searched, and not run.
func OneLine(code string) string { return oneLine(code, OutlineOf(code).Literals, 0, len(code)) }

// Statements returns the statements of the step function, each as [OneLine] would. Those inside its blocks are not listed apart.
func Statements(code string) (all []string) {
	literals := OutlineOf(code).Literals
	Walk(code, func(n ast.Node) {
		if f, ok := n.(*ast.FunctionLiteral); ok && f.Name != nil && f.Name.Name == "step" {
			for i, s := range f.Body.List {
				end := f.Body.RightBrace
				if i+1 < len(f.Body.List) {
					end = f.Body.List[i+1].Idx0()
				}
				all = append(all, oneLine(code, literals, int(s.Idx0())-1, int(end)-1))
			}
		}
	})
	return all
}

func oneLine(code string, literals []Literal, at, end int) string {
	var line strings.Builder
	between := func(to int) { line.WriteString(slack.Replace(gaps.ReplaceAllString(code[at:to], " "))) }
	for _, l := range literals {
		if l.Start < at || l.End > end {
			continue
		}
		between(l.Start)
		if at = l.End; l.Kind == StringLiteral {
			line.WriteString(op.Quote(l.Text))
		} else {
			line.WriteString(code[l.Start:l.End])
		}
	}
	between(end)
	return strings.TrimSpace(line.String())
}
