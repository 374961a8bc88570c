package report

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
)

// take sends the events of one step, which ends with the last of them.
func take(r *Recorder, number int, sentence string, events ...event.Event) {
	for _, e := range append([]event.Event{{Kind: event.StepStarted}}, events...) {
		e.Step, e.Sentence, e.Type = number, sentence, "action"
		r.Observe(e)
	}
}

var (
	replayed = event.Event{Kind: event.StepPassed, Source: event.FromCache, Code: "async function step() {}", Duration: 3 * time.Millisecond}
	broke    = event.Event{Kind: event.StepFailed, Source: event.FromCache, Text: "the total is wrong"}
)

// record leaves the record of a test with one step.
func record(t testing.TB, dir, key string, end event.Event) {
	r := NewRecorder(dir, "/pkg", key)
	take(r, 1, "click Pay", end)
	assert.NoError(t, r.Close(Outcome{}))
}

func records(t *testing.T, dir string) []Record {
	t.Helper()
	all, err := Records(dir)
	require.NoError(t, err)
	return all
}

func index(t *testing.T, dir string) string {
	t.Helper()
	data, err := os.ReadFile(Index(dir))
	require.NoError(t, err)
	return string(data)
}

// noise returns a PNG that compresses badly, all in shades of red.
func noise(t testing.TB, seed uint64) []byte {
	picture, random := image.NewRGBA(image.Rect(0, 0, 1280, 32)), rand.New(rand.NewPCG(seed, 0))
	for i := range 1280 * 32 {
		picture.Set(i%1280, i/1280, color.RGBA{uint8(200 + random.IntN(50)), 0, 0, 255})
	}
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, picture))
	return out.Bytes()
}

func TestEventsBecomeARecord(t *testing.T) {
	dir := t.TempDir()
	r := NewRecorder(dir, "/pkg", "TestPay")
	r.Observe(event.Event{Kind: event.GroupStarted, Group: "pay"})
	take(r, 1, "read it", event.Event{Kind: event.StepPassed, Source: event.FromCache, Code: "old", Duration: time.Millisecond})
	take(r, 2, "show it", event.Event{Kind: event.StepVerdict, Verdict: "rot", Text: "renamed"}, broke)
	// A group's recovery runs both again.
	r.Observe(event.Event{Kind: event.Healed, Step: 1, Diff: "-old\n+new\n"})
	r.Observe(event.Event{Kind: event.StepPassed, Step: 1, Source: event.FromHeal, Code: "new", Duration: time.Millisecond, Captures: map[string]string{"n": "7"}})
	r.Observe(event.Event{Kind: event.StepPassed, Step: 2, Source: event.FromCache, Params: map[string]string{"n": "7"}})
	r.Observe(event.Event{Kind: event.CacheSaved, Step: 1})
	r.Observe(event.Event{Kind: event.CacheSwept, Sentence: "click Old"})
	assert.True(t, Unfinished(dir, "/pkg", processStart))

	settings := config.Defaults()
	settings.AppURL, settings.Browser.Endpoint = "http://ada:hunter2@shop.test/app?token=hunter2", "ws://hunter2@cdp.test"
	require.NoError(t, r.Close(Outcome{Usage: event.Usage{Calls: 2, InputTokens: 9}, Settings: settings}))
	require.NoError(t, r.Close(Outcome{Failed: true}), "a second Close changes nothing")
	assert.False(t, Unfinished(dir, "/pkg", processStart))

	got := records(t, dir)[0]
	assert.Equal(t, Passed, got.Status)
	for i, s := range got.Steps {
		assert.Contains(t, s.Callers[1], "recorder_test.go:")
		got.Steps[i].Callers = nil
	}
	assert.Equal(t, []Step{
		{Number: 1, Type: "action", Sentence: "read it", Status: Passed, Source: event.FromHeal, Millis: 2, Code: "new",
			Captures: map[string]string{"n": "7"}, Heals: []string{"-old\n+new\n"}, Saved: true},
		{Number: 2, Type: "action", Sentence: "show it", Status: Passed, Source: event.FromCache,
			Params: map[string]string{"n": "7"}, Verdicts: []Verdict{{"rot", "renamed"}}},
	}, got.Steps)
	assert.Equal(t, []string{"click Old"}, got.Swept)
	assert.Equal(t, event.Usage{Calls: 2, InputTokens: 9}, got.Usage)
	assert.Equal(t, "http://shop.test/app", got.Settings.AppURL)
	assert.NotContains(t, fmt.Sprint(got), "hunter2")
}

