package jinja

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualListsTheTables(t *testing.T) {
	page, err := os.ReadFile("../../../docs/internals/templates.md")
	require.NoError(t, err)
	listed := func(heading string) (names []string) {
		for _, row := range regexp.MustCompile(`(?m)^\| `+heading+` +\|.*`).FindAll(page, -1) {
			for _, name := range regexp.MustCompile("`(.+?)`").FindAllSubmatch(row, -1) {
				names = append(names, string(name[1]))
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(filters)), listed(`\w+ filters`))
	assert.ElementsMatch(t, slices.Collect(maps.Keys(functions)), listed("Functions"))
	assert.ElementsMatch(t, append(slices.Collect(maps.Keys(tests)), "select", "reject"), listed("Tests"))
	assert.ElementsMatch(t, methodNames, listed(`\w+ methods`))
}
