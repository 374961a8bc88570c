package script

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/internals/step-language.md")

const referencePage = "../../docs/internals/step-language.md"

func TestSheetsNameEveryMethodAndStayShort(t *testing.T) {
	action, assertion := Sheet(false), Sheet(true)
	words := strings.FieldsFunc(action+assertion, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, o := range []object{pageObject, locatorObject, uiObject, keyboardObject, mouseObject, dialogObject, downloadObject, chooserObject, checksObject} {
		for _, m := range methods[o] {
			assert.Contains(t, words, m.name)
		}
	}
	assert.Contains(t, action, "choose(field, option)")
	assert.NotContains(t, assertion, "click", "an assertion only looks")
	assert.Less(t, max(len(action), len(assertion)), 3000, "about 750 tokens")
}

func TestEveryOptionHasAKind(t *testing.T) {
	used := map[string]bool{}
	for _, rows := range methods {
		for _, m := range rows {
			for name := range strings.FieldsSeq(m.options) {
				used[name] = true
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(optionKinds)), slices.Collect(maps.Keys(used)))
}

// tables returns the part of the reference page that is made from the tables.
// Neighbours with the same options share a row.
func tables() string {
	var b strings.Builder
	section := func(title string, rows ...[]*method) {
		fmt.Fprintf(&b, "\n### %s\n\n| Call | Options |\n|---|---|\n", title)
		all := slices.Concat(rows...)
		var calls []string
		for i, m := range all {
			calls = append(calls, "`"+strings.NewReplacer(", options?", "", "options?", "").Replace(m.signature())+"`")
			if i == len(all)-1 || all[i+1].options != m.options {
				fmt.Fprintf(&b, "| %s | %s |\n", strings.Join(calls, ", "), cmp.Or(strings.ReplaceAll(m.options, " ", ", "), "none"))
				calls = nil
			}
		}
	}
	section("page", pageMethods(), activityMethods())
	section("Finding, on a page, locator or frame locator", finders())
	section("Narrowing a locator", narrowers())
	section("Frame locator", frameMethods())
	section("Acting", actions())
	section("Reading", readers())
	for _, o := range []object{keyboardObject, mouseObject, dialogObject, downloadObject, chooserObject, requestObject, responseObject, messageObject} {
		section(string(o), methods[o])
	}
	section("Matchers that retry", pageMatchers())
	section("The words of ui", methods[uiObject])
	section("Matchers of what a person sees", seeingMatchers())
	section("Matchers of values", valueMatchers())
	section("On expect itself", methods[expectObject])
	return b.String() + "\n"
}

func TestReferencePageMatchesTheTables(t *testing.T) {
	const begin, end = "<!-- Made from the tables: go test ./internal/script -update -->\n", "<!-- End of the tables. -->"
	content, err := os.ReadFile(referencePage)
	require.NoError(t, err)
	before, rest, _ := strings.Cut(clean(string(content)), begin)
	written, after, found := strings.Cut(rest, end)
	require.True(t, found)
	if *update {
		written = tables()
		require.NoError(t, os.WriteFile(referencePage, []byte(before+begin+written+end+after), 0o600))
	}
	assert.Equal(t, tables(), written)
	for _, name := range globals {
		assert.Contains(t, before+after, "`"+name+"`")
	}
}
