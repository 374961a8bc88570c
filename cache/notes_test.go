package cache

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNotesSurviveHowAFileIsSaved(t *testing.T) {
	first, second := Notes{Digest: "aa", Targets: []string{"button 'Pay'", "", "link \"a\nb\""}}, Notes{Digest: "bb", Timing: Meanwhile}
	file := format(payEntry.WithNotes(1, Notes{Digest: "old"}).WithNotes(2, second).WithNotes(1, first))
	assert.Contains(t, file, `// by: "builtin"
// step.digest: "aa"
// step.target: "button 'Pay'"
// step.target: ""
// step.target: "link \"a\nb\""
// step2.digest: "bb"
// step2.timing: "meanwhile"

async`)
	for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", " \r\n"), strings.ReplaceAll(file, "\"\n", "\"\n\n")} {
		e, err := parse(saved)
		require.NoError(t, err)
		assert.Equal(t, []Notes{first, second, {}}, []Notes{e.Notes(1), e.Notes(2), e.Notes(3)})
	}
}

func TestThePinLine(t *testing.T) {
	for line, want := range map[string]bool{
		"// pinned: \"true\"\n": true, "// pinned: true\n": true, "//pinned\n": true, "\n// pinned: true\n": true,
		"// pinned: \"false\"\n": false, "\n// pinned rows come first\n": false,
	} {
		e, err := parse(strings.Replace(payFile, "\n\n", "\n"+line+"\n", 1))
		require.NoError(t, err)
		assert.Equal(t, want, e.Pinned, line)
		assert.Equal(t, want, strings.Contains(format(e), `// pinned: "true"`), line)
	}
}

func TestTheCommentOnSimilarNamesMovesToTheHeader(t *testing.T) {
	const comment = "  // The page has similar names, so a heal must match exactly.\n"
	function := func(name, first string) string {
		return "async function " + name + "({ page }) {\n" + first + "  await page.reload();\n}\n"
	}
	old := Entry{V1: true, Code: function("step", "") + function("step2", comment)}
	assert.False(t, old.Notes(1).ExactOnly)
	assert.True(t, old.Notes(2).ExactOnly)
	assert.Empty(t, old.WithNotes(2, old.Notes(2)).notes, "a v1 file says it once")

	now := old.WithCode(old.Code)
	assert.Equal(t, Entry{Code: function("step", "") + function("step2", ""), notes: "// step2.heal: \"exact names only, since the page has similar ones\"\n"}, now)
	assert.True(t, now.Notes(2).ExactOnly)
}
