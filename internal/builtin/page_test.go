package builtin_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/renderer"
)

// recorder notes what reaches each element that has a data-is attribute, in
// frames too: "a" for a click or a tick, "a=text" for a value.
const recorder = `<!doctype html><meta charset=utf-8><script>
top.log ??= [];
for (const type of ['click', 'dblclick', 'contextmenu', 'input', 'drop']) addEventListener(type, (event) => {
  const e = event.composedPath().find((e) => e.dataset?.is);
  const typed = e?.matches('input:not([type=checkbox], [type=radio], [type=submit]), textarea, select, [contenteditable]');
  if (!e || typed !== (type === 'input')) return;
  const value = e.files ? [...e.files].map((f) => f.name) : e.multiple ? [...e.selectedOptions].map((o) => o.value) : e.value ?? e.innerText;
  const entry = typed ? e.dataset.is + '=' + value : type === 'click' ? e.dataset.is : e.dataset.is + ':' + type;
  if (top.log.at(-1) !== entry) top.log.push(entry);
}, true);
</script>`

// stage is a browser tab and a server whose page a test can swap.
type stage struct {
	session  *browser.Session
	settings config.Settings
	blank    op.Driver
	html     atomic.Value
	params   map[string]string
	step     renderer.Prepared // the last one resolved
	round    int
	// old is what to heal, and last the latest resolution.
	old, last builtin.Resolution
	earlier   []builtin.Resolution
}

var (
	vars    = map[string]string{"who": "Bob", "tricky": `x" into Name and 'y' \ ${z}`, "verb": "Save in the Billing form"}
	secrets = map[string]string{"pin": "s3cret-pin"}
)

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{settings: config.Defaults(), params: map[string]string{"who": "Bob", "sum": "$5.00", "n": "2"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/frame" {
			fmt.Fprint(w, recorder, r.FormValue("html"))
			return
		}
		fmt.Fprint(w, recorder, s.html.Load())
	}))
	t.Cleanup(server.Close)
	s.settings.AppURL, s.settings.UploadRoot = server.URL, t.TempDir()
	for _, name := range []string{"a.txt", "b.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(s.settings.UploadRoot, name), []byte("hello"), 0o600))
	}
	var err error
	s.session, err = browser.Open(t.Context(), browser.Options{Settings: s.settings, Secrets: &secret.Set{}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.session.Close()) })
	return s
}

func (s *stage) show(t *testing.T, html string) {
	t.Helper()
	s.html.Store(html)
	_, err := op.Do(t.Context(), s.session.Driver(), op.Op{Method: "goto", Class: op.Navigation, Args: []any{s.settings.AppURL + "/shop/15?tab=a"}, Timeout: time.Minute})
	require.NoError(t, err)
}

// resolve waits up to limit for the page; the pages that need none get one look.
func (s *stage) resolve(t *testing.T, sentence string, assertion bool, limit time.Duration) (string, error) {
	t.Helper()
	var err error
	s.step, err = renderer.Render(sentence, renderer.Input{Assertion: assertion, Vars: vars, Params: s.params, HasSecret: func(string) bool { return true }})
	require.NoError(t, err)
	settings := s.settings
	settings.ActionTimeout = limit
	s.last, err = builtin.Resolve(t.Context(), watched{s.session, t}, s.step, assertion, s.old, settings, s.round, s.earlier...)
	return s.last.Code, err
}

// run runs the code of the last step. What passes must pass the gate as well.
func (s *stage) run(t *testing.T, code string, assertion bool) script.Result {
	t.Helper()
	program, err := script.Compile(code)
	require.NoError(t, err, code)
	assert.NotRegexp(t, `\\[SDW].*/m?i`, code, "such a pattern is slow to compile")
	assert.NotRegexp(t, `xpath=|'\.\.[/']|\(\?<[!=]|\nfunction `, code, "saved code has no XPath, look-behind or helper")
	env := script.Env{Driver: s.session.Driver(), Settings: s.settings, Use: 1, Assertion: assertion, NoWait: assertion,
		Params: s.params, Secrets: secrets, Hide: &secret.Set{}}
	watched := env
	if strings.Contains(code, ".selectOption(") { // on a dropdown of divs, only a watcher can carry that out
		watched.Driver = effect.Watch(s.session, env)
	}
	result := program.Run(t.Context(), watched)
	if result.Err == nil && s.round == 0 && !strings.Contains(code, "// more") { // the gate judges a whole step
		g := gate.New(s, s.step, env)
		assert.NoError(t, errors.Join(g.Admit(code), g.Judge(t.Context(), code, result)), code)
	}
	return result
}

func (s *stage) Driver() op.Driver { return s.session.Driver() }

// Blank hands the gate one blank tab for all its probes.
func (s *stage) Blank(ctx context.Context) (op.Driver, func(), error) {
	var err error
	if s.blank == nil {
		s.blank, _, err = s.session.Blank(ctx) // it closes with the session
	}
	return s.blank, func() {}, err
}

func (s *stage) eval(t *testing.T, expression string) string {
	t.Helper()
	page, err := s.session.Page()
	require.NoError(t, err)
	result, err := page.Eval("() => " + expression)
	require.NoError(t, err)
	return result.Value.Str()
}

// watched fails the test if the resolver does anything but look.
type watched struct {
	*browser.Session
	t *testing.T
}

func (w watched) Driver() op.Driver { return w }

func (w watched) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Class != op.Read && o.Class != op.Check {
		w.t.Errorf("the resolver acted on the page: %s", o)
	}
	wait := w.Session.Driver().Start(ctx, o)
	return func() (any, error) {
		value, err := wait()
		if refusal, ok := errors.AsType[*op.Error](err); ok && refusal.Cause == op.Invalid {
			w.t.Errorf("the resolver asked for %s: %v", o, err)
		}
		return value, err
	}
}
