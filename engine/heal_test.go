package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

func TestAHealIsHeldToTheTargetsInTheFile(t *testing.T) {
	const sentence = `put "a@example.com" in`
	fill := func(label string) string {
		return `await page.getByLabel('` + label + `', { exact: true }).fill('a@example.com');`
	}
	s := newSite(t, `<form><label>Email <input name=email></label></form>`)
	require.NoError(t, s.play(sentence, s.scripted(fill("Email"))))
	require.Len(t, s.entry(cache.Action, sentence).Notes(1).Targets, 1)

	s.page("/", `<form><label>Backup email <input name=backup></label></form>`)
	require.ErrorContains(t, s.play(sentence, s.scripted(fill("Backup email"), fill("Backup email"))), "field=email")

	s.page("/", `<form><label>Your address <input name=email></label></form>`)
	require.NoError(t, s.play(sentence, s.scripted(fill("Your address"))))
	assert.Contains(t, s.entry(cache.Action, sentence).Notes(1).Targets[0], "Your address")
}

func TestTheHealOfAHalfRunNeedsNoCondition(t *testing.T) {
	const sentence = `sign up as "Ada"`
	wizard := func(label string) string {
		return `<p><input aria-label=Name><button onclick="parentNode.hidden = true; last.hidden = false">Next</button>
			<p id=last hidden><input name=town aria-label=` + label + `>`
	}
	code := func(label string) string {
		return "await page.getByLabel('Name').fill('Ada');\n  await page.getByText('Next').click();\n  await page.getByLabel('" + label + "').fill('Rome');"
	}
	s := newSite(t, wizard("Town"))
	require.NoError(t, s.play(sentence, s.scripted(code("Town"))))

	s.page("/", wizard("City"))
	require.NoError(t, s.play(sentence, s.scripted(code("City"))))
	entry := s.entry(cache.Action, sentence)
	assert.NotContains(t, entry.Code, "if (")
	assert.Contains(t, entry.Code, "toHaveValue('Ada')", "the input that was not sent again keeps the check of its effect")
	assert.Contains(t, entry.Code, "toHaveValue('Rome')")
	assert.Len(t, entry.Notes(1).Targets, 3)
	assert.True(t, entry.Unconfirmed)
	require.NoError(t, s.play(sentence, strict))
}
