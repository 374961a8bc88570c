package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

// slow is long enough for a busy machine to look at the page meanwhile.
const slow = 2500 * time.Millisecond

var patient = prettyplay.WithSetting("expect_timeout", 10)

func (s *site) answer(path string, after time.Duration, status int) {
	s.handle(path, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(after):
		case <-r.Context().Done():
		}
		w.WriteHeader(status)
	})
}

// sending returns a site whose Send button runs script, which may await send(path) and say(text).
func sending(t *testing.T, script string) *site {
	s := newSite(t, `<h1>Files</h1><p id=o>Ready</p><button id=b>Send</button><script>
		const say = text => o.textContent = text, send = path => fetch(path, { method: 'POST' }).then(r => r.ok);
		b.onclick = async () => {`+script+`}</script>`)
	s.answer("/a", slow, 200)
	s.answer("/b", slow, 200)
	return s
}

func shows(text string) string { return fmt.Sprintf("the page shows %q", text) }

func (s *site) timing(text string) cache.Timing {
	return s.entry(cache.Assertion, text).Notes(1).Timing
}

// unnoted writes the files of a click and of checks for texts, with no notes.
func (s *site) unnoted(texts ...string) (lines string) {
	s.write(cache.Action, "click Send", "", fn("step", `await page.locator('#b').click();`))
	for _, text := range texts {
		s.write(cache.Assertion, shows(text), "", fn("step", `await expect(page.locator('#o')).toHaveText('`+text+`');`))
		lines += "\n? " + shows(text)
	}
	return "click Send" + lines
}

const twoStates = `say('One of two'); await send('/a'); say('Two of two'); await send('/b'); say('Done')`

func TestTwoPassingStatesInARow(t *testing.T) {
	s := sending(t, twoStates)
	lines := "click Send\n? " + shows("One of two") + "\n? " + shows("Two of two") + "\n? " + shows("Done")
	require.NoError(t, s.play(lines, patient))
	assert.Equal(t, []cache.Timing{cache.Meanwhile, cache.Meanwhile, cache.Settled}, []cache.Timing{s.timing(shows("One of two")), s.timing(shows("Two of two")), s.timing(shows("Done"))})
	require.NoError(t, s.play(lines, patient, strict))
}

func TestFilesWithNoNoteKeepTheirPassingStates(t *testing.T) {
	s := sending(t, twoStates)
	require.NoError(t, s.play(s.unnoted("One of two", "One of two", "Two of two", "Done"), patient, strict))
}

func TestTwoChecksOfOneBusyPage(t *testing.T) {
	s := sending(t, `say('Uploading'); b.disabled = true; await send('/a'); b.disabled = false; say('Done')`)
	require.NoError(t, s.play("click Send\n? "+shows("Uploading")+"\n? the Send button is disabled", patient))
}

const optimistic = `say('Milk'); if (!await send('/a')) say('Nothing')`

func TestAResultThatIsShownEarlyIsJudgedSettled(t *testing.T) {
	s := sending(t, optimistic)
	lines := "click Send\n? " + shows("Milk")
	s.answer("/a", time.Second, 409)
	require.ErrorContains(t, s.play(lines, patient), "POST /a")
	assert.NoFileExists(t, s.path(cache.Assertion, shows("Milk")))

	s.answer("/a", time.Second, 200)
	require.NoError(t, s.play(lines, patient))
	assert.Equal(t, cache.Settled, s.timing(shows("Milk")))
	s.answer("/a", 300*time.Millisecond, 409)
	require.ErrorIs(t, s.play(lines), prettyplay.ErrProductDefect)
}

func TestAStateThatComesBackIsSettled(t *testing.T) {
	s := sending(t, `say('Milk'); await send('/a'); say(''); await send('/b'); say('Milk')`)
	require.NoError(t, s.play("click Send\n? "+shows("Milk"), patient))
	assert.Equal(t, cache.Settled, s.timing(shows("Milk")))
}

func TestARollbackIsRedWithNoNote(t *testing.T) {
	s := sending(t, optimistic)
	s.answer("/a", slow, 409)
	require.ErrorIs(t, s.play(s.unnoted("Milk"), patient, strict), prettyplay.ErrProductDefect)
}

func TestWhatWasThereBeforeTheInputIsNoPassingState(t *testing.T) {
	s := sending(t, `await send('/a'); say('Done')`)
	require.ErrorContains(t, s.play("click Send\n? "+shows("Ready"), patient), "left over")
	s.answer("/a", 0, 200)
	require.Error(t, s.play(s.unnoted("Ready"), strict))
}

func TestALaterUseMayHaveATimingOfItsOwn(t *testing.T) {
	s := sending(t, `say('Packing'); if (b.again) { await send('/a'); say('Tea') } b.again = true`)
	lines := strings.Repeat("click Send\n? "+shows("Packing")+"\n", 2)
	require.NoError(t, s.play(lines, patient))
	entry := s.entry(cache.Assertion, shows("Packing"))
	assert.Equal(t, []cache.Timing{cache.Settled, cache.Meanwhile}, []cache.Timing{entry.Notes(1).Timing, entry.Notes(2).Timing})
	require.NoError(t, s.play(lines, patient, strict))
}

func TestAnAbsenceIsAlwaysJudgedSettled(t *testing.T) {
	s := sending(t, `await send('/a'); say('Error')`)
	s.answer("/a", 700*time.Millisecond, 200)
	for _, note := range []string{"", "// step.timing: \"meanwhile\"\n"} {
		s.write(cache.Assertion, "all is well", note, fn("step", `await expect(page.getByText('Error')).toBeHidden();`))
		require.ErrorIs(t, s.play(s.unnoted()+"\n? all is well", strict, prettyplay.WithSetting("expect_timeout", 2)), prettyplay.ErrProductDefect)
	}
}

func TestAModelSeesAPassingState(t *testing.T) {
	s := sending(t, `say('Packing'); await send('/a'); say('Done')`)
	model := s.scripted(`await page.locator('#b').click();`, `await expect(page.locator('#o')).toHaveText('Packing');`)
	require.NoError(t, s.play("ship it\n? "+shows("Packing"), model, patient))
	assert.Equal(t, cache.Meanwhile, s.timing(shows("Packing")))
}

func TestAHealKeepsItsTiming(t *testing.T) {
	s := sending(t, `say('Packing'); await send('/a'); say('Done')`)
	s.answer("/a", 0, 200)
	s.generated(cache.Assertion, shows("Done"), "// step.timing: \"meanwhile\"\n", fn("step", `await expect(page.locator('#gone')).toHaveText('Done');`))
	require.NoError(t, s.play(s.unnoted()+"\n? "+shows("Done"), s.scripted(`await expect(page.locator('#o')).toHaveText('Done');`)))
	assert.Equal(t, cache.Meanwhile, s.timing(shows("Done")))
}

func TestADefectIsNamedOnlyWhenKnown(t *testing.T) {
	s := newSite(t, `<div><label>Fruit <input></label><b>Pear</b></div><label>Name <input value=Ada></label>`)
	s.write(cache.Action, "open /", "", fn("step", `await page.goto('/');`))
	scenario := s.open()
	require.NoError(t, run(t, scenario, "open /"))
	for sentence, kind := range map[string]error{
		`Name has the value "Pear"`: prettyplay.ErrProductDefect, `the page shows Thanks`: prettyplay.ErrProductDefect,
		`Fruit has the value "Pear"`: prettyplay.ErrIncurable,
	} {
		assert.ErrorIs(t, scenario.Expect(t.Context(), sentence), kind, sentence)
	}
}
