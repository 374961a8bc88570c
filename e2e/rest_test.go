package e2e

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func TestAStepFailsAtOnceOnAPageAtRest(t *testing.T) {
	t.Parallel()
	const timeout = 50 * time.Second
	for name, c := range map[string]struct {
		typ        cache.Type
		code, want string
	}{
		"a missing button": {cache.Action, `await page.getByRole('button', { name: 'Pay' }).click();`, "no element matches (waited until the page was at rest)"},
		"a false check":    {cache.Assertion, `await expect(page).toShow('Paid');`, "does not show those words (waited until the page was at rest)"},
		"no such request":  {cache.Assertion, `await expect(page).toHaveSent({ method: 'POST' });`, "received: []"},
		"an address":       {cache.Assertion, `await expect(page).toHaveURL((url) => url.pathname === '/paid');`, "/paid"},
		"a word":           {cache.Action, `await ui.type(page.getByLabel('Name'), 'Ada');`, "'Ada'"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, `<label>Name <input oninput="value = ''"></label>`)
			r.seed(c.typ, name, c.code)
			file, err := os.ReadFile(r.path(c.typ, name))
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(r.path(c.typ, name), bytes.Replace(file, []byte("params"), []byte("ui"), 1), 0o644))
			s := r.open(prettyplay.WithStrict(true), prettyplay.WithSetting("action_timeout", timeout.Seconds()), prettyplay.WithSetting("expect_timeout", timeout.Seconds()))
			do, began := s.Step, time.Now()
			if c.typ == cache.Assertion {
				do = s.Expect
			}
			require.ErrorContains(t, do(t.Context(), name), c.want)
			require.Less(t, time.Since(began), timeout/2)
		})
	}
}

// The server needs a moment, and the page shows its result only when it is loaded again.
func TestCodeThatTriesAgainKeepsItsTime(t *testing.T) {
	t.Parallel()
	const look = `await page.reload(); await page.getByText('Done').waitFor({ timeout: 3000 });`
	for name, c := range map[string]struct {
		code    string
		options []prettyplay.StepOption
	}{
		"Tries": {look, []prettyplay.StepOption{prettyplay.Tries(2)}},
		"try":   {`try { ` + look + ` } catch { ` + look + ` }`, nil},
		"catch": {`await page.getByText('Done').waitFor({ timeout: 3000 }).catch(() => {}); ` + look, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, `<p>Working</p>`)
			r.seed(cache.Action, name, c.code)
			s := r.open(prettyplay.WithStrict(true), prettyplay.WithSetting("expect_timeout", 20))
			defer time.AfterFunc(2*time.Second, func() { r.serve("/", `<p>Done</p>`) }).Stop()
			require.NoError(t, s.Step(t.Context(), name, c.options...))
		})
	}
}

func TestAWaitGoesOnWhileItsCodeHasMoreToDo(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<button onclick="out.textContent = 'Paid'">Pay</button><p id=out></p>`)
	r.seed(cache.Action, "pay", `const paid = page.getByText('Paid').waitFor(); await page.getByText('Pay').click(); await paid;`)
	s := r.open(prettyplay.WithStrict(true), prettyplay.WithSetting("browser.speed", 70), prettyplay.WithSetting("action_timeout", 20))
	require.NoError(t, s.Step(t.Context(), "pay"))
}

func TestTheResolverDeclinesAtOnceOnAPageAtRest(t *testing.T) {
	t.Parallel()
	const timeout = 50 * time.Second
	r := newRig(t, `<button onclick="setTimeout(() => this.after(Object.assign(document.createElement('button'), { textContent: 'Pay' })), 7000)">Order</button>`)
	s, err := prettyplay.Open(key, prettyplay.WithAppURL(r.app.URL), prettyplay.WithCacheRoot(t.TempDir()), prettyplay.WithSetting("action_timeout", timeout.Seconds()))
	require.NoError(t, err)
	defer s.Close()
	require.NoError(t, s.Step(t.Context(), "open /"))
	began := time.Now()
	require.ErrorContains(t, s.Step(t.Context(), "click Pay"), `nothing on the page is called "Pay"`)
	require.Less(t, time.Since(began), timeout/2)
	require.NoError(t, s.Step(t.Context(), "click Order"))
	require.NoError(t, s.Step(t.Context(), "click Pay"), "a timer could still bring it")
}
