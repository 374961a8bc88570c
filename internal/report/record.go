// Package report keeps a JSON record of each scenario, and one self-contained
// HTML page of all the records in a folder.
package report

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/event"
)

// recordFormat changes when a field of [Record] changes its meaning.
const recordFormat = 1

// Status is how a scenario or a step ended.
type Status string

// The ways to end.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	// Partial is a scenario that did not fail but may have left steps out, or a
	// step that never ended.
	Partial Status = "partial"
	// Running is a scenario that has not been closed, or a test to which go test gave no verdict. No file in records has it.
	Running Status = "unfinished"
)

// Record is the latest run of one scenario.
type Record struct {
	Format int    `json:"format"`
	Key    string `json:"key"`
	// Instance tells apart, from 1, scenarios that were open at once under one key.
	Instance int `json:"instance"`
	// Package is the package's path in its module, and Dir its folder.
	Package string `json:"package"`
	Dir     string `json:"dir"`
	// ImportPath and Test are what go test calls the package and the test. Test is empty for a scenario without package testing.
	ImportPath string `json:"import_path,omitempty"`
	Test       string `json:"test,omitempty"`
	// CacheDir holds the key folders of the scenario's cache.
	CacheDir string      `json:"cache_dir"`
	Run      Run         `json:"run"`
	Status   Status      `json:"status"`
	Started  time.Time   `json:"started"`
	Millis   float64     `json:"duration_ms"`
	Usage    event.Usage `json:"usage"`
	Settings Settings    `json:"settings"`
	Steps    []Step      `json:"steps"`
	// Model says that a language model was configured. Without one, Usage counts the calls of the built-in resolver.
	Model bool `json:"model,omitempty"`
	// GoFailure is set when the test failed and none of its steps did.
	GoFailure *GoFailure `json:"go_failure,omitempty"`
	// GoCalls are what the test's own Go code did to the page between steps.
	GoCalls []GoCall `json:"go_calls,omitempty"`
	// Sessions holds, for each Session that this test ran itself, the numbers of its first and last step.
	Sessions map[string][2]int `json:"sessions,omitempty"`
	// Swept are the sentences whose entries the sweep deleted.
	Swept []string `json:"swept,omitempty"`

	// Go is what go test has said of this run. It is known only while the page is written.
	Go *GoResult `json:"-"`
}

// GoCall is a call such as Mock or SetClock, which no step file holds.
type GoCall struct {
	Name string `json:"name"`
	// After is the number of the step before it, or 0.
	After int `json:"after"`
}

// Run is the process that ran a scenario.
type Run struct {
	Started time.Time `json:"started"`
	// Filter is the flags of go test that left tests out, if any.
	Filter string `json:"filter,omitempty"`
}

// Settings are those that an export needs. None holds credentials.
type Settings struct {
	AppURL           string `json:"app_url,omitempty"`
	UploadRoot       string `json:"upload_root"`
	TestIDAttribute  string `json:"test_id_attribute"`
	StorageState     string `json:"storage_state,omitempty"`
	Screen           string `json:"screen"`
	AcceptDialogs    bool   `json:"accept_dialogs"`
	ActionMillis     int64  `json:"action_timeout_ms"`
	ExpectMillis     int64  `json:"expect_timeout_ms"`
	NavigationMillis int64  `json:"navigation_timeout_ms"`
	StepMillis       int64  `json:"step_timeout_ms"`

	Locale            string    `json:"locale,omitempty"`
	Timezone          string    `json:"timezone,omitempty"`
	ColorScheme       string    `json:"color_scheme,omitempty"`
	Geolocation       []float64 `json:"geolocation,omitempty"`
	Permissions       []string  `json:"permissions,omitempty"`
	IgnoreHTTPSErrors bool      `json:"ignore_https_errors,omitempty"`
	// Unexported names the settings in force that an exported Playwright spec does not get.
	Unexported []string `json:"unexported,omitempty"`
}

