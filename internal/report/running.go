package report

// A process that times out or is killed never closes its scenarios. So each open scenario keeps an outline in the report: a short
// record of its steps so far. Close replaces the outline with the full record.

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/gotest"
	"github.com/prettyplay/prettyplay/internal/safefile"
)

func runningDir(dir string) string { return filepath.Join(dir, "running") }

func (r Record) outlinePath(dir string) string { return filepath.Join(runningDir(dir), r.ID()+".json") }

// outlines returns the scenarios that are open, or were when their process ended.
func outlines(dir string) []Record {
	all, _ := recordsIn(runningDir(dir)) // there is mostly no such folder
	return all
}

// Unfinished reports whether a scenario that was opened in the package folder
// pkg after since has left no record: it is still running, or was killed.
func Unfinished(dir, pkg string, since time.Time) bool {
	return slices.ContainsFunc(outlines(dir), func(r Record) bool { return r.Dir == pkg && !r.Started.Before(since) })
}

// outline returns the record so far, without params or URLs, which may turn out to be credentials later.
func (r *Recorder) outline() Record {
	record := r.record
	record.Status, record.Millis, record.GoCalls, record.Sessions = Running, millis(time.Since(record.Started)), nil, nil
	for _, s := range r.ordered() {
		record.Steps = append(record.Steps, Step{
			Number: s.Number, Group: s.Group, Person: s.Person, Shared: s.Shared, Callers: s.Callers,
			Type: s.Type, Sentence: s.Sentence, Status: s.Status, Source: s.Source, Millis: s.Millis, Failure: s.Failure,
		})
	}
	for i, s := range slices.Backward(r.ordered()) {
		if r.timingOut && len(s.Screenshot) > 0 {
			last := &record.Steps[i]
			last.Screenshot, last.Before, last.Target, last.TargetNote = s.Screenshot, s.Before, s.Target, s.TargetNote
			break
		}
	}
	return record
}

// awaitTimeout arranges for the outline to include the last screenshot shortly before go test's -timeout. Writing it at every step
// would slow all runs for the sake of the few that hang. The caller holds mu.
func (r *Recorder) awaitTimeout() {
	timeout, _ := time.ParseDuration(gotest.Flag("timeout"))
	if timeout <= 0 {
		return
	}
	// Package testing starts its clock after TestMain has set things up, so this may be early, and is never late.
	r.lastCall = time.AfterFunc(time.Until(processStart.Add(timeout-min(timeout/5, 5*time.Second))), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.timingOut = true
		r.saveOutline()
	})
}

// cheapWrite is the longest that a write of the outline may take without delaying the next one.
const cheapWrite = 20 * time.Millisecond

// saveOutline writes the outline. After a slow write it puts the next one off, so that hundreds of parallel tests do not spend their
// time here. The caller holds mu. Errors are dropped, since Close will meet and report them too.
func (r *Recorder) saveOutline() {
	if r.closed || r.later != nil {
		return
	}
	if wait := time.Until(r.restUntil); wait > 0 {
		r.later = time.AfterFunc(wait, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.later = nil
			r.saveOutline()
		})
		return
	}
	began := time.Now()
	_ = writeOutline(r.dir, r.outline())
	if took := time.Since(began); took > cheapWrite {
		r.restUntil = time.Now().Add(min(10*took, 2*time.Second))
	}
}

func writeOutline(dir string, outline Record) error {
	unlock, err := safefile.LockDir(dir)
	if err != nil {
		return err
	}
	defer unlock()
	if err := writeJSON(outline.outlinePath(dir), outline); err != nil {
		return err
	}
	return extend(dir)
}

// writeJSON writes a file of the report. The caller holds the report's lock.
func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, append(data, '\n'))
}
