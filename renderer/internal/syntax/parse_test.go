package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// shape writes an expression with every operation in brackets.
func shape(e *Expr) string {
	words := []string{e.Name}
	if label, ok := map[Op]string{Const: fmt.Sprint(e.Value), Not: "not", Concat: "~", Cond: "if", Item: "[]"}[e.Op]; ok {
		words[0] = label
	}
	if len(e.Args) == 0 {
		return words[0]
	}
	words = append(words, e.Words...)
	for _, arg := range e.Args {
		words = append(words, shape(arg))
	}
	return "(" + strings.TrimSpace(strings.Join(words, " ")) + ")"
}

func TestPrecedenceIsJinjas(t *testing.T) {
	for source, want := range map[string]string{
		"a + b ~ c * d":          "(+ a (~ b (* c d)))",
		"-a ** b ** c":           "(** (** (- a) b) c)",
		"-a | abs + b | int":     "(+ (abs (- a)) (int b))",
		"not a < b not in c":     "(not (< not in a b c))",
		"a or b and c if d":      "(if d (or a (and b c)))",
		"a is not eq b.c and d":  "(and (not (eq a (c b))) d)",
		"a.0.1 | round(n=1.5e0)": "(round n ([] ([] a 0) 1) 1.5)",
	} {
		block, err := Parse("{{ " + source + " }}")
		require.Nil(t, err, source)
		assert.Equal(t, want, shape(block[0].Expr))
	}
}

func TestErrorsPointAtTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"é\n  {{ 'a }}":                "2:6 this string is never closed",
		"{% if a %}\n{% for b in c %}": "2:4 this {% for %} is never closed",
		"{{ a %}":                      "1:7 unexpected }",
		"{{ a && b }}":                 "1:6 unexpected character '&'",
		"{{ (a }}":                     `1:7 expected ")", found "}}"`,
		"{% else %}":                   "1:4 this {% else %} belongs to no open tag",
		"{{ f(a=1, a=2) }}":            `1:11 the argument "a" is given twice`,
	} {
		_, err := Parse(source)
		require.NotNil(t, err, source)
		line, column := Where(source, err.Pos)
		assert.Contains(t, fmt.Sprintf("%d:%d %v", line, column, err), want)
	}
}
