package effect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/script"
)

// acts are pages on which the code does what it should only with a person's act. Each ends with "done" in #out.
var acts = map[string]struct{ html, code, want string }{
	"a field is left at the end": {
		`<input id=f onchange="out.append('done')"><p id=out></p>`,
		`await page.locator('#f').fill('Ada');`,
		`await ui.type(page.locator('#f'), 'Ada', { leave: true });`,
	},
	"a framework answers late when a field is left": {
		`<div id=app><input id=f><p id=out></p></div><script>app.addEventListener('focusout', () => setTimeout(() => out.textContent = 'done', 300))</script>`,
		`await page.locator('#f').fill('Ada');`,
		`await ui.type(page.locator('#f'), 'Ada', { leave: true });`,
	},
	"a field is left for a button": {
		`<input id=f onchange="b.disabled = false"><button id=b disabled onclick="out.append('done')">Go</button><p id=out></p>`,
		"await page.locator('#f').fill('Ada');\n  await page.locator('#b').click();",
		`await ui.type(page.locator('#f'), 'Ada');
  await ui.leave();
  await page.locator('#b').click();`,
	},
	"the pointer leaves a cover": {
		`<button id=a onclick="t.hidden = false">A</button><button id=b onclick="out.append('done')">B</button><p id=out></p>
		<div id=t hidden onmouseleave="hidden = true" style="position:fixed;left:0;top:0;width:200px;height:50px"></div>`,
		"await page.locator('#a').click();\n  await page.locator('#t').hover();\n  await page.locator('#b').click();",
		`await page.locator('#a').click();
  await page.locator('#t').hover();
  await page.mouse.move(640, 360);
  await page.locator('#b').click();`,
	},
	"a field's popup is closed": {
		`<input id=f onfocus="t.hidden = false" onblur="t.hidden = true"><div id=t hidden style="position:absolute;width:200px;height:99px"></div>
		<p><button id=b onclick="out.append('done')">Go</button><p id=out></p>`,
		"await page.locator('#f').click();\n  await page.locator('#b').click();",
		`await page.locator('#f').click();
  await ui.uncover(page.locator('#b'));
  await page.locator('#b').click();`,
	},
	"a box follows late": {
		`<div id=f role=checkbox aria-checked=false onclick="setTimeout(() => { this.ariaChecked = 'true'; out.append('done') }, 600)">Paid</div><p id=out></p>`,
		`await page.locator('#f').check();`,
		`await ui.tick(page.locator('#f'));`,
	},
}

const isDone = `await expect(page.locator('#out')).toHaveText('done');`

func TestActs(t *testing.T) {
	for name, c := range acts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			written, err := generate(t, c.html, step(c.code), nil)
			require.NoError(t, err)
			assert.Equal(t, step(c.want), written)
			assert.True(t, SameInputs(step(c.code), written))
			require.NoError(t, replay(t, c.html, step(c.want+"\n"+isDone), nil, long).Err)
		})
	}
}

func TestAFieldThatNobodyListensToCostsNoAct(t *testing.T) {
	t.Parallel()
	written, err := generate(t, `<input>`, step(`await page.locator('input').fill('Ada');`), nil)
	require.NoError(t, err)
	assert.NotContains(t, written, "leave")
}

func TestAnActIsNoPartOfThePlainRun(t *testing.T) {
	t.Parallel()
	c := acts["a field is left for a button"]
	_, env := open(t, `<input id=f>`, nil, long)
	env.Settings.ActionTimeout = 5 * short
	undone, lost := Undo(t.Context(), step(c.want), run(t, step(c.want), env), env)
	require.Len(t, undone.Trace, 2)
	assert.NoError(t, undone.Trace[0].Err)
	assert.ErrorContains(t, undone.Trace[1].Err, "no element matches")
	assert.Nil(t, lost)
}

func TestAStatementThatDoesNotRunKeepsItsWordAndItsAct(t *testing.T) {
	for name, c := range acts {
		written, err := (&Watcher{Replaces: step(c.want)}).Write(t.Context(), step(c.code), script.Result{})
		require.NoError(t, err, name)
		assert.Equal(t, step(c.want), written, name)
	}
	_, err := (&Watcher{Replaces: v1}).Write(t.Context(), Plain(v1), script.Result{})
	assert.ErrorIs(t, err, errOldWay)
}
