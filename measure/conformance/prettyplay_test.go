package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

func TestMain(m *testing.M) {
	code := m.Run()
	if err := browser.Shutdown(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// TestCases runs every case through the step language and the browser.
func TestCases(t *testing.T) {
	shared := config.Defaults()
	shared.UploadRoot = uploadRoot(t)
	var exceptions string
	if os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox" {
		manual, err := os.ReadFile("../../docs/internals/firefox.md")
		require.NoError(t, err)
		shared.Browser.Name, exceptions = "firefox", string(manual)
	} else {
		shared.Browser.Path = browserPath(t)
		shared.Browser.Args = []string{"--site-per-process"}
	}

	forEachCase(t, func(t *testing.T, c testCase) {
		if strings.Contains(exceptions, "| `"+c.topic+"/"+c.Name+"` |") {
			t.Skip("docs/internals/firefox.md lists this case as a difference")
		}
		s := serve(t, c.Pages)
		settings := shared
		settings.AppURL, settings.AllowedOrigins = s.main, []string{s.other}
		session, err := browser.Open(t.Context(), browser.Options{Settings: settings, Secrets: &secret.Set{}})
		require.NoError(t, err)
		defer func() { require.NoError(t, session.Close()) }()

		want := cmp.Or(c.Ours, c.Want)
		judge(t, c.steps(s, want), want, func(s step) error {
			err := runStep(t, session, settings, s)
			require.NotErrorIs(t, err, failure.ErrBrowser)
			if err != nil && !c.Misuse && !isPageReason(err) {
				t.Errorf("the %s failed, but not because of the page", s.Name)
			}
			return err
		})
	})
}

func runStep(t *testing.T, session *browser.Session, settings config.Settings, s step) error {
	program, err := script.Compile(s.Code)
	if err != nil {
		return err
	}
	settings.ActionTimeout, settings.ExpectTimeout, settings.NavigationTimeout = s.Timeout, s.Timeout, s.Timeout
	return program.Run(t.Context(), script.Env{
		Driver: session.Driver(), Settings: settings, Use: 1, Assertion: s.Name == "assertion" || s.holds != nil, Hide: &secret.Set{},
	}).Err
}

// isPageReason reports whether the call that failed was understood and tried.
func isPageReason(err error) bool {
	failed, ok := errors.AsType[*op.Error](err)
	return ok && failed.Cause != op.Invalid && failed.Cause != op.Refused
}

// browserPath is the browser that PRETTYPLAY_BROWSER_PATH names, or else the
// one that the library would choose.
func browserPath(t *testing.T) string {
	t.Helper()
	path, err := browser.Find(config.Browser{Path: os.Getenv("PRETTYPLAY_BROWSER_PATH"), Headless: true})
	require.NoError(t, err)
	return path
}
