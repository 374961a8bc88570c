//go:build linux

package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestSetupGetsAFirefoxThatIsNewEnough runs a copy of setup.sh with stand-ins for the package managers on its PATH.
func TestSetupGetsAFirefoxThatIsNewEnough(t *testing.T) {
	script, err := os.ReadFile("setup.sh")
	require.NoError(t, err)
	for _, c := range []struct {
		reason, installed, debian string
		conda                     bool
		want                      string
		fails                     bool
	}{
		{"it is new enough", "151.0", "153.9.0esr", true, "", false},
		{"there is none", "", "153.9.0esr", true, "apt", false},
		{"Debian has an update", "140.12.0esr", "153.9.0esr", true, "apt", false},
		{"Debian's is too old", "", "140.12.0esr", true, "apt conda", false},
		{"nobody has one", "140.12.0esr", "140.12.0esr", false, "apt", true},
	} {
		t.Run(c.reason, func(t *testing.T) {
			root := t.TempDir()
			bin := filepath.Join(root, "bin")
			require.NoError(t, os.Mkdir(bin, 0o700))
			for _, tool := range []string{"bash", "env", "dirname", "mkdir", "cp"} {
				path, err := exec.LookPath(tool)
				require.NoError(t, err)
				require.NoError(t, os.Symlink(path, filepath.Join(bin, tool)))
			}
			programs := map[string]string{
				"setup.sh": string(script),
				"id":       "echo 0",
				"debians":  "echo Mozilla Firefox " + c.debian,
				"condas":   "echo Mozilla Firefox 157.0",
				"apt-get":  `[ "$1" = update ] || { echo apt >>asked; cp bin/debians bin/firefox-esr; }`,
			}
			if c.installed != "" {
				programs["firefox-esr"] = "echo Mozilla Firefox " + c.installed
			}
			if c.conda {
				programs["micromamba"] = `echo conda >>asked; mkdir -p "$5/bin/FirefoxApp"; cp bin/condas "$5/bin/FirefoxApp/firefox"`
			}
			for name, code := range programs {
				require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/usr/bin/env bash\n"+code+"\n"), 0o700))
			}

			setup := exec.CommandContext(t.Context(), filepath.Join(bin, "setup.sh"), "firefox")
			setup.Env = []string{"PATH=" + bin, "HOME=" + root}
			out, err := setup.CombinedOutput()
			asked, _ := os.ReadFile(filepath.Join(root, "asked"))
			assert.Equal(t, c.want, strings.Join(strings.Fields(string(asked)), " "))
			assert.Equal(t, c.fails, err != nil, "%s", out)
			assert.Equal(t, c.fails, strings.Contains(string(out), "needs Firefox"), "%s", out)
		})
	}
}
