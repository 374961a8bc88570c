package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/safefile"
)

var pruneCommand = command{
	name: "prune", arguments: "[REPORT_DIR...]", most: -1,
	summary: "find the step files of tests that no longer exist",
	help: `Lists the step files whose test took no part in the latest recorded run of its
package, and is no longer named in the test sources. It deletes them only with
--delete. Pinned and edited files that no step used are listed and never deleted.
A run that was filtered, failed or did not finish proves nothing: its
package is left alone, and the exit code is 1. REPORT_DIR defaults to report_dir.`,
	bind: func(flags *flag.FlagSet) action {
		remove := flags.Bool("delete", false, "delete the files")
		return func(args []string) (result, error) { return prune(args, *remove) }
	},
}

type pruning struct {
	// Stale are the files of tests that no longer exist.
	Stale   []stepFile `json:"stale"`
	Deleted bool       `json:"deleted"`
	// Kept are the files of tests that did not run, but may still exist.
	Kept []stepFile `json:"kept"`
	// Unused are a person's files that no step used. They are never deleted.
	Unused []stepFile `json:"unused"`
	// Problems say which caches were left alone, and which files could not be deleted.
	Problems []string `json:"problems"`
}

// A packageRun is the records of the latest run of one package.
type packageRun struct {
	report.Run
	records []report.Record
	// incomplete says why the run may have left tests out.
	incomplete string
}

func prune(dirs []string, remove bool) (result, error) {
	runs, err := latestRuns(dirs)
	if err != nil {
		return nil, err
	}
	// Packages may share a cache folder. Each of them then has a say.
	users := map[string][]string{}
	for _, pkg := range slices.Sorted(maps.Keys(runs)) {
		for _, r := range runs[pkg].records {
			if r.CacheDir != "" && !slices.Contains(users[r.CacheDir], pkg) {
				users[r.CacheDir] = append(users[r.CacheDir], pkg)
			}
		}
	}
	p := &pruning{Stale: []stepFile{}, Deleted: remove, Kept: []stepFile{}, Unused: []stepFile{}, Problems: []string{}}
	sources := &sourceNames{tests: map[string]map[string]map[string]bool{}, strings: map[string]bool{}}
	for _, cacheDir := range slices.Sorted(maps.Keys(users)) {
		if err := p.judge(cacheDir, users[cacheDir], runs, sources); err != nil {
			p.Problems = append(p.Problems, fmt.Sprintf("%s was left alone: %v", config.ShortPath(cacheDir), err))
		}
	}
	if remove {
		p.Stale = slices.DeleteFunc(p.Stale, func(f stepFile) bool {
			err := deleteStepFile(f.path)
			if err != nil {
				p.Problems = append(p.Problems, err.Error())
			}
			return err != nil
		})
	}
	return p, nil
}

// latestRuns returns the latest run of each package in the reports, by its folder.
func latestRuns(dirs []string) (map[string]*packageRun, error) {
	if len(dirs) == 0 {
		dirs = []string{""}
	}
	runs := map[string]*packageRun{}
	for _, dir := range dirs {
		dir, err := reportDir(dir)
		if err != nil {
			return nil, err
		}
		records, err := readRecords(dir)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			run := runs[r.Dir]
			if run == nil || r.Run.Started.After(run.Started) {
				run = &packageRun{Run: r.Run}
				runs[r.Dir] = run
				if report.Unfinished(dir, r.Dir, run.Started) {
					run.incomplete = "has not finished, or was killed"
				}
			}
			if r.Run.Started.Equal(run.Started) {
				run.add(r)
			}
		}
	}
	return runs, nil
}

func (run *packageRun) add(r report.Record) {
	for i := range r.Steps {
		r.Steps[i].Screenshot = nil // they are large
	}
	run.records = append(run.records, r)
	switch {
	case run.Filter != "":
		run.incomplete = "was filtered by " + run.Filter
	case r.Status == report.Failed:
		run.incomplete = "failed in " + r.Key
	}
}

