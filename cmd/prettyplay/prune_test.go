package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

var pruneSuite = []testing.InternalTest{
	{Name: "TestRuns", F: func(t *testing.T) {
		t.Run("computed_1", func(t *testing.T) { prettyplay.New(t) })
		t.Run("slow one", func(t *testing.T) { t.SkipNow() })
	}},
	{Name: "TestSkipsFirst", F: func(t *testing.T) { t.SkipNow() }},
	{Name: "TestSkipsLater", F: func(t *testing.T) {
		prettyplay.New(t)
		t.SkipNow()
	}},
	{Name: "TestEnds", F: func(t *testing.T) {
		prettyplay.New(t)
		switch os.Getenv("END") {
		case "fail":
			t.Fail()
		case "exit":
			os.Exit(1)
		}
	}},
}

// pruneSource is what prune sees of pruneSuite. TestGone is only in a comment.
const pruneSource = `package app
func TestRuns(t *testing.T) { t.Run(name(1), f); t.Run("slow one", f) }
func TestSkipsFirst(t *testing.T) { open("custom key/2") }
func TestSkipsLater(t *testing.T) {}
func TestEnds(t *testing.T) {}
// func TestGone(t *testing.T) {}
`

const steps = "testdata/prettyplay"

func pruneProject(t *testing.T) *project {
	p := newProject(t)
	p.write("prettyplay.toml", "cleanup = false\nreport_dir = 'report'")
	p.write("app_test.go", pruneSource)
	return p
}

func keys(files []stepFile) (keys []string) {
	for _, f := range files {
		keys = append(keys, f.Key)
	}
	return keys
}

func TestPruneDeletesOnlyWhatIsGoneAndOnlyWhenTold(t *testing.T) {
	p := pruneProject(t)
	p.write("tagged_test.go", "//go:build slow\npackage app\nfunc TestTagged(t *testing.T) {}")
	p.write("other/other_test.go", "package other\nfunc TestNotRun(t *testing.T) {}")
	gone := []string{"TestGone", "TestGone/sub", "TestRuns/computed_2"}
	kept := []string{"TestRuns/slow_one/3", "TestSkipsFirst/any", "TestSkipsLater/any", "TestTagged", "TestNotRun", "custom key/2"}
	var survivors, doomed []string
	for _, key := range gone {
		doomed = append(doomed, p.cached(steps, cache.Entry{Key: key, Text: "a"}))
	}
	for _, key := range append([]string{"TestEnds", "TestRuns/computed_1"}, kept...) {
		survivors = append(survivors, p.cached(steps, cache.Entry{Key: key, Text: "a"}))
	}
	damaged := p.cached(steps, cache.Entry{Key: "TestDamaged", Text: "a"})
	p.write(damaged, "torn")
	survivors = append(survivors, damaged, p.cached(steps+"/scope", cache.Entry{Key: "TestGone", Text: "a"}))
	p.spawn("prune", "", 0)
	survivors = append(survivors, p.cached(steps, cache.Entry{Key: "TestWrittenSince", Text: "a"}))

	var got pruning
	p.runJSON(exitOK, &got, "prune")
	assert.ElementsMatch(t, gone, keys(got.Stale))
	assert.ElementsMatch(t, append(kept, "TestWrittenSince"), keys(got.Kept))
	assert.Contains(t, p.run(exitOK, "prune"), "Nothing was deleted. With --delete, 3 step files would be.")
	for _, path := range doomed {
		assert.FileExists(t, path)
	}

	assert.Contains(t, p.run(exitOK, "prune", "report", "--delete"), "Deleted 3 step files.")
	for _, path := range doomed {
		assert.NoDirExists(t, filepath.Dir(path))
	}
	for _, path := range survivors {
		assert.FileExists(t, path)
	}
}

func TestPruneWantsAFullRun(t *testing.T) {
	p := pruneProject(t)
	gone := p.cached(steps, cache.Entry{Key: "TestGone", Text: "a"})
	refused := func(reason string) {
		t.Helper()
		assert.Contains(t, p.run(exitProblem, "prune", "--delete"), reason)
		assert.FileExists(t, gone)
	}
	refused("holds no test records")
	p.spawn("prune", "", 0)
	for flag, reason := range map[string]string{"-test.run=Ends": "-run=Ends", "-test.skip=Runs": "-skip=Runs", "-test.short": "-short", "-test.failfast": "-failfast"} {
		p.spawn("prune", "", 0, flag)
		refused("was filtered by " + reason)
	}
	for end, reason := range map[string]string{"fail": "failed in TestEnds", "exit": "was killed"} {
		p.env = append(p.env, "END="+end)
		p.spawn("prune", "", 1)
		refused(reason)
	}

	p.env = append(p.env, "END=")
	p.spawn("prune", "", 0)
	p.write("report/records/torn.json", "{")
	refused("torn.json is not a test record")
	assert.NoError(t, os.Remove(filepath.Join(p.dir, "report/records/torn.json")))
	assert.Contains(t, p.run(exitOK, "prune", "--delete"), "Deleted 1 step file.")
}

func TestPruneKeepsPackagesApart(t *testing.T) {
	p := newProject(t)
	p.write("prettyplay.toml", "cleanup = false\nreport_dir = 'report'\ncache_root = 'steps'")
	p.write("a/a_test.go", pruneSource)
	p.write("b/b_test.go", pruneSource)
	inA, inB := p.cached("steps/a", cache.Entry{Key: "TestGone", Text: "a"}), p.cached("steps/b", cache.Entry{Key: "TestGone", Text: "a"})
	p.spawn("prune", "a", 0)
	p.spawn("prune", "b", 0, "-test.run=Ends")
	assert.Contains(t, p.run(exitProblem, "prune", "--delete"), "steps/b was left alone")
	assert.NoFileExists(t, inA)
	assert.FileExists(t, inB)
}

func TestPruneListsAPersonsFilesAndDeletesNone(t *testing.T) {
	p := pruneProject(t)
	edited := p.cached(steps, cache.Entry{Key: "TestGone", Text: "edited"}.WithNotes(1, cache.Notes{Digest: "of other code"}))
	pinned := p.cached(steps, cache.Entry{Key: "TestEnds", Text: "not reached", Pinned: true})
	p.cached(steps, cache.Entry{Key: "TestSkipsLater", Text: "after the skip", Pinned: true})
	generated := p.cached(steps, cache.Entry{Key: "TestGone", Text: "generated"})
	p.spawn("prune", "", 0)

	var got pruning
	p.runJSON(exitOK, &got, "prune", "--delete")
	assert.Equal(t, []string{"TestEnds", "TestGone"}, keys(got.Unused))
	assert.FileExists(t, edited)
	assert.FileExists(t, pinned)
	assert.NoFileExists(t, generated)
	assert.Regexp(t, `(?s)seem unused.*not reached.*edited`, p.run(exitOK, "prune"))
}
