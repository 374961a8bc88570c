//go:build oracle

package script

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrettierKeepsTheDigest(t *testing.T) {
	dir, codes := t.TempDir(), map[string]string{}
	for _, pattern := range []string{"../../examples/shop/testdata/prettyplay/*/*.js", "../*/helpers/*.js"} {
		files, _ := filepath.Glob(pattern)
		require.NotEmpty(t, files, pattern)
		for _, file := range files {
			code, err := os.ReadFile(file)
			require.NoError(t, err)
			copied := filepath.Join(dir, filepath.Base(file))
			codes[copied] = string(code)
			require.NoError(t, os.WriteFile(copied, code, 0o644))
		}
	}
	out, err := exec.Command("node", "../../node_modules/prettier/bin/prettier.cjs", "--write", "--end-of-line=crlf", "--no-semi", "--print-width=40", dir).CombinedOutput()
	require.NoError(t, err, "%s", out)
	for file, code := range codes {
		formatted, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NotEqual(t, code, string(formatted))
		assert.Equal(t, Digest(code, 1), Digest(string(formatted), 1), "%s", formatted)
	}
}
