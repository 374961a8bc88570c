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
