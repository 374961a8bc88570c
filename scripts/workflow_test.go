//go:build unix

package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/prettyplay/prettyplay/examples/shop"
)

// shell runs script as a runner does, without the settings of whoever runs this test but for the browser's.
func shell(t *testing.T, dir, script string, env ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") || strings.HasPrefix(v, "PRETTYPLAY_") && !strings.HasPrefix(v, "PRETTYPLAY_BROWSER_")
	})
	cmd.Env = append(cmd.Env, env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func mustShell(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	out, err := shell(t, dir, script, env...)
	require.NoError(t, err, "%s\n%s", script, out)
	return out
}

const testHeader = `package app

import (
	"net/http/httptest"
	"testing"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
)

`

// TestTheManualsWorkflow follows the README in a new module, with this
// repository's last commit as the clone. It then runs the commands of
// docs/ci.md on a checkout of that module, with the clone gone.
func TestTheManualsWorkflow(t *testing.T) {
	repo, err := filepath.Abs("..")
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(repo, ".git")); err != nil {
		t.Skip("the README's commands need a clone")
	}
	work := t.TempDir()
	app := filepath.Join(work, "app")
	require.NoError(t, os.Symlink(repo, filepath.Join(work, "prettyplay")))
	require.NoError(t, os.Mkdir(app, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(app, "app_test.go"), []byte(testHeader+block(t, "README.md", "# prettyplay", "go")), 0o600))

	const commit = "git add -A; git -c user.name=Ada -c user.email=ada@example.com -c commit.gpgsign=false commit -q -m change"
	mustShell(t, app, "git init -q -b main; go mod init example.com/app; "+commit+"; git switch -q -c tests")
	mustShell(t, app, block(t, "README.md", "## Use it", "sh"))
	mustShell(t, app, commit)
	// The checkout takes the same path, so that nothing is compiled twice.
	mustShell(t, work, "rm prettyplay; mv app origin; git clone -q origin app")

	var workflow struct {
		Jobs map[string]struct {
			Env   map[string]string
			Steps []struct {
				Run, If string
				With    struct{ Path string }
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(block(t, "docs/ci.md", "## GitHub Actions", "yaml")), &workflow))
	job, summary := workflow.Jobs["test"], filepath.Join(work, "summary.md")
	expressions := strings.NewReplacer("${{ github.workspace }}", app, "${{ secrets.TEST_PASSWORD }}", shop.Password)
	env := []string{"GITHUB_BASE_REF=main", "GITHUB_STEP_SUMMARY=" + summary}
	for name, value := range job.Env {
		env = append(env, name+"="+expressions.Replace(value))
	}
	var last, artifact string
	for _, step := range job.Steps {
		if step.Run != "" {
			last = step.Run
			t.Log(last, "\n", mustShell(t, app, last, env...))
		} else if step.If == "failure()" {
			artifact = step.With.Path
		}
	}
	assert.Empty(t, mustShell(t, app, "git status --porcelain -- . :!report"))
	written, err := os.ReadFile(summary)
	require.NoError(t, err)
	assert.Contains(t, string(written), "click Sign in")
	assert.Len(t, strings.Fields(mustShell(t, app, "git grep -l '^// prettyplay step v' -- '*.js' | xargs -n1 dirname | sort -u")), 1,
		"the copy must bring no step files of its own")

	// A step that was not committed fails the job, which then has a report to upload.
	mustShell(t, app, "rm -r report; git grep -l 'click Sign in' testdata | xargs rm")
	out, err := shell(t, app, last, env...)
	require.Error(t, err, out)
	assert.Contains(t, out, "click Sign in")
	assert.FileExists(t, filepath.Join(app, artifact, "index.html"))
}
