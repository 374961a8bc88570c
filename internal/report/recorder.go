package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/gotest"
	"github.com/prettyplay/prettyplay/internal/safefile"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Outcome is what only the scenario knows when it ends.
type Outcome struct {
	// Partial reports that steps may have been left out, by a skip or a filter.
	Failed, Partial bool
	Usage           event.Usage
	Model           bool
	Settings        config.Settings
	// CacheDir is <cache_root>/<cache_path>.
	CacheDir string
	Hide     *secret.Set
}

// Recorder builds the record of one scenario from its events. It is safe for
// concurrent use.
type Recorder struct {
	dir string

	mu       sync.Mutex
	record   Record
	steps    map[int]*Step
	starts   map[*activity.Log][]start
	previews previews
	// groupError is the first error with which a group ended.
	groupError string
	closed     bool
	hide       *secret.Set
	note       noteKeeper
	// restUntil is the earliest time for the next write of the outline. later is the timer of a write that is put off until then.
	restUntil time.Time
	later     *time.Timer
	// lastCall goes off shortly before go test's -timeout, and sets timingOut.
	lastCall  *time.Timer
	timingOut bool
}

var (
	processStart = time.Now()
	// recording holds the path of every record whose scenario is open.
	recording sync.Map
)

// NewRecorder starts the record of the scenario key, in the package whose folder
// is pkg, for the report in dir. It must be closed.
func NewRecorder(dir, pkg, key string) *Recorder {
	record := Record{
		Format: recordFormat, Key: key, Dir: pkg, Package: config.PackagePath(pkg), ImportPath: gotest.ImportPath(), Started: time.Now(),
		Run:      Run{Started: processStart, Filter: gotest.Given("run", "skip", "short", "failfast")},
		Sessions: map[string][2]int{},
	}
	for taken := true; taken; {
		record.Instance++
		_, taken = recording.LoadOrStore(record.path(dir), true)
	}
	r := &Recorder{dir: dir, record: record, steps: map[int]*Step{}, starts: map[*activity.Log][]start{}, previews: previews{}}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.saveOutline()
	r.awaitTimeout()
	return r
}

// Hides names the scenario's secrets, so that they are kept out of Go's messages too.
func (r *Recorder) Hides(hide *secret.Set) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hide = hide
	r.saveNote()
}

// saveNote writes the [secretNote] at once, since the process may end at any moment. If it fails, Close will fail too.
func (r *Recorder) saveNote() { _ = r.note.update(r.dir, r.record, r.hide) }

// BelongsTo notes the name of the Go test whose scenario this is. A nil recorder notes nothing.
func (r *Recorder) BelongsTo(test string) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.Test = test
	r.saveNote()
	r.saveOutline()
}

// Observe adds an event to the record. It is called on the goroutine of the test.
func (r *Recorder) Observe(e event.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e.Kind == event.CacheSwept {
		r.record.Swept = append(r.record.Swept, e.Sentence)
	}
	if e.Kind == event.GroupFailed && e.Err != nil {
		r.groupError = cmp.Or(r.groupError, e.Err.Error())
	}
	if e.Step == 0 {
		return
	}
	s := r.step(e.Step)
	switch e.Kind {
	case event.StepStarted:
		s.Group, s.Type, s.Sentence, s.Person, s.Shared = e.Group, e.Type, e.Sentence, e.Person, e.Shared
		s.Callers = places(r.record.Dir, testFrames(gotest.Stack()))
	case event.StepVerdict:
		s.Verdicts = append(s.Verdicts, Verdict{e.Verdict, e.Text})
	case event.Healed:
		s.Heals = append(s.Heals, e.Diff)
	case event.CacheSaved:
		s.Saved = true
	case event.CacheSkipped:
		s.NotSaved = e.Text
	case event.StepPassed:
		s.end(e, Passed, "")
	case event.StepFailed:
		s.end(e, Failed, e.Text)
	}
	if e.Kind == event.StepStarted || e.Kind == event.StepFinished {
		r.saveNote()
		r.saveOutline()
	}
}

// end takes the step's result. A group's recovery may end a step again.
func (s *Step) end(e event.Event, status Status, failure string) {
	s.Status, s.Failure, s.Source, s.Code, s.File = status, failure, e.Source, strings.TrimSpace(e.Code), e.File
	s.Params, s.Captures = maps.Clone(e.Params), maps.Clone(e.Captures)
	s.Millis += millis(e.Duration)
	if e.Sentence != "" {
		s.Type, s.Sentence = e.Type, e.Sentence
	}
}

// GoCall notes that the test's Go code called the named method, after the steps
// so far. A nil recorder notes nothing.
func (r *Recorder) GoCall(name string) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	call := GoCall{name, r.lastStep()}
	if !slices.Contains(r.record.GoCalls, call) {
		r.record.GoCalls = append(r.record.GoCalls, call)
	}
}

// Session notes that the steps from now until end is called are those of the Session key.
func (r *Recorder) Session(key string) (end func()) {
	if r == nil {
		return func() {}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	first := r.lastStep() + 1
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.record.Sessions[key] = [2]int{first, r.lastStep()}
	}
}

func (r *Recorder) lastStep() (last int) {
	for number := range r.steps {
		last = max(last, number)
	}
	return last
}

func (r *Recorder) ordered() []*Step {
	return slices.SortedFunc(maps.Values(r.steps), func(a, b *Step) int { return a.Number - b.Number })
}

func (r *Recorder) step(number int) *Step {
	if r.steps[number] == nil {
		r.steps[number] = &Step{Number: number, Status: Partial}
	}
	return r.steps[number]
}

