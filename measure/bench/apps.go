package main

// This file makes workloads of third-party apps. Each has its sentences in apps/NAME/suite.txt,
// and their step files under testdata. Playwright's test runner is given their export.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// An app is a third party's, served by a script that takes an empty folder and a port.
type app struct {
	name, start string
	// seed lists requests that give it its data, as measure/eval/apps/gitea.seed does.
	seed string
}

var (
	gitea   = app{"gitea", "measure/bench/apps/gitea/start.sh", "measure/eval/apps/gitea.seed"}.workload()
	wagtail = app{"wagtail", "measure/realapps/apps/wagtail/start.sh", ""}.workload()
	nicegui = app{"nicegui", "measure/bench/apps/nicegui/start.sh", ""}.workload()
)

const (
	appUser, appPassword = "ada", "test-password-1"
	// signIn is the test that is not timed. The others start with the cookies that it ends with.
	signIn = "sign-in"
)

// workload runs the app's first test twice, once to launch the browser. The tests leave the app fit for another run.
func (a app) workload() *workload {
	return &workload{a.name, []runner{underTestRunner, underNoReuse}, once(func(f *fixtures) (job, error) {
		j, err := a.job(f)
		if err != nil {
			return job{}, err
		}
		if first := j.Tests[0]; first.Key == signIn {
			state := filepath.Join(f.dir, a.name+".json")
			signing := j
			signing.Tests, signing.SaveState = j.Tests[:1], state
			if _, err := underPrettyplay.run(signing); err != nil {
				return job{}, err
			}
			j.Tests, j.StorageState = j.Tests[1:], state
		}
		// This run leaves the records that export reads, and warms the server.
		recorded := j
		recorded.Report = filepath.Join(f.dir, a.name+"-report")
		if _, err := underPrettyplay.run(recorded); err != nil {
			return job{}, err
		}
		j.FirstRun, j.Tests = false, append([]test{j.Tests[0]}, j.Tests...)
		j.Specs, err = f.export(j, recorded.Report)
		return j, err
	})}
}

// job starts the app. If it has no step files, the job is a first run, which writes them with no model.
func (a app) job(f *fixtures) (job, error) {
	root, err := filepath.Abs(filepath.Join("measure", "bench", "testdata", a.name))
	if err != nil {
		return job{}, err
	}
	_, missing := os.Stat(root)
	j := job{Browser: f.browser, CacheRoot: root, UploadRoot: f.dir, FirstRun: missing != nil, UsualTimeouts: true, Secrets: map[string]string{"password": appPassword}}
	suite, err := os.ReadFile(filepath.Join("measure", "bench", "apps", a.name, "suite.txt"))
	if err != nil {
		return job{}, err
	}
	url, err := f.start(a)
	if err != nil {
		return job{}, err
	}
	j.Tests, err = readSuite(string(suite), url)
	return j, err
}

// readSuite reads "=== name", which begins a test, "do …", which is an action, and "ok …", which is a check.
func readSuite(text, url string) (tests []test, err error) {
	for line := range strings.Lines(text) {
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case word == "":
		case word == "===":
			tests = append(tests, test{Key: rest, URL: url})
		case (word == "do" || word == "ok") && len(tests) > 0:
			last := &tests[len(tests)-1]
			last.Steps = append(last.Steps, step{Sentence: rest, Assertion: word == "ok"})
		default:
			return nil, fmt.Errorf("%q is no line of a suite", line)
		}
	}
	if len(tests) == 0 {
		return nil, errors.New("the suite has no tests")
	}
	return tests, nil
}

// once returns a function that prepares its job the first time, and then gives the same again.
func once(prepare func(*fixtures) (job, error)) func(*fixtures) (job, error) {
	var prepared *job
	return func(f *fixtures) (job, error) {
		if prepared != nil {
			return *prepared, nil
		}
		j, err := prepare(f)
		prepared = &j
		return j, err
	}
}
