//go:build oracle

package conformance

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/support"
)

// TestPlaywright shows that each case's want is what real Playwright gives.
func TestPlaywright(t *testing.T) {
	address := startPlaywright(t)
	forEachCase(t, func(t *testing.T, c testCase) {
		// A failure proves something only if Playwright had the time to succeed.
		c.failsFor = 2 * time.Second
		s := serve(t, c.Pages)
		steps := c.steps(s, c.Want)
		job, err := json.Marshal(map[string]any{"baseURL": s.main, "steps": steps})
		require.NoError(t, err)
		response, err := http.Post(address, "application/json", bytes.NewReader(job))
		require.NoError(t, err)
		defer response.Body.Close()
		var failures map[string]string
		require.NoError(t, json.NewDecoder(response.Body).Decode(&failures))

		judge(t, steps, c.Want, func(s step) error {
			text, failed := failures[s.Name]
			if !failed {
				return nil
			}
			if kind, _, _ := strings.Cut(text, ":"); !c.Misuse && kind != "Error" && kind != "TimeoutError" {
				t.Errorf("the %s failed because of its own code", s.Name)
			}
			return errors.New(text)
		})
	})
}

// startPlaywright runs playwright.js until the test ends, and returns its address.
func startPlaywright(t *testing.T) string {
	runner, err := filepath.Abs("playwright.js")
	require.NoError(t, err)
	words := filepath.Join(t.TempDir(), "prettyplay.mjs")
	require.NoError(t, support.Write(words))
	node := exec.Command("node", runner, browserPath(t), words)
	node.Dir, node.Stderr = uploadRoot(t), os.Stderr
	stdin, err := node.StdinPipe()
	require.NoError(t, err)
	stdout, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start(), "the oracle needs Node")
	t.Cleanup(func() { require.NoError(t, errors.Join(stdin.Close(), node.Wait())) })

	address, err := bufio.NewReader(stdout).ReadString('\n')
	require.NotErrorIs(t, err, io.EOF, "Playwright did not start; has `npm ci` been run?")
	require.NoError(t, err)
	return strings.TrimSpace(address)
}
