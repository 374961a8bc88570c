package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

// The page runs a script when Save is clicked. n is its notice, and soon waits a moment.
func noticePage(notice, script string) string {
	return `<style>#n { transition: opacity .1s, translate .1s } .faint { opacity: 0 } .out { position: fixed; top: 0; translate: 0 -200px } .in { opacity: 1; translate: 0 0 }
.reader { position: absolute; clip: rect(0, 0, 0, 0) } @keyframes in { from { opacity: 0 } }</style>
<section><h2>Notes</h2><button>Save</button><div id=box>` + notice + `</div></section><section><h2>Help</h2>Ask us</section>
<script>const soon = () => new Promise((done) => setTimeout(done, 600)); document.querySelector('button').onclick = async () => {` + script + `}</script>`
}

func TestAnAbsenceHoldsThroughoutForWhatAPersonSaw(t *testing.T) {
	const (
		sentence = `the page does not show "Error"`
		onPage   = `await expect(page).not.toShow('Error');`
		removed  = `box.innerHTML = '<p>Error</p>'; await soon(); box.innerHTML = '';`
	)
	for _, c := range []struct {
		reason, notice, script, code string
		came                         bool
	}{
		{"removed", "", removed, onPage, true},
		{"removed, for not.toBeShown", "", removed, `await expect(page).toBeShown(); await expect(page.getByText('Error')).not.toBeShown();`, true},
		{"removed from a section", "", removed, `await expect(ui.section('Notes')).not.toShow('Error');`, true},
		{"faded out", "", `box.innerHTML = '<p id=n>Error</p>'; await soon(); n.className = 'faint';`, onPage, true},
		{"faded in and out", `<p id=n class=faint>Error</p>`, `n.className = 'in'; await soon(); n.className = 'faint done';`, onPage, true},
		{"slid in and out", `<p id=n class=out></p>`, `n.textContent = 'Error'; n.classList.add('in'); await soon(); n.classList.remove('in');`, onPage, true},
		{"shown and hidden", `<p id=n hidden>Error</p>`, `n.hidden = false; await soon(); n.hidden = true;`, onPage, true},

		{"removed from another section", "", removed, `await expect(ui.section('Help')).not.toShow('Error');`, false},
		{"never shown", "", `box.innerHTML = '<p class=faint>Error</p>'; await soon(); box.innerHTML = '';`, onPage, false},
		{"for screen readers, in what fades in", "", `box.innerHTML = '<p style="animation: in .2s"><b class=reader>Error</b> Fine</p>'; await soon();`, onPage, false},
		{"faded out by the action", `<p id=n>Error</p>`, `n.className = 'faint'; await soon();`, onPage, false},
	} {
		t.Run(c.reason, func(t *testing.T) {
			s := newSite(t, noticePage(c.notice, c.script))
			s.generated(cache.Assertion, sentence, "// step.timing: \"throughout\"\n", "async function step({ page, expect, ui }) {\n  "+c.code+"\n}\n")
			err := s.play("click Save\n? " + sentence)
			if c.came {
				require.ErrorContains(t, err, "though it no longer does")
			} else {
				require.NoError(t, err)
			}
		})
	}
}

func TestWordsThatWereThereBeforeAreNoAnswer(t *testing.T) {
	const steps = "click Save\n? the page shows \"Saved\""
	s := newSite(t, noticePage(`<p>Saved searches</p>`, `box.insertAdjacentHTML('beforeend', '<p>Saved</p>')`))
	s.generated(cache.Assertion, `the page shows "Saved"`, "", "async function step({ page, expect }) {\n  await expect(page).toShow('Saved');\n}\n")
	require.NoError(t, s.play(steps))
	s.page("/", noticePage(`<p>Saved searches</p>`, `box.insertAdjacentHTML('beforeend', '<p style="opacity: 0">Saved</p>')`))
	require.ErrorContains(t, s.play(steps, strict), "before the action too")
}
