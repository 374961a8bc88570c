package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
)

// signInPage keeps a login in every kind of storage, and accountPage shows what it finds of it.
const (
	signInPage = `<button onclick="signIn()">Sign in</button><script>function signIn() {
		document.cookie = 'id=cookie'; localStorage.id = 'local'; sessionStorage.id = 'session';
		const opening = indexedDB.open('auth', 3);
		opening.onupgradeneeded = () => {
			const users = opening.result.createObjectStore('users', { keyPath: 'key' });
			users.createIndex('byName', 'name');
			users.put({ key: 1, name: 'db', since: new Date(5), bytes: new Uint8Array([7]), roles: new Map([['a', new Set([8n])]]), photo: new Blob(['9']) });
			opening.result.createObjectStore('plain').put({ a: [null] }, 'k');
		};
		opening.onsuccess = () => (location = '/account?tab=1');
	}</script>`
	accountPage = `<h1>Account</h1><script>
		const opening = indexedDB.open('auth');
		opening.onsuccess = () => {
			opening.result.transaction('users').objectStore('users').index('byName').get('db').onsuccess = async ({ target: { result: u } }) => {
				o.textContent = [document.cookie, localStorage.id, sessionStorage.id ?? '-', u.name, +u.since, u.bytes[0], ...u.roles.get('a'), await u.photo.text()].join(' ');
			};
		};</script>`
)

// sessionKey is new in each run of a test, since a port may come up twice in one process.
func sessionKey() string { return fmt.Sprint("admin ", sessionKeys.Add(1)) }

var sessionKeys atomic.Int32

func TestASessionIsRunOnceForAllTests(t *testing.T) {
	w := newWorld(t, signInPage)
	w.page("/account", accountPage)
	ctx, name := t.Context(), sessionKey()
	var runs atomic.Int32
	signIn := func(s *prettyplay.Scenario) error {
		runs.Add(1)
		return errors.Join(s.Step(ctx, "open /"), s.Step(ctx, "click Sign in"), s.Expect(ctx, `the heading is "Account"`), s.Step(ctx, "read the heading into {% var title %}"))
	}
	broken := errors.New("no")
	require.ErrorIs(t, w.another().Session(ctx, name, func(*prettyplay.Scenario) error { return broken }), broken)

	var tests sync.WaitGroup
	scenarios := make([]*prettyplay.Scenario, 3)
	for i := range scenarios {
		scenarios[i] = w.another(prettyplay.WithStrict(false))
		tests.Go(func() { assert.NoError(t, scenarios[i].Session(ctx, name, signIn)) })
	}
	tests.Wait()
	assert.EqualValues(t, 1, runs.Load())

	// Someone who was signed in otherwise is now only this.
	w.page("/other", `<script>document.cookie = 'stale=1'; localStorage.id = sessionStorage.id = 'stale'; indexedDB.open('auth', 9)</script>`)
	w.do(`await page.goto('/other');`)
	require.NoError(t, w.Session(ctx, name, signIn))
	for _, s := range append(scenarios, w.Scenario) {
		require.NoError(t, w.try(s, `await expect(page).toHaveURL('/account?tab=1');`+shows("id=cookie local session db 5 7 8 9")))
		title, _ := s.Captured("title")
		assert.Equal(t, "Account", title)
	}

	name = sessionKey()
	assert.ErrorContains(t, w.Session(ctx, name, func(s *prettyplay.Scenario) error { return s.Session(ctx, name, signIn) }), "inside itself")
}

func TestASessionRunsAgainOnceTheAppHasForgottenIt(t *testing.T) {
	for how, turnAway := range map[string]func(http.ResponseWriter, *http.Request){
		"the server": func(rw http.ResponseWriter, r *http.Request) { http.Redirect(rw, r, "/login", http.StatusSeeOther) },
		"a script": func(rw http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(rw, `<script>fetch('/').then(() => location = '/login?next=/account')</script>`)
		},
	} {
		t.Run(how, func(t *testing.T) {
			w := newWorld(t, "")
			var epoch, runs atomic.Int32
			w.page("/login", `<form action=/enter><button>Sign in</button></form>`)
			w.mux.HandleFunc("/enter", func(rw http.ResponseWriter, r *http.Request) {
				assert.Empty(t, r.Cookies())
				http.SetCookie(rw, &http.Cookie{Name: "epoch", Value: fmt.Sprint(epoch.Load())})
				http.Redirect(rw, r, "/account", http.StatusSeeOther)
			})
			w.mux.HandleFunc("/account", func(rw http.ResponseWriter, r *http.Request) {
				if c, err := r.Cookie("epoch"); err == nil && c.Value == fmt.Sprint(epoch.Load()) {
					fmt.Fprint(rw, "<h1>Account</h1>")
				} else {
					turnAway(rw, r)
				}
			})
			ctx, name := t.Context(), sessionKey()
			for _, want := range []int32{1, 1, 2, 2} {
				epoch.Store(want)
				s := w.another(prettyplay.WithStrict(false))
				require.NoError(t, s.Session(ctx, name, func(s *prettyplay.Scenario) error {
					runs.Add(1)
					return errors.Join(s.Step(ctx, "open /login"), s.Step(ctx, "click Sign in"))
				}))
				require.NoError(t, s.Expect(ctx, `the heading is "Account"`))
				require.NoError(t, s.Close())
				assert.Equal(t, want, runs.Load())
			}
		})
	}
}

func TestTheStorageStateFileHasIndexedDB(t *testing.T) {
	w := newWorld(t, signInPage)
	w.page("/account", accountPage)
	w.do(home + clickOnly + `await page.waitForURL('/account*');`)
	path := filepath.Join(t.TempDir(), "state.json")
	require.NoError(t, os.WriteFile(path, nil, 0o644))
	require.NoError(t, w.SaveStorageState(path))
	if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
	next := w.another(prettyplay.WithSetting("storage_state", path))
	require.NoError(t, w.try(next, `await page.goto('/account');`+shows("id=cookie local - db 5 7 8 9")))
	assert.Len(t, next.Requests(), 1)
	w.page("/cookies", `<script>o.textContent = '(' + document.cookie + ')'</script>`)
	require.NoError(t, w.try(next.As("guest"), `await page.goto('/cookies');`+shows("()")))
}
