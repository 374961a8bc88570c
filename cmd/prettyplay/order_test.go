package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/report"
)

func (p *project) shownSentences(args ...string) (sentences []string) {
	var all shown
	p.runJSON(exitOK, &all, append([]string{"show"}, args...)...)
	for _, f := range all.Entries {
		sentences = append(sentences, f.Text)
	}
	return sentences
}

func TestShowFollowsTheSource(t *testing.T) {
	p := newProject(t)
	p.write("web/shop_test.go", `package web
import acts "example.com/app/helpers"
func pay(play P) { play.Step("click Pay"); pay(play) }
func TestShop(t *testing.T) {
	t.Run("as guest", func(t *testing.T) { play.Step("click Pay"); play.Step("open /") })
	t.Run("as member", func(t *testing.T) {
		play.Step("open /")
		acts.SignIn(play)
		play.Step(fmt.Sprintf("search for %q", tea))
		play.Step("hover " + tea)
		pay(play)
	})
	play.Shared("log out", func(p P) { p.Step("open /"); p.Step("click Log out") })
}`)
	p.write("helpers/in.go", "package helpers\nfunc SignIn(p P) { p.Step(`type {{ vars.user }} into Name`); p.Step(submit) }\nconst submit = \"click Sign in\"")
	for key, want := range map[string][]string{
		"TestShop/as_guest":  {"click Pay", "open /"},
		"TestShop/as_member": {"open /", "type ada into Name", "click Sign in", `search for "green"`, "hover green", "click Pay", "a sentence from a data file"},
		"log out":            {"open /", "click Log out"},
	} {
		for _, text := range want {
			p.cached("web/"+steps, cache.Entry{Key: key, Text: text})
		}
		assert.Equal(t, want, p.shownSentences(key))
	}
}

func TestShowFollowsARecord(t *testing.T) {
	p, want := newProject(t), []string{"two", "three", "one"}
	r := report.NewRecorder(filepath.Join(p.dir, "report"), p.dir, "TestData")
	for i, text := range want {
		r.Observe(event.Event{Kind: event.StepPassed, Step: i + 1, File: p.cached(steps, cache.Entry{Key: "TestData", Text: text})})
	}
	require.NoError(t, r.Close(report.Outcome{}))
	assert.Equal(t, want, p.shownSentences("TestData", "--report", "report"))
}
