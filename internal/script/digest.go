package script

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// betweenLiterals cuts the code outside literals into comments, quoted keys, words and signs.
var betweenLiterals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\w$[:^ascii:]]+|[^\s(),;]`)
})

// Digest identifies the code that a use runs, with its helpers, by its tokens. It
// leaves out what a formatter changes: spaces, comments, parentheses, commas,
// semicolons, and how a literal is spelled. Step files hold digests, so the
// result for a given code must never change.
func Digest(code string, use int) string {
	code = Function(code, use)
	sum, at := sha256.New(), 0
	tokens := func(text string) {
		for _, token := range betweenLiterals().FindAllString(text, -1) {
			if !strings.HasPrefix(token, "//") && !strings.HasPrefix(token, "/*") {
				fmt.Fprintln(sum, strings.Trim(token, `'"`))
			}
		}
	}
	for _, l := range OutlineOf(code).Literals {
		tokens(code[at:max(at, l.Start)])
		if n, err := strconv.ParseFloat(l.Text, 64); err == nil && l.Kind == NumberLiteral {
			l.Text = strconv.FormatFloat(n, 'g', -1, 64)
		} else if l.Kind == NumberLiteral {
			l.Text = strings.ToLower(l.Text)
		}
		fmt.Fprintf(sum, "%d %d %s %s\n", l.Kind, len(l.Text), l.Text, string(slices.Sorted(slices.Values([]byte(l.Flags)))))
		at = min(max(at, l.End), len(code))
	}
	tokens(code[at:])
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}
