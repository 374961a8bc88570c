package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/examples/shop/flows"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/support"
)

// export writes each flow as a Playwright spec, with the prettyplay command.
func (w workspace) export(list []flows.Flow) error {
	tool := filepath.Join(w.dir, "prettyplay")
	commands := [][]string{{"go", "build", "-o", tool, "./cmd/prettyplay"}}
	for _, flow := range list {
		commands = append(commands, []string{tool, "export", flow.Name, "--report", filepath.Join(w.dir, "report"), "--out", w.spec(flow)})
	}
	for _, args := range commands {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = w.module
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
	}
	return nil
}

func (w workspace) spec(flow flows.Flow) string {
	return filepath.Join(w.dir, "exported", flow.Name+".js")
}

// playwright runs the exported specs, each on an app of its own, in the browser that prettyplay uses.
func (w workspace) playwright(list []trial) ([]verdict, error) {
	// A spec finds its uploads by a relative path, so it stays at the same depth.
	dir, err := os.MkdirTemp(w.dir, "specs")
	if err != nil {
		return nil, err
	}
	program, err := browser.Find(config.Browser{Path: os.Getenv("PRETTYPLAY_BROWSER_PATH"), Headless: true})
	if err != nil {
		return nil, err
	}
	files := map[string]string{"playwright.config.js": fmt.Sprintf(
		"module.exports = { workers: %d, reporter: 'json', use: { launchOptions: { executablePath: %q } } };", w.parallel, program)}
	files["prettyplay.js"] = support.Source()
	for i, t := range list {
		spec, err := os.ReadFile(w.spec(t.flow))
		if err != nil {
			return nil, err
		}
		server := w.serve(t)
		defer server.Close()
		// After a failure that it was not told to expect, Playwright starts a new browser.
		files[fmt.Sprint(i, ".spec.js")] = fmt.Sprintf("process.env.PRETTYPLAY_APP_URL = %q;\n%s\ntest.fail(%t);\n", server.URL, spec, t.defect != "")
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	modules := filepath.Join(w.module, "node_modules")
	cmd := exec.Command("node", filepath.Join(modules, "@playwright/test/cli.js"), "test")
	cmd.Dir, cmd.Stderr, cmd.Env = dir, os.Stderr, append(os.Environ(), "NODE_PATH="+modules)
	for name, value := range flows.Secrets {
		cmd.Env = append(cmd.Env, config.SecretVariable(name)+"="+value)
	}
	report, _ := cmd.Output() // a wrong verdict sets the exit status; the report tells all
	return readReport(report, list)
}

func readReport(text []byte, list []trial) ([]verdict, error) {
	type result struct {
		Status string
		Error  struct{ Message string }
	}
	var report struct {
		Suites []struct {
			File  string
			Specs []struct{ Tests []struct{ Results []result } }
		}
	}
	if err := json.Unmarshal(text, &report); err != nil || len(report.Suites) != len(list) {
		return nil, fmt.Errorf("not every spec ran under Playwright:\n%.2000s", text)
	}
	verdicts := make([]verdict, len(list))
	for _, suite := range report.Suites {
		i, err := strconv.Atoi(strings.TrimSuffix(suite.File, ".spec.js"))
		if err != nil {
			return nil, err
		}
		verdicts[i].trial = list[i]
		if r := suite.Specs[0].Tests[0].Results[0]; r.Status != "passed" {
			verdicts[i].failure = r.Status + ": " + r.Error.Message
		}
	}
	return verdicts, nil
}
