package renderer

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/flosch/pongo2/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	everyFlow     = "{% for c in '<&' %}{% if loop.first %}{{ c ~ name | upper }}{% else %}{{ c }}{% endif %}{% endfor %}"
	everyFlowText = "<BLUE MUG&"
)

func TestTheHostsPongo2IsLeftAlone(t *testing.T) {
	mustRender(t, everyFlow+"{% var x %}", sample)

	got, err := pongo2.Must(pongo2.FromString("{{ v }}")).Execute(pongo2.Context{"v": "<"})
	require.NoError(t, err)
	assert.Equal(t, "&lt;", got, "autoescape is still on")
	_, err = pongo2.FromString("{% var x %}")
	assert.Error(t, err, "no tag was registered")
	assert.False(t, pongo2.FilterExists("trim"), "no filter was registered")
	assert.Empty(t, pongo2.Globals)
}

// pongo2 cannot undo these changes, so they are made in a process of their own.
func TestTheHostsPongo2ChangesNothing(t *testing.T) {
	if os.Getenv("RENDERER_TEST_HOST") == "" {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "RENDERER_TEST_HOST=1")
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		require.Contains(t, string(output), "--- PASS: "+t.Name())
		return
	}
	broken := &pongo2.Error{OrigError: errors.New("the host's own")}
	for _, name := range []string{"if", "for"} {
		require.NoError(t, pongo2.ReplaceTag(name, func(*pongo2.Parser, *pongo2.Token, *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
			return nil, broken
		}))
	}
	for _, name := range []string{"escape", "safe", "upper"} {
		require.NoError(t, pongo2.ReplaceFilter(name, func(_, _ *pongo2.Value) (*pongo2.Value, *pongo2.Error) { return nil, broken }))
	}
	pongo2.Globals["nope"] = "defined"
	for _, escaping := range []bool{true, false} {
		pongo2.SetAutoescape(escaping)
		assert.Equal(t, everyFlowText, mustRender(t, everyFlow, sample).Instruction)
		_, err := Render("{{ nope }}", sample)
		assert.ErrorContains(t, err, "undefined")
	}
}

func TestConcurrentRenders(t *testing.T) {
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() {
			for range 50 {
				got, err := Render(everyFlow, sample)
				assert.NoError(t, err)
				assert.Equal(t, everyFlowText, got.Instruction)
			}
		})
	}
	all.Wait()
}
