//go:build unix

package chromium

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/config"
)

func writeScript(t *testing.T, path, body string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
}

// realBrowser returns the body of a script that runs an installed browser.
func realBrowser(t *testing.T) string {
	path, err := Find(config.Browser{Headless: true})
	require.NoError(t, err)
	return "PATH='" + os.Getenv("PATH") + "' exec '" + path + `' "$@"`
}

func TestABrowserThatDiesMakesWayForTheNext(t *testing.T) {
	dir, working := t.TempDir(), realBrowser(t)
	t.Setenv("PATH", dir)
	writeScript(t, filepath.Join(dir, "chromium-headless-shell"), "echo 'FATAL: No usable sandbox! If you are running on Ubuntu 23.10+' >&2; exit 1")
	if runtime.GOOS == "linux" { // elsewhere browsers lie outside the PATH
		writeScript(t, filepath.Join(dir, "chromium"), "echo 'libnss3.so is missing' >&2; exit 127")
		_, err := Start(t.Context(), config.Browser{Headless: true})
		assert.ErrorContains(t, err, `browser.args = ["--no-sandbox"]`)
		assert.ErrorContains(t, err, "libnss3.so is missing")
	}

	next := filepath.Join(dir, "chromium-browser")
	writeScript(t, next, working)
	p, err := Start(t.Context(), config.Browser{Headless: true})
	require.NoError(t, err)
	assert.Equal(t, next, p.Path())
	assert.NoError(t, p.Transport.Close())
	assert.NoError(t, p.Stop())

	_, err = Start(t.Context(), config.Browser{Headless: true, Path: "chromium-headless-shell"})
	assert.ErrorContains(t, err, "No usable sandbox", "a browser that was named has no stand-in")
}

func TestASnapKeepsItsProfileWhereBothCanSeeIt(t *testing.T) {
	home, dir := t.TempDir(), t.TempDir()
	snap, wrapper, link := filepath.Join(dir, "snap/bin/chromium"), filepath.Join(dir, "chromium-browser"), filepath.Join(dir, "link")
	writeScript(t, snap, realBrowser(t))
	writeScript(t, wrapper, "exec '"+snap+`' "$@"`)
	require.NoError(t, os.Symlink(snap, link))
	t.Setenv("HOME", home)
	shared := filepath.Join(home, "snap/chromium/common")
	for path, want := range map[string]string{snap: shared, link: shared, wrapper: shared, "/bin/sh": os.TempDir()} {
		p, err := process.Start(path, config.Browser{}, func(*process.Process) error { return nil })
		require.NoError(t, err)
		assert.Equal(t, want, filepath.Dir(p.Scratch()), path)
		assert.NoError(t, p.Stop())
	}

	p, err := Start(t.Context(), config.Browser{Headless: true, Path: wrapper})
	require.NoError(t, err)
	assert.Equal(t, shared, filepath.Dir(p.Scratch()))
	assert.NoError(t, p.Transport.Close())
	assert.NoError(t, p.Stop())
	assert.NoDirExists(t, p.Scratch())
}

func TestInstallAdviceFitsTheSystem(t *testing.T) {
	assert.Contains(t, installAdvice("linux", "ID=debian\n"), "apt-get install chromium-headless-shell")
	assert.NotContains(t, installAdvice("linux", "ID=ubuntu\nID_LIKE=debian\n"), "apt-get")
	assert.NotContains(t, installAdvice("linux", "ID=fedora\n"), "apt-get")
}
