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
