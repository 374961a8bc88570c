package process

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "pp")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "child.exe")
	build := exec.Command("go", "test", "-c", "-vet=off", fmt.Sprint("-race=", race), "-tags", "child", "-o", binary, "./child")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	os.Setenv("TMPDIR", dir) // for the evidence of failed steps
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

// project is a user's cache.
type project struct {
	t    *testing.T
	root string
}

func newProject(t *testing.T) project { return project{t, t.TempDir()} }

func (p project) env(more ...string) []string {
	return append(append(os.Environ(), "PRETTYPLAY_CACHE_ROOT="+p.root), more...)
}

func (p project) command(env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = "child", p.env(env...)
	return cmd
}

func (p project) run(env []string, args ...string) (output string, passed bool) {
	out, err := p.command(env, args...).CombinedOutput()
	return string(out), err == nil
}

// sentences returns what the cache holds, and fails on any file that is not a whole entry.
func (p project) sentences() (texts []string) {
	p.t.Helper()
	paths, err := filepath.Glob(filepath.Join(p.root, "*", "*"))
	require.NoError(p.t, err)
	for _, path := range paths {
		entry, err := cache.Read(path)
		require.NoError(p.t, err)
		texts = append(texts, entry.Text)
	}
	return texts
}

func TestOnlyAWholeRunSweeps(t *testing.T) {
	p := newProject(t)
	out, passed := p.run(nil, "-test.run=^TestEnding$", "-test.v")
	require.True(t, passed, out)
	assert.Regexp(t, `child_test.go:\d+: step   open /  \[generated, \S+\]`, out)
	assert.Regexp(t, `child_test.go:\d+: group  buy it\n.*child_test.go:\d+:   step   click Buy .*\n.*:   expect the page shows "Paid"`, out)
	require.Len(t, p.sentences(), 3)

	for _, c := range []struct{ end, flag, says string }{
		{end: "panic", says: "panic: oops"},
		{end: "panic in a subtest", says: "panic: oops"},
		{end: "panic in a parallel subtest", says: "panic: oops"},
		{end: "skip", says: "SKIP"},
		{end: "skip in a subtest", says: "SKIP"},
		{end: "error", says: "oops"},
		{end: "failed step", says: fmt.Sprintf("child_test.go:%d: authoring error", lineOf(t, "// fails here"))},
		{end: "hang", flag: "-test.timeout=6s", says: "-timeout is about to pass"},
		{flag: "-test.short", says: "[cache,"},
		{end: "pass", flag: "-test.failfast", says: "[cache,"},
		{flag: "-test.skip=/second", says: "[cache,"},
		{flag: "-test.run=^TestEnding$/first", says: "[cache,"},
	} {
		out, _ := p.run([]string{"CHILD_END=" + c.end}, strings.Fields("-test.v -test.run=^TestEnding$ "+c.flag)...)
		assert.Contains(t, out, c.says, "%+v", c)
		require.Len(t, p.sentences(), 3, "%+v", c)
	}

	out, passed = p.run([]string{"CHILD_END=pass"}, "-test.run=^TestEnding$", "-test.v")
	require.True(t, passed, out)
	assert.Equal(t, []string{"open /"}, p.sentences())
	assert.Contains(t, out, `swept the unused step "click Buy"`)
}

func TestPlaysOfOneKeyKeepEachOthersFiles(t *testing.T) {
	p := newProject(t)
	const all = "-test.run=^Test(SameName|TwoPlays|OneKey)$"
	out, passed := p.run(nil, all)
	require.True(t, passed, out)
	require.Len(t, p.sentences(), 3*3)

	for _, c := range []struct{ end, flags string }{
		{flags: all + " -test.count=2 -test.shuffle=on"},
		{flags: "-test.run=OneKey/first"},
		{end: "skip", flags: "-test.run=TwoPlays"},
		{end: "panic", flags: "-test.run=TwoPlays"},
	} {
		out, passed := p.run([]string{"PRETTYPLAY_STRICT=true", "CHILD_END=" + c.end}, strings.Fields(c.flags)...)
		require.Equal(t, c.end != "panic", passed, out)
		require.Len(t, p.sentences(), 3*3, "%+v", c)
	}
}

func lineOf(t *testing.T, text string) int {
	source, err := os.ReadFile("child/child_test.go")
	require.NoError(t, err)
	before, _, found := strings.Cut(string(source), text)
	require.True(t, found)
	return strings.Count(before, "\n") + 1
}

func TestAKilledRunSweepsNothingAndTheNextOneWorks(t *testing.T) {
	p := newProject(t)
	out, passed := p.run(nil, "-test.run=^TestEnding$")
	require.True(t, passed, out)

	cmd := p.command([]string{"CHILD_END=hang"}, "-test.run=^TestEnding$")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
	require.Equal(t, "hanging\n", line)
	require.Len(t, p.sentences(), 3)

	out, passed = p.run([]string{"CHILD_END=pass"}, "-test.run=^TestEnding$")
	require.True(t, passed, out)
	assert.Len(t, p.sentences(), 1, "the dead run does not hold up a later sweep")
}

func TestFourProcessesOfSixteenTestsShareACache(t *testing.T) {
	if os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox" {
		t.Skip("each of the 64 tests would start a Firefox")
	}
	p := newProject(t)
	// Sixty-four pages at once starve a small machine, and that is not what is tested.
	patient := []string{"PRETTYPLAY_ACTION_TIMEOUT=120", "PRETTYPLAY_EXPECT_TIMEOUT=120", "PRETTYPLAY_NAVIGATION_TIMEOUT=120", "PRETTYPLAY_STEP_TIMEOUT=240"}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			out, passed := p.run(patient, "-test.run=^TestMany$", "-test.parallel=16")
			assert.True(t, passed, out)
		})
	}
	wg.Wait()
	assert.Len(t, p.sentences(), 9*3)
	out, passed := p.run([]string{"PRETTYPLAY_STRICT=true"}, "-test.run=^TestMany$")
	assert.True(t, passed, out)
}

func TestShutdownSatisfiesGoleak(t *testing.T) {
	out, passed := newProject(t).run(nil, "-test.run=^TestLeaks$")
	assert.True(t, passed, out)
}
