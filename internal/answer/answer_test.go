package answer

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALineReadsBackAsItWasWritten(t *testing.T) {
	parts := []string{
		"a timer of 1500 ms", "POST /graphql (Pay)", "GET /jobs/* answered 503", "PUT https://api.example.com/x got no answer", "7 more",
		"1 reply from socket /ws", "2 to 14 messages from stream /events", "at least 1 reply to each input from a worker", "0 to 1 message from another window",
		"busy sign [data-state=running]", "busy sign 'saving'", "an alert", "a fault in the page", "new words #3fa2", "in 3 s",
		"not waiting for GET /poll", "not waiting for #00ff from socket /ws", "not waiting for repeats of GET /status", "not waiting for a timer of 300 ms",
		"not waiting for ticker #ea8b08",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var some []string
		for _, part := range parts {
			if random.IntN(3) == 0 {
				some = append(some, part)
			}
		}
		if line := strings.Join(some, "; "); line != "" {
			a, err := Parse(strings.ReplaceAll(line, "; ", " ;  "))
			require.NoError(t, err)
			require.Equal(t, line, a.String())
		}
	}
}

func TestALineThatCannotBeReadIsNoAnswer(t *testing.T) {
	a, err := Parse("POST /save; two replies")
	assert.ErrorContains(t, err, `"two replies"`)
	assert.False(t, a.Known())
}

func newTestTracker() *Tracker {
	return NewTracker(App{
		Origins: func() []string { return []string{"https://www.example.com"} }, Timeout: 5 * time.Second,
		Redact: strings.NewReplacer("kettle", "«secret»").Replace,
	})
}

func TestANameHoldsNoData(t *testing.T) {
	for request, name := range map[string]string{
		"GET https://api.example.com/v2/jobs/17/status?token=x": "GET /v2/jobs/*/status",
		"POST http://127.0.0.1:4711/reset/SflKxwRJSMeKKFQT":     "POST /reset/*",
		"GET https://www.example.com/users/ada@example.com":     "GET /users/*",
		"GET https://www.example.com/invite/kettle/":            "GET /invite/*/",
		"GET https://ada:pw@stats.test/a;b/userProfile.json":    "GET https://stats.test/*/userProfile.json",
	} {
		assert.Equal(t, name, newTestTracker().name(request))
		if !strings.Contains(request, "ada:pw") {
			assert.Regexp(t, regexp.MustCompile(pattern([]string{name})), request)
		}
	}
}

// replay returns a tracker that expects line, and whose click has gone to a socket.
func replay(t *testing.T, line string, at time.Time) *Tracker {
	a, err := Parse(line)
	require.NoError(t, err)
	tracker := newTestTracker()
	tracker.Expect(a)
	tracker.Input("click", at)
	tracker.Note("tab", News{Sent: "socket /ws"}, at)
	return tracker
}

func TestOnlyTheLeastNumberOfMessagesIsRequired(t *testing.T) {
	start := time.Now()
	tracker := replay(t, "2 to 4 replies from socket /ws", start)
	hear := func() { tracker.Note("tab", News{Heard: "socket /ws", Kind: "x"}, start) }
	state := func(after time.Duration) (bool, []string) {
		waiting, open := tracker.Waiting(false, nil, true, start.Add(after))
		return waiting, tracker.Describe(open)
	}
	hear()
	waiting, open := state(time.Hour)
	assert.True(t, waiting)
	assert.Equal(t, []string{"2 to 4 replies from socket /ws (1 came)"}, open)
	hear()
	waiting, open = state(time.Second)
	assert.True(t, waiting)
	assert.Empty(t, open)
	waiting, _ = state(patience)
	assert.False(t, waiting)
	hear()
	hear()
	waiting, _ = state(0)
	assert.False(t, waiting)
}

func TestALineThatExpectsNoMessageWaitsForNone(t *testing.T) {
	start := time.Now()
	waiting, _ := replay(t, "0 messages from another window", start).Waiting(false, nil, true, start)
	assert.False(t, waiting)
}

func TestSlowWorkWhoseSignIsMissingGetsItsTime(t *testing.T) {
	start := time.Now()
	for signed, work := range map[bool][]Open{false: nil, true: {{Sign: `"working"`}}} {
		tracker := replay(t, "1 to 2 replies from socket /ws; busy sign 'working'; in 3 s", start)
		tracker.Note("tab", News{Heard: "socket /ws", Kind: "x"}, start)
		tracker.Waiting(signed, work, false, start)
		waiting, _ := tracker.Waiting(false, nil, false, start.Add(3*time.Second))
		assert.Equal(t, !signed, waiting)
	}
}

func TestTheSameControlBringsTheSameAnswer(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"POST /login; GET /home", "POST /login; GET /start; GET /news"}:                         true,
		{"POST /pay", "POST /print"}:                                                             false,
		{"POST /graphql (Pay)", "POST /graphql (Print)"}:                                         false,
		{"POST /pay", "nothing"}:                                                                 false,
		{"GET /orders", "GET /orders; GET /count"}:                                               true,
		{"new words #1111", "new words #2222"}:                                                   false,
		{"1 reply from socket /ws; new words #1111", "1 reply from socket /ws; new words #1111"}: true,
	} {
		a, _ := Parse(pair[0])
		b, _ := Parse(pair[1])
		assert.Equal(t, same, a.Same(b), pair)
	}
}

func TestWhatLeavesAnAnswerInDoubt(t *testing.T) {
	const app = "https://www.example.com"
	for _, c := range []struct {
		line  string
		news  News
		doubt string
	}{
		{"", News{Request: "GET " + app + "/upgrade", Status: 501}, ""},
		{"", News{Request: "POST " + app + "/save", Status: 501}, "POST /save answered 501"},
		{"GET /upgrade", News{Request: "GET " + app + "/upgrade", Status: 501}, "GET /upgrade answered 501"},
		{"POST /login; 1 reply from a worker", News{Request: "POST " + app + "/login", Status: 200}, ""},
		{"1 reply from a worker", News{Changed: true}, "nothing was sent to a worker"},
	} {
		now := time.Now()
		tracker := replay(t, c.line, now)
		tracker.Note("tab", News{Opened: "a worker"}, now)
		tracker.Note("tab", c.news, now)
		doubt, _ := tracker.Doubt()
		assert.Equal(t, c.doubt, doubt, c)
	}
}
