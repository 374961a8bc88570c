package report

// Package testing tells a library nothing about a test before New or after the last cleanup. So this file saves the results from go
// test -json, and merges them with the records when the page is written.

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// GoRun is what go test has said of one package.
type GoRun struct {
	ImportPath string `json:"import_path"`
	// Tests has the result of each by its name, and the package's own under "".
	Tests map[string]GoResult `json:"tests"`
}

// GoResult is the verdict on one test.
type GoResult struct {
	// Status is Partial for a test that was skipped, and Running for one that never ended.
	Status Status `json:"status"`
	// From and Until are the times between which its package ran.
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
	// Messages are kept only if it is red.
	Messages []GoMessage `json:"messages,omitempty"`
	// Withheld says that the messages' text was removed, because it may hold a secret.
	Withheld bool `json:"withheld,omitempty"`
	// Began and Ended are the indexes of the test's first and last events in its package. They order tests better than times do.
	Began int `json:"-"`
	Ended int `json:"-"`
}

// GoMessage is one call of t.Log, t.Error or the like, or a panic.
type GoMessage struct {
	// Place is the file and line, if it has them.
	Place string `json:"place,omitempty"`
	Text  string `json:"text,omitempty"`
}

// Red reports whether the test failed or never ended.
func (g GoResult) Red() bool { return g.Status == Failed || g.Status == Running }

// wholePackage stands in the page for the key of a package that failed to build, or in TestMain.
const wholePackage = "(package)"

// stepsPassed is the result of a test whose steps passed, but for which there is no verdict from go test.
const stepsPassed Status = "unconfirmed"

// result is how the page shows r. Only go test can say that a test has passed.
func (r Record) result() Status {
	switch {
	case r.Go != nil && r.Go.Status == Running && r.Status == Failed:
		return Failed
	case r.Go != nil:
		return r.Go.Status
	case r.Status == Passed:
		return stepsPassed
	}
	return r.Status
}

func goDir(dir string) string { return filepath.Join(dir, "go") }

func goFile(dir, importPath string) string {
	return filepath.Join(goDir(dir), fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(importPath))))
}

func readGoRun(path string) (run GoRun) {
	data, _ := os.ReadFile(path)
	if json.Unmarshal(data, &run) != nil {
		return GoRun{}
	}
	return run
}

func goRuns(dir string) (runs []GoRun) {
	files, _ := os.ReadDir(goDir(dir))
	for _, file := range files {
		runs = append(runs, readGoRun(filepath.Join(goDir(dir), file.Name())))
	}
	return runs
}

// AddGoRuns puts go test's verdicts into the report. Those of tests that did not run again stay.
func (r *Reader) AddGoRuns(runs []GoRun) error {
	dir := r.dir
	unlock, err := safefile.LockDir(dir)
	if err != nil {
		return err
	}
	defer unlock()
	records, notes, open := latest(dir), secretNotes(dir), outlines(dir)
	for _, run := range runs {
		all := GoRun{run.ImportPath, map[string]GoResult{}}
		for name, old := range readGoRun(goFile(dir, run.ImportPath)).Tests {
			top, _, _ := strings.Cut(name, "/")
			if again, ran := run.Tests[top]; !ran || !old.Red() && !again.Red() { // a subtest that failed may be gone
				all.Tests[name] = old
			}
		}
		hide := r.masksOf(run, notes, open)
		for name, result := range run.Tests {
			all.Tests[name] = fitToShow(result, run.ImportPath, name, records, hide)
		}
		if err := writeJSON(goFile(dir, run.ImportPath), all); err != nil {
			return err
		}
	}
	return rebuild(dir)
}

// mostMessages is how many of a test's last messages are kept.
const mostMessages = 20

