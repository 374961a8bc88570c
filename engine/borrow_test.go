package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

func TestARenamedTestCostsNoModelCall(t *testing.T) {
	const lines = "pay up\npay up\n? it is \"Paid\""
	s := newSite(t, `<a href=/two>Pay</a>`)
	s.page("/two", `<button onclick="textContent = 'Paid'">Pay</button>`)
	model := s.scripted(`await page.getByRole('link', { name: 'Pay' }).click();`, clickPay, `await expect(page.getByRole('button')).toHaveText('Paid');`)
	require.NoError(t, s.play(lines, model))
	asked, first := len(s.model.Requests()), s.entry(cache.Action, "pay up")

	s.key = "Test/renamed"
	require.ErrorIs(t, s.play(lines, strict), prettyplay.ErrCacheMiss)
	require.NoError(t, s.play(lines, model))
	assert.Len(t, s.model.Requests(), asked)
	assert.Equal(t, first.Code, s.entry(cache.Action, "pay up").Code)
	assert.Contains(t, s.logged(), "from=borrowed")
	require.NoError(t, s.play(lines, strict))
}

func TestBorrowedCodeStaysAPersons(t *testing.T) {
	s := newSite(t, `<label>Name <input></label>`)
	const sentence = `type "Ada" into Name`
	require.NoError(t, s.play(sentence))
	s.edit(cache.Action, sentence, "\n}", "\n  await page.keyboard.press('Tab');\n}")
	mine := s.entry(cache.Action, sentence).Code

	s.key = "Renamed"
	require.NoError(t, s.play(sentence))
	assert.Equal(t, mine, s.entry(cache.Action, sentence).Code)
	s.page("/", `<p>gone`)
	require.ErrorContains(t, s.play(sentence), "edited by hand")
}

func TestCodeForAnotherElementIsNotBorrowed(t *testing.T) {
	s := newSite(t, `<label>Email <input name=email></label>`)
	const sentence = `give "a@example.com"`
	require.NoError(t, s.play(sentence, s.scripted(`await page.locator('input').fill('a@example.com');`)))
	s.key = "Other"
	s.page("/", `<label>Coupon <input name=coupon></label><label>Email <textarea></textarea></label>`)
	require.NoError(t, s.play(sentence, s.scripted(`await page.getByLabel('Email').fill('a@example.com');`)))
	assert.Len(t, s.model.Requests(llm.Generate), 2)
	assert.False(t, s.entry(cache.Action, sentence).Unconfirmed, "nothing was typed into the wrong field")
}

func TestTheResolversCodeIsBorrowedOnlyWhereItWouldWriteIt(t *testing.T) {
	s := newSite(t, payButton)
	require.NoError(t, s.play("click Pay"))
	s.key = "Same"
	require.NoError(t, s.play("click Pay"))
	assert.Contains(t, s.logged(), "from=borrowed")
	s.key = "Ambiguous"
	s.page("/", payButton+payButton)
	require.ErrorIs(t, s.play("click Pay"), prettyplay.ErrIncurable)
}
