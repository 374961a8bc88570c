//go:build oracle

package cache

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrettierKeepsTheHeader(t *testing.T) {
	want := payEntry
	want.Text, want.Unconfirmed = strings.Repeat(`type 'a' and "b"  `, 20), true
	prettier := exec.Command("node", "../node_modules/prettier/bin/prettier.cjs", "--parser=babel", "--end-of-line=crlf", "--use-tabs", "--no-semi")
	prettier.Stdin = strings.NewReader(format(want))
	out, err := prettier.Output()
	require.NoError(t, err)

	got, err := parse(string(out))
	require.NoError(t, err)
	want.Line, want.Code = 9, "async function step({ page, expect, params, secrets }) {\n\tawait page.getByRole(\"button\", { name: \"Pay\" }).click()\n}\n"
	assert.Equal(t, want, got)
}
