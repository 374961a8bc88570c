package engine_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func TestAReplayKeepsToItsElement(t *testing.T) {
	const (
		password = `<label>Choose a password <input type=password name=chosen></label>`
		typeIt   = `await page.locator('input').fill('kettle-77');`
		clickIt  = `await page.locator('button').click();`
		banner   = "if (await page.locator('a').isVisible()) await page.locator('a').click();\n  "
		intoIt   = `type "kettle-77" into Password`
	)
	for _, c := range []struct {
		reason, sentence, code, was, now string
		stops                            bool
	}{
		{"another field", intoIt, typeIt, password, `<label>Card PIN <input type=password name=pin></label>`, true},
		{"another field, with no names in the form", intoIt, typeIt, `<input aria-label=Password>`, `<input aria-label="Card PIN">`, true},
		{"a second field of the kind", intoIt, typeIt, password, `<label>Repeat the password <input type=password name=again></label>`, true},
		{"another field, for a sentence in other words", `enter "kettle-77"`, typeIt, password, `<label>Card PIN <input name=pin></label>`, true},
		{"a field's twin", `type "kettle-77" into the first Code`, `await page.getByLabel('Code').first().fill('kettle-77');`,
			`<fieldset><input aria-label=Code name=gift></fieldset><fieldset><input aria-label=Code name=door></fieldset>`, `<input aria-label=Code name=door>`, true},
		{"two fields that have changed places", `type "a" into From and "b" into Until`, "await page.locator('input').first().fill('a');\n  await page.locator('input').last().fill('b');",
			`<input aria-label=From><input aria-label=Until>`, `<input aria-label=Until><input aria-label=From>`, true},
		{"another button", "click Save", clickIt, `<button>Save</button>`, `<button>Delete</button>`, true},
		{"the opposite under the same id", "click Follow", clickIt, `<button id=follow>Follow</button>`, `<button id=follow>Unfollow</button>`, true},
		{"a greater form", "click Delete", clickIt, `<button>Delete</button>`, `<button>Delete all</button>`, true},
		{"another button after a banner", "click Save", banner + clickIt, `<button>Save</button>`, `<button>Publish</button>`, true},
		{"another box", "tick Terms", `await page.locator('input').check();`, `<label><input type=checkbox>Terms</label>`, `<label><input type=checkbox>Newsletter</label>`, true},
		{"another list", `select "Large" from Size`, `await page.locator('select').selectOption('Large');`,
			`<select aria-label=Size><option>Small<option>Large</select>`, `<select aria-label=Tip><option>Small<option>Large</select>`, true},
		{"another field in a frame", intoIt, `await page.frameLocator('iframe').locator('input').fill('kettle-77');`,
			`<iframe srcdoc="<input aria-label=Password>"></iframe>`, `<iframe srcdoc="<input aria-label=PIN>"></iframe>`, true},

		{"moved, wrapped and restyled", intoIt, typeIt, password, `<aside><p class=x><label>CHOOSE A PASSWORD <b><input type=password name=chosen></b></label></aside>`, false},
		{"a new label for the same field", intoIt, typeIt, password, `<label>Passphrase <input type=password name=chosen></label>`, false},
		{"a new name in the form", intoIt, typeIt, password, `<label>Choose a password <input type=password name=secret></label>`, false},
		{"more words, a new id and a new place", "click Save", clickIt, `<button id=save>Save</button>`, `<footer><button id=store>Save changes</button></footer>`, false},
		{"new words under the same id", "click Sign in", clickIt, `<button id=enter>Sign in</button>`, `<button id=enter>Continue</button>`, false},
		{"another count", "click Cart", clickIt, `<button>Cart (1)</button>`, `<button>Cart (12)</button>`, false},
		{"a name that is data", "open the account menu", clickIt, `<button>Ada Lovelace</button>`, `<button>Bob Stone</button>`, false},
		{"a banner that has come", "click Save", banner + clickIt, `<button>Save</button>`, `<a href=#>Accept</a><button>Save</button>`, false},
		{"a name that comes late", "click Save", clickIt, `<button>Save</button>`,
			`<button id=b>Wait</button><script>let n = 0; setInterval(() => { if (++n > 3) b.textContent = 'Save' }, 100)</script>`, false},
	} {
		t.Run(c.reason, func(t *testing.T) {
			const tell = `<script>for (const type of ['click', 'input']) addEventListener(type, () => fetch('/input'), true)</script>`
			s := newSite(t, c.was+tell)
			var inputs atomic.Int32
			s.handle("/input", func(http.ResponseWriter, *http.Request) { inputs.Add(1) })
			patient := prettyplay.WithSetting("action_timeout", 3)
			require.NoError(t, s.play(c.sentence, s.scripted(c.code), prettyplay.WithSetting("builtin_first", false), patient))
			require.Contains(t, s.read(s.path(cache.Action, c.sentence)), strings.Split(c.code, ".")[1])

			s.page("/", c.now+tell)
			inputs.Store(0)
			if !c.stops {
				require.NoError(t, s.play(c.sentence, strict, patient))
				return
			}
			require.ErrorContains(t, s.play(c.sentence, strict), "not the element that the step was written for")
			require.Zero(t, inputs.Load())
		})
	}
}

func TestEditedCodeIsNotHeldToOldFingerprints(t *testing.T) {
	s := newSite(t, `<button>Save</button><button>Publish</button>`)
	require.NoError(t, s.play("click Save"))
	s.edit(cache.Action, "click Save", "name: 'Save'", "name: 'Publish'")
	require.NoError(t, s.play("click Save", strict))
}
