//go:build oracle

package main

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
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

func TestShopExportRunsUnderPlaywright(t *testing.T) {
	p := newProject(t)
	tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "../../examples/shop")
	tests.Env = append(slices.Clone(p.env), "PRETTYPLAY_REPORT_DIR="+filepath.Join(p.dir, "report"), "PRETTYPLAY_STRICT=true", "PRETTYPLAY_CLEANUP=false")
	out, err := tests.CombinedOutput()
	require.NoError(t, err, "%s", out)

	// Each spec needs a new shop, and all of them one run of Playwright. So each
	// is given its address in place of the variable that they would share.
	for _, flow := range flows.All {
		server := httptest.NewServer(shop.New())
		t.Cleanup(server.Close)
		var e exported
		p.runJSON(exitOK, &e, "export", "TestShop/"+flow.Name, "--report", "report")
		require.Empty(t, e.Warnings)
		p.write(flow.Name+".spec.js", "process.env.PRETTYPLAY_APP_URL = "+quoteJS(server.URL)+";\n"+e.Spec)
	}
	p.run(exitOK, "export", "--support", ".")
	var secrets []string
	for name, value := range flows.Secrets {
		secrets = append(secrets, config.SecretVariable(name)+"="+value)
	}
	output, err := p.playwright("spec", secrets...)
	require.NoError(t, err, output)
	require.Contains(t, output, fmt.Sprint(len(flows.All), " passed"))
}

func TestPeopleRunUnderPlaywright(t *testing.T) {
	p, _ := recordPeople(t)
	p.run(exitOK, "export", "TestTwo", "--out", "two.spec.js")
	p.run(exitOK, "export", "TestRestoresSession", "--out", "session.spec.js")
	out, err := p.playwright("spec")
	require.NoError(t, err, out)
	require.Contains(t, out, "2 passed")
}

func TestPicturesRunUnderPlaywright(t *testing.T) {
	p, paint := recordLooks(t)
	p.run(exitOK, "export", "TestHome", "--out", "home.spec.js")
	p.run(exitOK, "export", "TestChart", "--out", "chart.spec.js")
	out, _ := p.playwright("spec") // it fails a run that saves its pictures
	require.Contains(t, out, "writing actual")
	out, err := p.playwright("spec")
	require.NoError(t, err, out)
	paint("gold")
	out, _ = p.playwright("spec")
	require.Contains(t, out, "2 failed")
}