// fitToShow returns a result without its secrets, and without the messages that are the failures of its steps.
func fitToShow(result GoResult, importPath, name string, records []Record, hide masks) GoResult {
	if !result.Red() {
		result.Messages = nil
		return result
	}
	told := map[string]bool{}
	result.Withheld = hide.lack(name)
	for _, r := range records {
		if r.ImportPath != importPath || r.Test != "" && !holds(r.Test, name) && !holds(name, r.Test) {
			continue
		}
		for _, s := range r.Steps {
			if s.Failure != "" && !r.Started.Before(result.From) {
				told[firstLine(s.Failure)] = true
			}
		}
	}
	messages := slices.DeleteFunc(slices.Clone(result.Messages), func(m GoMessage) bool { return told[firstLine(m.Text)] })
	result.Messages = nil
	for _, m := range messages[max(0, len(messages)-mostMessages):] {
		if m.Place, m.Text = hide.scrub(m.Place), cut(hide.scrub(m.Text)); result.Withheld {
			m.Text = onlyTimeout(m.Text)
		}
		result.Messages = append(result.Messages, m)
	}
	return result
}

var (
	timeoutLine = regexp.MustCompile(`^panic: test timed out after [\d.hmsµn]+$`)
	stackLine   = regexp.MustCompile(`^(goroutine \d+ .*:|created by \S+ in goroutine \d+|\S+\.\w+\((0x[\da-f]+|[{}, ?._])*\)|\t\S+\.go:\d+( \+0x\w+)?|)$`)
)

// onlyTimeout returns the stack traces of a go test -timeout panic, and "" for any other message.
func onlyTimeout(text string) string {
	lines := strings.Split(text, "\n")
	if !timeoutLine.MatchString(lines[0]) {
		return ""
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return !timeoutLine.MatchString(line) && !stackLine.MatchString(line) }), "\n")
}

// holds reports whether inner is the test outer or one of its subtests. The name "" is the package.
func holds(outer, inner string) bool { return outer == "" || strings.HasPrefix(inner+"/", outer+"/") }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func (r Record) testName() string { return cmp.Or(r.Test, r.Key) }

// withGoResults gives each record the verdict on its run, and adds a record for each red test that has left none.
func withGoResults(records []Record, runs []GoRun) []Record {
	for _, run := range runs {
		shown := map[string]bool{} // red tests that need no record of their own
		records = slices.DeleteFunc(records, func(r Record) bool {
			result := run.Tests[r.testName()]
			return r.ImportPath == run.ImportPath && result.Red() && r.Started.Before(result.From) // this time it did not get as far as New
		})
		for i, r := range records {
			if r.ImportPath != run.ImportPath {
				continue
			}
			result, known := run.Tests[r.testName()]
			if all := run.Tests[""]; !known && r.Test == "" && all.Status == Passed && !r.Started.Before(all.From) {
				result, known = all, true
			}
			switch {
			case !known || r.Started.After(result.Until):
			case !r.Started.Before(result.From), r.Status == Passed: // go test may have taken its verdict from its cache
				records[i].Go, shown[r.testName()] = &result, true
			}
			for _, name := range lineage(r.testName()) {
				shown[name] = shown[name] || r.Started.After(run.Tests[name].Until) // it has run again since
			}
		}
		for _, name := range slices.Sorted(maps.Keys(run.Tests)) {
			if result := run.Tests[name]; result.Red() && !shown[name] && !run.blamesOthers(name) {
				records = append(records, Record{
					Key: cmp.Or(name, wholePackage), Instance: 1, Package: run.ImportPath, Dir: run.ImportPath,
					Status: Failed, Started: result.From, Go: &result,
				})
			}
		}
	}
	return records
}

// lineage returns the package, a test's parents and the test.
func lineage(test string) []string {
	names := []string{""}
	for i, c := range test + "/" {
		if c == '/' {
			names = append(names, test[:i])
		}
	}
	return names
}

// blamesOthers reports whether a test or the package is red only because a test in it is.
func (run GoRun) blamesOthers(name string) bool {
	own := run.Tests[name]
	for other, result := range run.Tests {
		if other != name && holds(name, other) && result.Red() && result.From.Equal(own.From) {
			return len(own.Messages) == 0
		}
	}
	return false
}

// overturnsGo reports whether go test's saved results have a failure of r's test or a parent, which the newer r replaces.
func overturnsGo(dir string, r Record) bool {
	run := readGoRun(goFile(dir, r.ImportPath))
	return slices.ContainsFunc(lineage(r.testName()), func(name string) bool { return run.Tests[name].Red() && !run.blamesOthers(name) })
}