// Close writes the record and brings the page up to date. A second Close does nothing.
func (r *Recorder) Close(o Outcome) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	r.closed, r.hide = true, o.Hide
	for _, timer := range []*time.Timer{r.later, r.lastCall} {
		if timer != nil {
			timer.Stop()
		}
	}
	record := r.finish(o)
	// Under -count, a run that passes must not take the place of one that has failed.
	if record.Status != Failed || record.Test == "" {
		defer recording.Delete(record.path(r.dir))
	}
	return r.locked(func() error { return errors.Join(r.note.update(r.dir, record, o.Hide), save(r.dir, record)) })
}

// FailAfterClose notes that the test has failed since its scenario was closed. It is called on the goroutine of the test.
func (r *Recorder) FailAfterClose() error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.locked(func() error {
		record, err := readRecord(r.record.path(r.dir))
		if err != nil || record.Status == Failed || !record.Started.Equal(r.record.Started) { // failed already, or replaced by a later scenario with this key
			return nil // Close has said why there is no record
		}
		record.Status, record.GoFailure = Failed, r.goFailure(r.hide)
		recording.Store(record.path(r.dir), true)
		return save(r.dir, record)
	})
}

func (r *Recorder) locked(write func() error) error {
	unlock, err := safefile.LockDir(r.dir)
	if err == nil {
		defer unlock()
		err = write()
	}
	if err != nil {
		return fmt.Errorf("cannot write the report in %s: %w", r.dir, err)
	}
	return nil
}

func (r *Recorder) goFailure(hide *secret.Set) *GoFailure {
	stopped := stoppedAt(r.record.Dir)
	stopped.Message, stopped.Code = cut(hide.Scrub(r.groupError)), cut(hide.Scrub(stopped.Code))
	return &stopped
}

func (r *Recorder) finish(o Outcome) Record {
	record := r.record
	record.Millis = millis(time.Since(record.Started))
	record.CacheDir, record.Model = o.CacheDir, o.Model
	record.Usage, record.Settings = o.Usage, exportable(o.Settings)
	for log, starts := range r.starts {
		r.shareOut(log.Since(0), starts)
	}
	record.Steps = make([]Step, 0, len(r.steps))
	for _, s := range r.ordered() {
		s.scrub(o.Hide)
		if _, err := os.Stat(s.File); s.File != "" && err != nil {
			s.NoFile = true
		}
		record.Steps = append(record.Steps, *s)
	}
	switch {
	case slices.ContainsFunc(record.Steps, func(s Step) bool { return s.Status == Failed }):
		record.Status = Failed
	case o.Failed:
		record.Status, record.GoFailure = Failed, r.goFailure(o.Hide)
	case o.Partial:
		record.Status = Partial
	default:
		record.Status = Passed
	}
	dropDetail(record.Steps, record.Status == Failed, r.previews)
	return record
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func exportable(s config.Settings) Settings {
	app := ""
	if u, err := url.Parse(s.AppURL); err == nil {
		app = (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
	}
	var unexported []string
	for name, set := range map[string]bool{
		"browser.headers": len(s.Browser.Headers) > 0, "browser.http_credentials": s.Browser.HTTPCredentials != "", "page_errors": s.PageErrors == "fail",
	} {
		if set {
			unexported = append(unexported, name)
		}
	}
	slices.Sort(unexported)
	return Settings{
		AppURL:            app,
		UploadRoot:        s.UploadRoot,
		TestIDAttribute:   s.TestIDAttribute,
		StorageState:      s.StorageState,
		Screen:            s.Browser.Screen,
		AcceptDialogs:     s.Browser.AcceptDialogs,
		ActionMillis:      s.ActionTimeout.Milliseconds(),
		ExpectMillis:      s.ExpectTimeout.Milliseconds(),
		NavigationMillis:  s.NavigationTimeout.Milliseconds(),
		StepMillis:        s.StepTimeout.Milliseconds(),
		Locale:            s.Browser.Locale,
		Timezone:          s.Browser.Timezone,
		ColorScheme:       s.Browser.ColorScheme,
		Geolocation:       s.Browser.Geolocation,
		Permissions:       s.Browser.Permissions,
		IgnoreHTTPSErrors: s.Browser.IgnoreHTTPSErrors,
		Unexported:        unexported,
	}
}

// save replaces a scenario's outline with its record. The caller holds the lock of dir.
func save(dir string, record Record) error {
	if err := writeJSON(record.path(dir), record); err != nil {
		return err
	}
	_ = os.Remove(record.outlinePath(dir))
	dropped := dropLaterInstances(dir, record)
	_ = os.Remove(runningDir(dir)) // fails until the last outline has gone
	if dropped || overturnsGo(dir, record) {
		return rebuild(dir)
	}
	return extend(dir, record)
}

// dropLaterInstances removes what an earlier run recorded for scenarios under
// this key that this run has not opened, and reports whether there was any.
func dropLaterInstances(dir string, record Record) (dropped bool) {
	for found := true; found; {
		record.Instance++
		found = false
		_, open := recording.Load(record.path(dir))
		for _, path := range []string{record.path(dir), record.outlinePath(dir)} {
			old, err := readRecord(path)
			if found = found || err == nil; err == nil && !open && !old.Run.Started.Equal(processStart) {
				dropped = os.Remove(path) == nil || dropped
			}
		}
	}
	return dropped
}

// Index returns the path of the page of the report in dir.
func Index(dir string) string { return filepath.Join(dir, "index.html") }
