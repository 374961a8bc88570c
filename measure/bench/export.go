package main

// This file gives a job to Playwright's own test runner, by way of prettyplay export.

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// command builds cmd/prettyplay, once, and returns its path.
func (f *fixtures) command() (string, error) {
	path := filepath.Join(f.dir, "prettyplay")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, execute(exec.Command("go", "build", "-o", path, "./cmd/prettyplay"))
}

// execute runs cmd, and puts what it printed into its error.
func execute(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

// export returns a Playwright project with a spec for each test of j, in their order, from the records in report.
func (f *fixtures) export(j job, report string) (dir string, err error) {
	command, err := f.command()
	if err != nil {
		return "", err
	}
	dir = report + "-specs"
	for i, t := range j.Tests {
		if err := execute(exec.Command(command, "export", t.Key, "--report", report, "--out", filepath.Join(dir, fmt.Sprintf("%02d.spec.js", i)))); err != nil {
			return "", err
		}
	}
	config := fmt.Sprintf("module.exports = { workers: 1, reporter: 'json', use: { launchOptions: { executablePath: %q } } };", j.Browser)
	return dir, os.WriteFile(filepath.Join(dir, "playwright.config.js"), []byte(config), 0o644)
}

// specReport is what is needed of Playwright's JSON report. Each file has one test, which runs once.
type specReport struct {
	Suites []struct {
		Specs []struct {
			Tests []struct {
				Results []struct {
					StartTime time.Time
					Duration  float64
					Steps     []struct{ Duration float64 }
				}
			}
		}
	}
}

// runSpecs times the tests as the runner reports them. Node's start and the loading of the specs come before the first.
func runSpecs(j job) (run, error) {
	modules, err := filepath.Abs("node_modules")
	if err != nil {
		return run{}, err
	}
	cmd := exec.Command("node", filepath.Join(modules, "@playwright/test/cli.js"), "test")
	cmd.Dir, cmd.Stderr, cmd.Env = j.Specs, os.Stderr, slices.Concat(os.Environ(), []string{"NODE_PATH=" + modules})
	for name, value := range j.Secrets {
		cmd.Env = append(cmd.Env, "PRETTYPLAY_SECRET_"+strings.ToUpper(name)+"="+value)
	}
	out, err := cmd.Output()
	if err != nil {
		return run{}, fmt.Errorf("%w\n%s", err, failuresIn(out))
	}
	var report specReport
	if err := json.Unmarshal(out, &report); err != nil {
		return run{}, err
	}
	if len(report.Suites) != len(j.Tests) {
		return run{}, fmt.Errorf("%d of %d specs ran", len(report.Suites), len(j.Tests))
	}
	done := run{job: j}
	for _, file := range report.Suites {
		result := file.Specs[0].Tests[0].Results[0]
		start := float64(result.StartTime.UnixMilli())
		t := timing{Whole: span{start, start + result.Duration}}
		for _, s := range result.Steps { // it tells only how long each took
			t.Steps = append(t.Steps, span{0, s.Duration})
		}
		done.timings = append(done.timings, t)
	}
	return done, nil
}

func failuresIn(report []byte) string {
	lines := slices.DeleteFunc(strings.Split(string(report), "\n"), func(line string) bool { return !strings.Contains(line, `"message":`) })
	return strings.Join(lines, "\n")
}
