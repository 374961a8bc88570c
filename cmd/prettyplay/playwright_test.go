//go:build oracle

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
)

// playwright runs the project's specs that match filter under real Playwright.
func (p *project) playwright(filter string, env ...string) (output string, err error) {
	modules, err := filepath.Abs("../../node_modules")
	require.NoError(p.t, err)
	program, err := browser.Find(config.Browser{Path: os.Getenv("PRETTYPLAY_BROWSER_PATH"), Headless: true})
	require.NoError(p.t, err)
	p.write("playwright.config.js", fmt.Sprintf("module.exports = { workers: 1, use: { launchOptions: { executablePath: %s } } };", quoteJS(program)))
	cmd := exec.CommandContext(p.t.Context(), "node", filepath.Join(modules, "@playwright/test/cli.js"), "test", filter)
	cmd.Dir, cmd.Env = p.dir, slices.Concat(p.env, env, []string{"NODE_PATH=" + modules})
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// The app has another address, ticket and PIN than in the recorded run.
func TestExportRunsUnderPlaywright(t *testing.T) {
	p, _ := recordTour(t)
	p.run(exitOK, "export", "TestTour", "--out", "e2e/tour.spec.js")
	out, err := p.playwright("tour", "PRETTYPLAY_APP_URL="+tourApp(t, "other pin").URL, "PRETTYPLAY_SECRET_PIN=other pin")
	require.NoError(t, err, out)
	require.Contains(t, out, "1 passed")
}
