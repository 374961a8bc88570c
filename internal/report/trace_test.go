package report

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// traced records a test whose click sent a request that failed, and whose next step ended with last.
func traced(t *testing.T, dir string, last event.Event) Record {
	r, log := NewRecorder(dir, "/pkg", "TestPay"), new(activity.Log)
	request := func(method, url string, status int) {
		log.Started(activity.Request{ID: "1", Method: method, URL: url})
		log.Answered("1", activity.Response{Status: status})
	}
	r.Watch(1, log)
	take(r, 1, "click Pay", replayed)
	r.Attach(1, View{Screenshot: noise(t, 1), Snapshot: "button Pay", Target: &Box{50, 25, 10, 50}, Before: true}, nil)
	for range mostLines + 5 {
		request("GET", "http://shop.test/"+strings.Repeat("a", 3000), 200)
	}
	request("POST", "/orders", 500)
	r.Watch(2, log)
	log.Logged(activity.Message{Type: "log", Text: "paying"})
	log.Threw(activity.Exception{Name: "TypeError", Message: "no order", Stack: "TypeError: no order\n    at pay"})
	take(r, 2, "it is paid", last)
	r.Attach(2, View{Screenshot: noise(t, 2)}, []string{"POST /orders"})
	require.NoError(t, r.Close(Outcome{}))
	return records(t, dir)[0]
}

func TestOnlyAFailedTestKeepsItsTrace(t *testing.T) {
	failed := traced(t, t.TempDir(), broke).Steps
	assert.Len(t, failed[0].Requests, mostLines)
	assert.Equal(t, 6, failed[0].Omitted)
	assert.Equal(t, 500, failed[0].Requests[mostLines-1].Status, "a failure is not among those left out")
	assert.Less(t, len(failed[0].Requests[0].URL), longestText+10)
	assert.Equal(t, "button Pay", failed[0].Snapshot)
	assert.Len(t, failed[1].Console, 2)

	passed := traced(t, t.TempDir(), replayed).Steps
	assert.Len(t, passed[0].Requests, 1)
	assert.Empty(t, passed[0].Snapshot)
	assert.Empty(t, passed[1].Waited)
	assert.Equal(t, []Message{{Type: Exception, Text: "TypeError: no order\n    at pay"}}, passed[1].Console)
}

func TestAFailureOutsideTheSteps(t *testing.T) {
	here, err := os.Getwd()
	require.NoError(t, err)
	hide := new(secret.Set)
	hide.Add("«secret»", "hunter2")
	dir := t.TempDir()
	fail := func(key string, body func(r *Recorder)) *GoFailure {
		done := make(chan struct{})
		go func() {
			defer func() { _ = recover(); close(done) }()
			r := NewRecorder(dir, here, key)
			defer r.Close(Outcome{Failed: true, Hide: hide})
			take(r, 1, "click Pay", replayed)
			body(r)
		}()
		<-done
		all := records(t, dir)
		return all[len(all)-1].GoFailure
	}
	fatal := fail("A", func(*Recorder) {
		runtime.Goexit() // as t.Fatal("hunter2") does
	})
	assert.Regexp(t, `^trace_test.go:\d+$`, fatal.Callers[0])
	assert.Equal(t, `runtime.Goexit() // as t.Fatal("«secret»") does`, fatal.Code)
	assert.True(t, fail("B", func(*Recorder) { panic("no") }).Panicked)
	assert.Equal(t, &GoFailure{Message: "no order for «secret»"}, fail("C", func(r *Recorder) {
		r.Observe(event.Event{Kind: event.GroupFailed, Err: errors.New("no order for hunter2")})
	}))
	assert.Nil(t, fail("D", func(r *Recorder) { take(r, 2, "it is paid", broke) }))
	assert.Equal(t, 2, strings.Count(index(t, dir), "<strong>The test failed in its own Go code"))
}

func TestEvidenceDoesNotPileUp(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	left := func(key string, age time.Duration) string {
		dir, err := WriteEvidence(key, View{Snapshot: "page"})
		require.NoError(t, err)
		require.NoError(t, os.Chtimes(dir, time.Time{}, processStart.Add(-age)))
		return dir
	}
	foreign := filepath.Join(temp, "other")
	require.NoError(t, os.Mkdir(foreign, 0o700))
	require.NoError(t, os.Chtimes(foreign, time.Time{}, processStart.Add(-2*evidenceLife)))
	thisRun, otherTest, earlierRun, old := left("A", -time.Second), left("B", time.Minute), left("A", time.Minute), left("C", 2*evidenceLife)
	for _, dir := range []string{left("A", -time.Second), thisRun, otherTest} {
		assert.FileExists(t, filepath.Join(dir, "snapshot.txt"))
	}
	assert.DirExists(t, foreign)
	assert.NoDirExists(t, earlierRun)
	assert.NoDirExists(t, old)
}
