//go:build unix

package firefox

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
)

func TestAnOldFirefoxIsRefused(t *testing.T) {
	for version, want := range map[string]string{
		"99.0":     "this is Firefox 99.0, and prettyplay needs 151 or later",
		"140.12.0": "this is Firefox 140.12.0, and prettyplay needs 151 or later",
		"150.0.3":  "this is Firefox 150.0.3, and prettyplay needs 151 or later",
		// These pass the check, and so fail on the stand-in's exit.
		"151.0":   "exited at once",
		"160.0a1": "exited at once",
		"unknown": "exited at once",
	} {
		standIn := filepath.Join(t.TempDir(), "firefox")
		script := fmt.Sprintf(`printf '[Compatibility]\nLastVersion=%s_20260101/20260101\n' >"$3/compatibility.ini"`, version)
		require.NoError(t, os.WriteFile(standIn, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
		_, err := Start(t.Context(), config.Browser{Path: standIn, Headless: true})
		assert.ErrorContains(t, err, want, version)
	}
}

func TestTheLeastVersionIsTheSameEverywhere(t *testing.T) {
	for path, format := range map[string]string{"scripts/setup.sh": "least_firefox=%d", "docs/firefox.md": "Firefox %d or later"} {
		text, err := os.ReadFile("../../../" + path)
		require.NoError(t, err)
		assert.Contains(t, string(text), fmt.Sprintf(format, leastVersion), path)
	}
}
