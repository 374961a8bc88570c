package engine_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/llm"
)

const (
	payButton = `<button>Pay</button>`
	payLink   = `<a href=#>Pay</a>`
	clickPay  = `await page.getByRole('button', { name: 'Pay' }).click();`
)

func TestAnEditedCheckIsNotHealed(t *testing.T) {
	const sentence = `the page shows "Paid"`
	s := newSite(t, `<p>Paid</p>`)
	require.NoError(t, s.play("? "+sentence))
	edited := s.edit(cache.Assertion, sentence, "\n}", "\n  await expect(page.getByRole('heading')).toBeVisible();\n}")
	for _, opts := range [][]prettyplay.Option{nil, {s.scripted()}} {
		err := s.play("? "+sentence, opts...)
		require.ErrorContains(t, err, "edited by hand")
		require.ErrorContains(t, err, "delete its file")
	}
	assert.Empty(t, s.model.Requests())
	assert.Equal(t, edited, s.read(s.path(cache.Assertion, sentence)))
}

func TestFormattingIsNoEdit(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	s.edit(cache.Action, "click Pay", "\n", "\r\n", "// prettyplay", "\ufeff// prettyplay", "'button'", `"button"`, ";", "", " })", ",\n})")
	s.page("/", payLink)
	require.NoError(t, s.play("click Pay"))
	healed := s.entry(cache.Action, "click Pay")
	assert.Contains(t, healed.Code, "'link'")
	assert.Equal(t, script.Digest(healed.Code, 1), healed.Notes(1).Digest)
}

func TestAPinnedFileIsNotHealed(t *testing.T) {
	s := newSite(t, payLink)
	s.write(cache.Action, "click Pay", "// pinned: \"true\"\n", fn("step", clickPay))
	require.ErrorContains(t, s.play("click Pay"), "pinned")
}

func TestOneUseHealsBesideAnEditedOne(t *testing.T) {
	const twice = "click Pay\nclick Pay"
	s := newSite(t, `<a href=/two>Pay</a>`)
	s.page("/two", payButton)
	require.NoError(t, s.play(twice))
	s.edit(cache.Action, "click Pay", "await page.getByRole('link'", "await page.title(); await page.getByRole('link'")
	mine := script.Function(s.entry(cache.Action, "click Pay").Code, 1)

	s.page("/two", `<input type=submit role=menuitem value=Pay>`)
	require.NoError(t, s.play(twice))
	entry := s.entry(cache.Action, "click Pay")
	assert.Equal(t, mine, script.Function(entry.Code, 1))
	assert.Contains(t, script.Function(entry.Code, 2), "menuitem")

	s.page("/", payButton)
	require.ErrorContains(t, s.play(twice), "edited by hand", "the other heal did not adopt it")
}

func TestAFunctionThatAPersonAddedIsTheirs(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	s.edit(cache.Action, "click Pay", "\n}\n", "\n}\n"+fn("step2", `await page.locator('#pay').click();`))
	require.ErrorContains(t, s.play("click Pay\nclick Pay"), "edited by hand")
}

func TestAnEditDuringTheRunOutranksAHeal(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	s.page("/", payLink)
	scenario := s.open()
	require.NoError(t, run(t, scenario, "open /\nclick Pay"))
	edited := s.edit(cache.Action, "click Pay", ".click()", ".dblclick()")
	require.NoError(t, scenario.Close())
	assert.Equal(t, edited, s.read(s.path(cache.Action, "click Pay")))
}

func TestARecoveryLeavesAPersonsCodeAlone(t *testing.T) {
	s := newSite(t, `<p id=o>idle</p><button>Pay later</button><button onclick="o.textContent='Paid'">Buy</button>`)
	s.write(cache.Action, "open /", "", fn("step", `await page.goto('/');`))
	s.write(cache.Action, "pay up", "// pinned: \"true\"\n", fn("step", clickPay))
	s.generated(cache.Assertion, `it says "Paid"`, "", fn("step", `await expect(page.locator('#o')).toHaveText('Paid');`))
	s.model.Always(llm.Diagnose, `{"category": "recoverable", "from_step": 2}`)
	scenario := s.open(s.scripted(`await page.getByText('Buy').click();`))
	err := scenario.Group(t.Context(), "pay", func(g *prettyplay.Scenario) error { return run(t, g, "open /\npay up\n? it says \"Paid\"") })
	require.ErrorIs(t, errors.Join(err, scenario.Close()), prettyplay.ErrProductDefect)
	assert.Len(t, s.model.Requests(llm.Diagnose), 1)
	assert.Empty(t, s.model.Requests(llm.Generate))
}

func TestAFileThatNoProviderSignedIsAPersons(t *testing.T) {
	s := newSite(t, payLink)
	s.write(cache.Action, "click Pay", "", fn("step", clickPay))
	mine := s.edit(cache.Action, "click Pay", "// by: \"custom\"\n", "")
	require.ErrorContains(t, s.play("click Pay"), "by hand")
	s.page("/", payButton)
	require.NoError(t, s.play("click Pay"))
	require.NoError(t, s.play("click the Pay button", prettyplay.WithCleanup(true)))
	assert.Equal(t, mine, s.read(s.path(cache.Action, "click Pay")))
	assert.Contains(t, s.logged(), "a person wrote in its file")
}

func TestAHealKeepsALicenceAndAComment(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	s.edit(cache.Action, "click Pay", "// prettyplay", "/* © Acme */\n// prettyplay", "\n}", "\n  // Not Pay later.\n}")
	s.page("/", payLink)
	require.NoError(t, s.play("click Pay"))
	assert.Regexp(t, `(?s)^/\* © Acme \*/\n// prettyplay .*\n\n// Not Pay later.\nasync .*'link'`, s.read(s.path(cache.Action, "click Pay")))
}

func TestAModelsCommentIsNoEdit(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("pay up", s.scripted("// There is one button.\n"+clickPay)))
	require.Contains(t, s.entry(cache.Action, "pay up").Code, "one button")
	require.NoError(t, s.play("", prettyplay.WithCleanup(true)))
	assert.NoFileExists(t, s.path(cache.Action, "pay up"))
}

func TestAFileThatCannotBeReadFailsItsStep(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	mine := s.edit(cache.Action, "click Pay", "\n}", "\n  // caf\xe9\n}")
	err := s.play("click Pay")
	require.ErrorIs(t, err, prettyplay.ErrIncurable)
	require.ErrorContains(t, err, "is not UTF-8")
	require.ErrorIs(t, s.play("click Pay", strict), prettyplay.ErrCacheMiss)
	assert.Equal(t, mine, s.read(s.path(cache.Action, "click Pay")))
}