func TestOnlyTroubleKeepsAFullPicture(t *testing.T) {
	a, b := noise(t, 1), noise(t, 2)
	steps := []Step{
		{Status: Passed, Screenshot: a, Snapshot: "page"},
		{Status: Passed, Screenshot: a},
		{Status: Passed, Screenshot: b, Heals: []string{"diff"}},
	}
	failed := slices.Clone(steps)
	dropDetail(failed, true, previews{})
	assert.Equal(t, steps[0], failed[0])
	dropDetail(steps, false, previews{})
	small, kind, err := image.Decode(bytes.NewReader(steps[0].Screenshot))
	require.NoError(t, err)
	assert.Equal(t, "jpeg", kind)
	assert.Equal(t, image.Rect(0, 0, 640, 16), small.Bounds())
	red, green, _, _ := small.At(639, 15).RGBA()
	assert.InDelta(t, 225, red>>8, 20)
	assert.InDelta(t, 0, green>>8, 20)
	assert.Empty(t, steps[0].Snapshot)
	assert.Equal(t, Step{Status: Passed, SamePicture: true}, steps[1])
	assert.Equal(t, b, steps[2].Screenshot)
}

func TestALargePageKeepsThePicturesThatMatter(t *testing.T) {
	r := Record{Status: Passed, Steps: []Step{{Screenshot: []byte("a")}, {SamePicture: true}, {Screenshot: []byte("b")}, {SamePicture: true}}}
	assert.Equal(t, []Step{{}, {}, {Screenshot: []byte("b")}, {SamePicture: true}}, fit(r, pictureBudget).Steps)
	assert.Equal(t, "a", string(fit(r, pictureBudget-1).Steps[0].Screenshot))
	r.Status = Failed
	assert.Equal(t, r, fit(r, pictureBudget))
}

func TestScenariosOfOneKey(t *testing.T) {
	dir := t.TempDir()
	first := NewRecorder(dir, "/pkg", "T")
	record(t, dir, "T", broke)
	require.NoError(t, first.Close(Outcome{}))
	assert.Len(t, records(t, dir), 2, "scenarios that overlap each keep a record")

	defer func(start time.Time) { processStart = start }(processStart)
	processStart = time.Now()
	record(t, dir, "T", replayed)
	assert.Len(t, records(t, dir), 1, "a later run replaces both")
	assert.NotContains(t, index(t, dir), broke.Text)
}

func TestASmallPageIsInOrderWithoutItsScript(t *testing.T) {
	dir := t.TempDir()
	record(t, dir, "TestA", replayed)
	record(t, dir, "TestZ", broke)
	assert.Less(t, strings.Index(index(t, dir), "TestZ"), strings.Index(index(t, dir), "TestA"))
}

func TestDamageIsRepaired(t *testing.T) {
	dir := t.TempDir()
	for i := range fewTests + 2 {
		record(t, dir, fmt.Sprint("Test", i), replayed)
	}
	stale := filepath.Join(dir, ".prettyplay-x.tmp")
	require.NoError(t, os.WriteFile(stale, nil, 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(recordsDir(dir), "bad.json"), []byte("{"), 0o666))
	require.NoError(t, os.WriteFile(Index(dir), []byte(index(t, dir)+`<details class="torn`), 0o666))

	record(t, dir, "TestLast", replayed)
	assert.NotContains(t, index(t, dir), "torn")
	assert.Equal(t, fewTests+3, strings.Count(index(t, dir), `<details class="test`))
	assert.NoFileExists(t, stale)
	_, err := Records(dir)
	assert.ErrorContains(t, err, "bad.json")
}

func TestSeveralPackagesAtOnce(t *testing.T) {
	const processes, tests = 4, 16
	var group sync.WaitGroup
	if dir := os.Getenv("REPORT_TEST_DIR"); dir != "" {
		for i := range tests {
			group.Go(func() {
				assert.NoError(t, NewRecorder(dir, fmt.Sprint("/pkg", os.Getpid()), fmt.Sprint("Test", i)).Close(Outcome{}))
			})
		}
		group.Wait()
		return
	}
	dir := t.TempDir()
	for range processes {
		group.Go(func() {
			cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			cmd.Env = append(os.Environ(), "REPORT_TEST_DIR="+dir)
			out, err := cmd.CombinedOutput()
			assert.NoError(t, err, "%s", out)
		})
	}
	group.Wait()
	all, page := records(t, dir), index(t, dir)
	require.Len(t, all, processes*tests)
	for _, r := range all {
		assert.Equal(t, 1, strings.Count(page, `id="`+r.ID()+`"`))
		assert.Equal(t, "-run=^TestSeveralPackagesAtOnce$", r.Run.Filter)
	}
}

func TestAnUnwritableFolderIsAnError(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(dir, nil, 0o666))
	assert.ErrorContains(t, NewRecorder(dir, "/pkg", "T").Close(Outcome{}), "cannot write the report in "+dir)
}

// The time per test should not grow with the number of tests.
func BenchmarkReport(b *testing.B) {
	for _, tests := range []int{100, 1000} {
		b.Run(fmt.Sprint(tests), func(b *testing.B) {
			for b.Loop() {
				dir := b.TempDir()
				for i := range tests {
					record(b, dir, fmt.Sprint("Test", i), replayed)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*tests), "ms/test")
		})
	}
}
