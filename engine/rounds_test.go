package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

const (
	menus = `<button onclick="m.innerHTML = '<button onclick=ask()>Rename</button>'">File</button><div id=m></div>
		<script>const ask = () => m.innerHTML = '<label>Title <input onchange="o.textContent = value"></label>'</script><p id=o></p>`
	rename      = `rename it to "Tea" and note {% var name %}`
	more        = "\n  // more"
	clickFile   = `await page.getByRole('button', { name: 'File' }).click();`
	clickRename = `await page.getByRole('button', { name: 'Rename' }).click();`
	fillTitle   = "await page.getByLabel('Title').fill('Tea');\n  await page.keyboard.press('Tab');\n  return { name: await page.locator('#o').innerText() };"
)

func (s *site) prompt(n int) string { return s.model.Requests(llm.Generate)[n].Prompt }

func TestAStepInRounds(t *testing.T) {
	s := newSite(t, menus)
	const lines = rename + "\n? the page shows {{ name }}"
	model := s.scripted(clickFile+more, `await page.getByText('Move').click();`+more, clickRename+more, fillTitle)
	require.NoError(t, s.play(lines, model, prettyplay.WithSetting("generation_attempts", 2), prettyplay.WithSetting("builtin_first", true)))
	assert.NotContains(t, s.prompt(0), `button "Rename"`)
	assert.Contains(t, s.prompt(2), `button "Rename"`)
	assert.Contains(t, s.prompt(3), clickFile+"\n  "+clickRename)
	assert.Len(t, s.model.Requests(llm.Review), 1, "the step is reviewed as a whole")

	entry := s.entry(cache.Action, rename)
	assert.NotContains(t, entry.Code, "// more")
	assert.Contains(t, entry.Code, "ui.type(")
	assert.Len(t, entry.Notes(1).Targets, 3)
	assert.False(t, entry.Unconfirmed, "the part that failed did not touch the page")
	require.NoError(t, s.play(lines, strict))
}

func TestRoundsAreCapped(t *testing.T) {
	s := newSite(t, menus)
	s.model.Always(llm.Generate, fn("step", clickFile+more))
	err := s.play("keep at it", s.scripted(), prettyplay.WithSetting("generation_rounds", 3), prettyplay.WithSetting("generation_attempts", 1))
	require.ErrorContains(t, err, "generation_rounds")
	assert.Len(t, s.model.Requests(llm.Generate), 3)
	assert.NotContains(t, s.prompt(2), "// more")
	assert.NoFileExists(t, s.path(cache.Action, "keep at it"))
}

func TestThePartsPassTheGateAsAWhole(t *testing.T) {
	s := newSite(t, menus)
	err := s.play(rename, s.scripted(clickFile+more, `return { name: 'Tea' };`), prettyplay.WithSetting("generation_attempts", 1))
	require.ErrorContains(t, err, "refused by the gate")
}

func TestAnAssertionHasOneRound(t *testing.T) {
	s := newSite(t, menus)
	require.NoError(t, s.play(`? there is "File"`, s.scripted(`await expect(page.getByRole('button')).toHaveText('File');`+more)))
	assert.Len(t, s.model.Requests(llm.Generate), 1)
}

func TestAGuardForAPopupThatComesSometimes(t *testing.T) {
	const banner = `<div role=dialog style="position:fixed;inset:0"><button onclick="parentNode.remove()">Accept</button></div>`
	const guard = "const accept = page.getByRole('button', { name: 'Accept' });\n  if (await accept.isVisible()) await accept.click();\n  "
	s := newSite(t, payButton+banner)
	require.NoError(t, s.play("pay up", s.scripted(guard+clickPay)))
	s.page("/", payButton)
	require.NoError(t, s.play("pay up", strict))
	s.page("/", banner)
	require.Error(t, s.play("pay up", strict))
}
