package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

func TestCheck(t *testing.T) {
	p := newProject(t)
	good := p.cached("steps", cache.Entry{Key: "T", Text: "good"})
	p.write(good, "\ufeff"+strings.ReplaceAll(p.read(good), "\n", "\r\n"))
	assert.Equal(t, "1 step file, 0 problems\n", p.run(exitOK, "check"))

	edited := func(text, old, with string) string {
		path := p.cached("steps", cache.Entry{Key: "T", Text: text})
		p.write(path, strings.Replace(p.read(path), old, with, 1))
		return path
	}
	copied := func(to string) string {
		p.write(to, p.read(good))
		return filepath.Join(p.dir, to)
	}
	want := map[string]string{
		edited("conflict", "async", "<<<<<<< HEAD\nasync"):                     "damaged: line 8 is a merge-conflict marker",
		edited("no header", "// prettyplay", "// other"):                       "damaged: its first line",
		edited("syntax", "();", "(;"):                                          "damaged: .*line 9",
		edited("method", "reload", "evaluate"):                                 "damaged: .*evaluate",
		edited("reworded", "reworded", "other"):                                "misaddressed: its key, type and text hash to",
		edited("newer", "v2", "v3"):                                            "newer: .*upgrade",
		copied("steps/T/pay.js"):                                               "misaddressed: .*" + filepath.Base(good),
		copied("steps/U/" + filepath.Base(good)):                               "misaddressed: .*folder called T",
		p.cached("steps", cache.Entry{Key: "T", Text: "x", Unconfirmed: true}): "unconfirmed: .*run T again",
	}
	var got checked
	p.runJSON(exitProblem, &got, "check", "steps")
	assert.Equal(t, len(want)+1, got.Checked)
	require.Len(t, got.Problems, len(want))
	for _, problem := range got.Problems {
		assert.Regexp(t, "(?s)^"+want[filepath.Join(p.dir, problem.File)], problem.Kind+": "+problem.Message)
	}

	require.NoError(t, os.Symlink("steps", filepath.Join(p.dir, "link")))
	assert.Contains(t, p.run(exitProblem, "check", "link"), "10 step files, 9 problems")
}

func TestCheckListsAPersonsFilesThatNoTestSpells(t *testing.T) {
	p := newProject(t)
	p.write("app_test.go", `package app
func TestA(t *testing.T) { play.Step("new words"); helper() }
func TestB(t *testing.T) { play.Step("old words") }
func helper() { play.Step("open {{ vars.page }}") }`)
	for _, e := range []cache.Entry{
		{Key: "TestA", Text: "new words", Pinned: true}, {Key: "TestA", Text: "open /cart", Pinned: true}, {Key: "TestA", Text: "generated"},
		{Key: "a feature", Text: "from elsewhere", Pinned: true},
		{Key: "TestA", Text: "old words", Pinned: true}, {Key: "TestGone", Text: "new words", By: "Ada"},
	} {
		p.cached(steps, e)
	}
	var got checked
	p.runJSON(exitOK, &got, "check")
	require.Equal(t, []string{"TestA", "TestGone"}, keys(got.Unused))
	assert.Equal(t, "old words", got.Unused[0].Text)
	assert.Regexp(t, `(?s)seem unused.*old words  \(pinned\)`, p.run(exitOK, "check"))
}
