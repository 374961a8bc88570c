//go:build oracle

package effect

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
)

func TestPlaywrightRunsEveryWay(t *testing.T) {
	type job struct{ Name, HTML, Code, X string }
	var jobs []job
	for name, w := range ways {
		written, err := generate(t, w.html, step("await page.locator('#f')."+w.call+";"), map[string]string{"x": w.first})
		require.NoError(t, err, name)
		jobs = append(jobs, job{name, w.html, written, w.then})
	}
	for name, c := range acts {
		jobs = append(jobs, job{name, c.html, step(c.want + "\n" + isDone), ""})
	}
	input, err := json.Marshal(jobs)
	require.NoError(t, err)
	path, err := browser.Find(config.Defaults().Browser)
	require.NoError(t, err)
	node := exec.CommandContext(t.Context(), "node", "playwright.mjs", path)
	node.Stdin = bytes.NewReader(input)
	output, err := node.CombinedOutput()
	require.NoError(t, err, "%s", output)
}
