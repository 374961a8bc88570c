package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/config"
)

func TestDoctorStartsTheBrowser(t *testing.T) {
	p := newProject(t)
	p.write("prettyplay.toml", "expect_timeout = 9")
	p.env = append(p.env, "PRETTYPLAY_CLEANUP__TESTPAY=false")
	out := p.run(exitOK, "doctor", "--test", "TestPay")
	for _, line := range []string{
		`expect_timeout +prettyplay.toml +9s`, `cleanup +PRETTYPLAY_CLEANUP__TESTPAY +false`, `strict +default +false`,
		`ok +browser +\w+/\d+\S+ at \S`, `ok +provider +builtin`,
	} {
		assert.Regexp(t, "(?m)^"+line, out)
	}
}

func TestDoctorTellsEveryProblem(t *testing.T) {
	p := newProject(t)
	p.write("prettyplay.toml", "stirct = true\nprovider = 'openai'\nmodel = 'm'")
	p.env = append(p.env, "PRETTYPLAY_BROWSER_PATH=./no-browser")
	var d diagnosis
	p.runJSON(exitProblem, &d, "doctor")
	assert.False(t, d.Config.OK || d.Browser.OK || d.Provider.OK)
	assert.Contains(t, d.Config.Detail, "did you mean strict?")
	assert.Contains(t, d.Browser.Detail, "no-browser")
	assert.Contains(t, d.Provider.Detail, "needs OPENAI_API_KEY")
	assert.Contains(t, d.Settings, config.Effective{Name: "model", Value: `"m"`, Source: "prettyplay.toml"})

	p.env = append(p.env, "OPENAI_API_KEY=hunter2", "PRETTYPLAY_BASE_URL=http://ada:hunter2@127.0.0.1/v1")
	out := p.run(exitProblem, "doctor")
	assert.Contains(t, out, "OPENAI_API_KEY is set")
	assert.NotContains(t, out, "hunter2")

	p.env = append(p.env, "PRETTYPLAY_PROVIDER=command", "PRETTYPLAY_COMMAND=./no-model")
	assert.Regexp(t, `FAIL +provider .*no-model`, p.run(exitProblem, "doctor"))
}