// Step is one step of a record.
type Step struct {
	Number int    `json:"number"`
	Group  string `json:"group,omitempty"`
	// Person is the name given to As, and Shared the key given to Shared or Session.
	Person string `json:"person,omitempty"`
	Shared string `json:"shared,omitempty"`
	// Callers are the Go file and line of the step, and of the calls that led there.
	Callers  []string          `json:"callers,omitempty"`
	Type     string            `json:"type"`
	Sentence string            `json:"sentence"`
	Status   Status            `json:"status"`
	Source   event.Source      `json:"source,omitempty"`
	Millis   float64           `json:"duration_ms"`
	Code     string            `json:"code,omitempty"`
	File     string            `json:"file,omitempty"`
	Params   map[string]string `json:"params,omitempty"`
	Captures map[string]string `json:"captures,omitempty"`
	Verdicts []Verdict         `json:"verdicts,omitempty"`
	// Heals are unified diffs of the code.
	Heals []string `json:"heals,omitempty"`
	Saved bool     `json:"saved,omitempty"`
	// NoFile says that there was nothing at File when the test ended.
	NoFile bool `json:"no_file,omitempty"`
	// NotSaved says why a save was skipped.
	NotSaved string `json:"not_saved,omitempty"`
	Failure  string `json:"failure,omitempty"`
	Snapshot string `json:"snapshot,omitempty"`
	// Screenshot is a PNG or JPEG of the page after the step. It is left out,
	// and SamePicture set, when the step before has the same one.
	Screenshot  []byte `json:"screenshot,omitempty"`
	SamePicture bool   `json:"same_picture,omitempty"`
	// Before marks a picture, snapshot and URL from just before the step's input.
	Before bool   `json:"before,omitempty"`
	URL    string `json:"url,omitempty"`
	// Target is where the picture shows the element that the step is about.
	Target *Box `json:"target,omitempty"`
	// TargetNote says why there is no Target, or what was done to show it.
	TargetNote string `json:"target_note,omitempty"`
	// Change holds the pictures of a comparison that failed.
	Change *baseline.Change `json:"change,omitempty"`
	// Waited names the requests and timers that held the step up.
	Waited []string `json:"waited,omitempty"`
	// Requests and Console are what the page did from this step's start to the
	// next one's. Omitted counts those that were over the limit.
	Requests []Request `json:"requests,omitempty"`
	Console  []Message `json:"console,omitempty"`
	Omitted  int       `json:"omitted,omitempty"`
}

// Verdict is one judgement of a step's failure.
type Verdict struct {
	Category    string `json:"category"`
	Explanation string `json:"explanation"`
}

// ID names the record's file and its place in the page.
func (r Record) ID() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d", r.Dir, r.Key, r.Instance))
	return fmt.Sprintf("%s-%x", cache.Folder(r.Key), sum[:6])
}

func recordsDir(dir string) string { return filepath.Join(dir, "records") }

func (r Record) path(dir string) string { return filepath.Join(recordsDir(dir), r.ID()+".json") }

// Records returns the records in the report at dir. With an error, it still
// returns those that it could read.
func Records(dir string) ([]Record, error) { return recordsIn(recordsDir(dir)) }

func recordsIn(folder string) ([]Record, error) {
	files, err := os.ReadDir(folder)
	var records []Record
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		r, readErr := readRecord(filepath.Join(folder, file.Name()))
		if readErr != nil {
			err = errors.Join(err, readErr)
			continue
		}
		records = append(records, r)
	}
	return records, err
}

func readRecord(path string) (r Record, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r); err != nil {
		return r, fmt.Errorf("%s is not a test record: %w", path, err)
	}
	if r.Format != recordFormat {
		return r, fmt.Errorf("%s is a record of format %d, and this version reads format %d", path, r.Format, recordFormat)
	}
	return r, nil
}
