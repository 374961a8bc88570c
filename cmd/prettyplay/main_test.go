package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

// suites are tests of a user's project, which the test binary runs as a child.
var suites = map[string][]testing.InternalTest{"prune": pruneSuite, "export": exportSuite, "hand": handSuite, "people": peopleSuite, "looks": looksSuite}

// TestMain lets the test binary stand in for the command and for a user's tests.
func TestMain(m *testing.M) {
	switch role := os.Getenv("COMMAND_TEST_ROLE"); role {
	case "":
		m.Run()
	case "command":
		main()
	default:
		testing.Main(regexp.MatchString, suites[role], nil, nil)
	}
}

// project is a user's module.
type project struct {
	t   *testing.T
	dir string
	env []string
}

func newProject(t *testing.T) *project {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	p := &project{t: t, dir: dir}
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if name == "PRETTYPLAY_BROWSER_PATH" || name == "PRETTYPLAY_BROWSER_NAME" || !strings.HasPrefix(name, "PRETTYPLAY_") && !strings.HasSuffix(name, "_API_KEY") {
			p.env = append(p.env, pair)
		}
	}
	p.write("go.mod", "module example.com/app\n")
	return p
}

func (p *project) write(path, content string) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.dir, path)
	}
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(p.t, os.WriteFile(path, []byte(content), 0o666))
}

func (p *project) read(path string) string {
	data, err := os.ReadFile(path)
	require.NoError(p.t, err)
	return string(data)
}

const reload = "async function step({ page }) {\n  await page.reload();\n}\n"

// cached saves e, by default an action that reloads, under the cache folder
// root, and returns its file.
func (p *project) cached(root string, e cache.Entry) string {
	if e.Type == "" {
		e.Type = cache.Action
	}
	if e.Code == "" {
		e.Code = reload
	}
	if e.By == "" {
		e.By = "builtin"
	}
	store, err := cache.Open(filepath.Join(p.dir, root), "", e.Key)
	require.NoError(p.t, err)
	defer store.Close(false)
	_, err = store.Update(e.Type, e.Text, func(cache.Entry, bool) cache.Entry { return e })
	require.NoError(p.t, err)
	return store.Path(e.Type, e.Text)
}

// spawn runs the test binary in a role, in the folder pkg of the project.
func (p *project) spawn(role, pkg string, wantExit int, args ...string) (stdout, stderr string) {
	p.t.Helper()
	self, err := os.Executable()
	require.NoError(p.t, err)
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(p.t.Context(), self, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(p.dir, pkg), &out, &errs
	// The race detector otherwise sleeps for a second at every exit.
	cmd.Env = append([]string{"COMMAND_TEST_ROLE=" + role, "GORACE=atexit_sleep_ms=0"}, p.env...)
	_ = cmd.Run()
	require.Equal(p.t, wantExit, cmd.ProcessState.ExitCode(), "%v\n%s%s", args, &out, &errs)
	return out.String(), errs.String()
}

// run runs the command and returns all that it printed.
func (p *project) run(wantExit int, args ...string) string {
	p.t.Helper()
	stdout, stderr := p.spawn("command", "", wantExit, args...)
	return stdout + stderr
}

func (p *project) runJSON(wantExit int, into any, args ...string) {
	p.t.Helper()
	stdout, _ := p.spawn("command", "", wantExit, append(args, "--json")...)
	require.NoError(p.t, json.Unmarshal([]byte(stdout), into), stdout)
}

func TestHelpAndUsage(t *testing.T) {
	p := newProject(t)
	overview, manual := p.run(exitOK, "help"), p.read("../../docs/command.md")
	assert.Equal(t, overview, p.run(exitOK, "--help"))
	assert.Equal(t, overview, p.run(exitUsage))
	for _, c := range commands {
		help := p.run(exitOK, c.name, "-h")
		assert.Equal(t, help, p.run(exitOK, "help", c.name))
		assert.Contains(t, overview, c.summary)
		assert.Contains(t, p.read("main.go"), c.summary)
		assert.Contains(t, manual, "\n## "+c.name+"\n")
		for _, flag := range regexp.MustCompile(`--\w+`).FindAllString(help, -1) {
			assert.Contains(t, manual, flag)
		}
	}
	assert.Contains(t, p.run(exitUsage, "chekc"), `did you mean "check"?`)
	assert.Contains(t, p.run(exitUsage, "prune", "--force"), "-force")
	assert.Contains(t, p.run(exitUsage, "export", "One", "Two"), "Usage: prettyplay export [flags] [TEST]")
	assert.Contains(t, p.run(exitUsage, "check", "a", "b"), "wrong number of arguments")
	assert.Contains(t, p.run(exitProblem, "check", "--", "--json"), "--json does not exist")

	var failed map[string]string
	p.runJSON(exitProblem, &failed, "check", "missing")
	assert.Equal(t, map[string]string{"error": "missing does not exist"}, failed)
}