// judge sorts the files in cacheDir that no record of its packages accounts for.
func (p *pruning) judge(cacheDir string, packages []string, runs map[string]*packageRun, sources *sourceNames) error {
	e := evidence{ran: map[string]bool{}, reached: map[string]bool{}, partial: map[string]bool{}, shared: map[string]bool{}, used: map[string]bool{}}
	started := time.Now()
	for _, pkg := range packages {
		run := runs[pkg]
		if run.incomplete != "" {
			return fmt.Errorf("the latest run of the package in %s %s, and only a full run shows which tests exist", config.ShortPath(pkg), run.incomplete)
		}
		if run.Started.Before(started) {
			started = run.Started
		}
		for _, r := range run.records {
			e.add(r)
		}
	}
	var err error
	if e.named, err = sources.thatMayUse(packages, runs); err != nil {
		return err
	}
	e.mentions = sources.mentions
	if _, err := os.Stat(cacheDir); os.IsNotExist(err) {
		return nil
	}
	files, err := findStepFiles(cacheDir)
	for _, f := range files {
		// Deeper files belong to another cache path.
		if f.err != nil || filepath.Dir(filepath.Dir(f.path)) != filepath.Clean(cacheDir) || e.used[filepath.Base(f.path)] {
			continue
		}
		f.Code = ""
		info, statErr := os.Stat(f.path)
		switch edited := f.entry.Edited(); {
		case e.ran[f.Key] && !e.shared[f.Key]:
			// The test sweeps the rest itself.
			if edited && !e.partial[f.Key] {
				p.Unused = append(p.Unused, f)
			}
		case statErr != nil || e.mayBeUsed(f) || !edited && info.ModTime().After(started):
			p.Kept = append(p.Kept, f)
		case edited:
			p.Unused = append(p.Unused, f)
		default:
			p.Stale = append(p.Stale, f)
		}
	}
	return err
}

// evidence is what is known of the tests that use one cache folder.
type evidence struct {
	ran, partial map[string]bool // keys
	// shared holds the keys of the shared flows that ran, and used the name of every file that a step used.
	shared, used map[string]bool
	// reached holds the keys that ran, and all their parent tests.
	reached map[string]bool
	// named reports whether the test sources hold a name.
	named func(name string) bool
	// mentions reports whether a string in any Go source, a helper's too, may give a text.
	mentions func(text string) bool
}

func (e evidence) add(r report.Record) {
	e.ran[r.Key] = true
	for _, s := range r.Steps {
		e.used[filepath.Base(s.File)] = true
		if s.Shared != "" {
			e.shared[s.Shared] = true
		}
	}
	if r.Status == report.Partial {
		e.partial[r.Key] = true
	}
	parts := strings.Split(r.Key, "/")
	for i := range parts {
		e.reached[strings.Join(parts[:i+1], "/")] = true
	}
}

// mayBeUsed reports whether a file that no step used may be wanted by a test that
// did not run. No test sweeps a shared flow, so its sentences are judged one by one.
func (e evidence) mayBeUsed(f stepFile) bool {
	if e.shared[f.Key] {
		return e.mentions(f.Text)
	}
	return e.mayExist(f.Key) || !strings.HasPrefix(f.Key, "Test") && e.mentions(f.Key)
}

// mayExist reports whether a test that left no record may only have been
// skipped: the first of its levels that did not run is still in the sources, or
// a parent stopped short.
func (e evidence) mayExist(key string) bool {
	parts := strings.Split(key, "/")
	level := 0
	for ; level < len(parts) && e.reached[strings.Join(parts[:level+1], "/")]; level++ {
		if e.partial[strings.Join(parts[:level+1], "/")] {
			return true
		}
	}
	// A subtest's name may itself hold slashes.
	for end := level + 1; end <= len(parts); end++ {
		if e.named(strings.Join(parts[level:end], "/")) {
			return true
		}
	}
	return e.named(key)
}

func deleteStepFile(path string) error {
	unlock, err := safefile.LockDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer unlock()
	if f := readStepFile(path); f.err != nil || f.entry.Edited() {
		return fmt.Errorf("%s has just changed, and was left alone", f.File)
	}
	for _, file := range append(cache.Baselines(path), path) {
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	_ = syscall.Rmdir(filepath.Dir(path)) // fails until the last file has gone
	return nil
}

func (p *pruning) ok() bool { return len(p.Problems) == 0 }

func (p *pruning) print(w io.Writer) {
	if len(p.Kept) > 0 {
		fmt.Fprintln(w, "Kept, since these tests did not run but may still exist:")
		printByTest(w, p.Kept)
		fmt.Fprintln(w)
	}
	printUnused(w, p.Unused)
	if len(p.Stale) > 0 {
		fmt.Fprintln(w, "These tests, or sentences of shared flows, no longer exist:")
		printByTest(w, p.Stale)
		fmt.Fprintln(w)
	}
	for _, problem := range p.Problems {
		fmt.Fprintln(w, problem)
	}
	switch files := counted(len(p.Stale), "step file"); {
	case p.Deleted:
		fmt.Fprintf(w, "Deleted %s.\n", files)
	case len(p.Stale) > 0:
		fmt.Fprintf(w, "Nothing was deleted. With --delete, %s would be.\n", files)
	case p.ok():
		fmt.Fprintln(w, "Nothing to prune.")
	}
}
