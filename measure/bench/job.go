package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// A job is what a worker process runs: tests in one browser.
type job struct {
	FirstRun                       bool // it is not strict, and may write step files
	UsualTimeouts                  bool // the default ones, and not waitLimit
	Firefox                        bool
	StorageState, SaveState        string // files that each test starts with, and ends by writing
	Report                         string // report_dir
	Specs                          string // the folder of its export
	Browser, CacheRoot, UploadRoot string
	Profile                        string // where to write a CPU profile, if anywhere
	UsesWords                      bool   // its steps have the ui words
	Support                        string // the file that gives Playwright the words
	Secrets                        map[string]string
	Tests                          []test
	AtOnce                         int  // how many tests run in parallel; 0 is one
	WeighAll                       bool // measure the memory of all processes, which disturbs the times

	// do, if set, is work other than tests, which needs no worker.
	do func() ([]timing, error)
}

// A test starts with no state of another.
type test struct {
	Key, URL string
	Steps    []step
}

// A step is a sentence for prettyplay, its step file for Playwright, and a gesture for rod.
type step struct {
	notes        string // header lines
	Sentence     string
	Vars, Params map[string]string
	Assertion    bool
	Fails        bool // it is meant to
	File         string
	Use          int // counts the uses of File in this test, from 1
	Gesture      gesture
	Times        int // how often the code repeats its operation

	text, code string // the file's addressing text and the body of its function
	tag        string // marks a step that a row measures
}

// A span is when something ran, in milliseconds of Unix time.
type span struct{ Start, End float64 }

func (s span) length() float64 { return s.End - s.Start }

func now() float64 { return float64(time.Now().UnixMicro()) / 1000 }

// A timing is the span of a test and those of its steps. The first test's span
// includes the launch of the browser.
type timing struct {
	Whole span
	Steps []span
}

// A run is one job, done.
type run struct {
	job     job
	timings []timing
	peakMB  []float64 // one figure, or none where the system does not tell
	allMB   []float64 // the same, with the browser
	shown   []float64 // when the late elements appeared
}

// A runner is one of the tools compared.
type runner string

const (
	underPrettyplay runner = "prettyplay"
	underNoReuse    runner = "prettyplay with browser.reuse = false"
	underPlaywright runner = "Playwright"
	underTestRunner runner = "Playwright's test runner"
	underRod        runner = "rod"

	playwrightWorker = "measure/bench/playwright.js"
)

// run does j. Tests in parallel share a process under prettyplay, as with t.Parallel.
// Playwright has a process and a browser for each worker.
func (r runner) run(j job) (run, error) {
	if j.do != nil {
		timings, err := j.do()
		return run{job: j, timings: timings}, err
	}
	if r == underTestRunner {
		return runSpecs(j)
	}
	shares := []job{j}
	if r == underPlaywright && j.AtOnce > 1 {
		shares = nil
		for tests := range slices.Chunk(j.Tests, len(j.Tests)/j.AtOnce) {
			share := j
			share.Tests = tests
			shares = append(shares, share)
		}
	}
	peak := func() []float64 { return nil }
	if j.WeighAll {
		peak = weighChildren()
	}
	runs, errs := make([]run, len(shares)), make([]error, len(shares))
	var workers sync.WaitGroup
	for i, share := range shares {
		workers.Go(func() { runs[i], errs[i] = r.runWorker(share) })
	}
	workers.Wait()
	done := run{job: j, peakMB: runs[0].peakMB, allMB: peak()}
	for _, share := range runs {
		done.timings = append(done.timings, share.timings...)
	}
	return done, errors.Join(errs...)
}

// runWorker does j in a new process. A worker reads its job from the first line
// of its input, prints the timings, and stays until its input ends.
func (r runner) runWorker(j job) (run, error) {
	worker := exec.Command(os.Args[0], "-worker", string(r))
	if r == underPlaywright {
		worker = exec.Command("node", playwrightWorker)
	}
	worker.Stderr = os.Stderr
	stdin, err := worker.StdinPipe()
	if err != nil {
		return run{}, err
	}
	stdout, err := worker.StdoutPipe()
	if err != nil {
		return run{}, err
	}
	if err := worker.Start(); err != nil {
		return run{}, err
	}
	done := run{job: j}
	if err = json.NewEncoder(stdin).Encode(j); err == nil {
		err = json.NewDecoder(stdout).Decode(&done.timings)
	}
	done.peakMB = peakMB(worker.Process.Pid)
	_ = stdin.Close() // a worker that has already gone is reported by Wait
	if failed := worker.Wait(); failed != nil {
		return run{}, failed
	}
	return done, err
}

// work is the life of a worker process that is written in Go.
func work(r runner) error {
	do, known := map[runner]func(job) ([]timing, error){
		underPrettyplay: func(j job) ([]timing, error) { return runPrettyplay(j, true) },
		underNoReuse:    func(j job) ([]timing, error) { return runPrettyplay(j, false) },
		underRod:        runRod,
	}[r]
	if !known {
		return errors.New("-worker is for the program's own use")
	}
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	timings, err := do(j)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(os.Stdout).Encode(timings); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
