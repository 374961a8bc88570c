package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	casesDir = "../../testdata/cases"
	// A step that should pass gets all the time it could need, and one that
	// should fail gets little. A slow machine then changes neither verdict.
	generous = 20 * time.Second
	brief    = 400 * time.Millisecond
	glance   = 100 * time.Millisecond
	// atOnce cases run together, since most of them spend their time waiting.
	atOnce = 4
)

// A testCase is a small site, the steps to run on it, and how they end.
type testCase struct {
	Name  string
	Pages map[string]string
	// Setup is an action that must pass. It keeps the preparation of a failing
	// action out of that action's brief time-out.
	Setup, Action, Assertion string
	// Checks follow those, one a line and without their "await expect". Each runs as it is and negated.
	// It begins with + if it holds, with - if its negation does, and with ? if neither does.
	Checks string
	// Want is Playwright's verdict.
	Want string
	// Misuse says that the failing call is wrong, rather than the page.
	Misuse bool
	// Ours is prettyplay's verdict where it differs on purpose, and Difference
	// quotes the words of the manual that say so.
	Ours, Difference string

	topic    string
	failsFor time.Duration // the time-out of a step that should fail
}

// A step is one run of step code.
type step struct {
	Name    string        `json:"name"`
	Code    string        `json:"code"`
	Timeout time.Duration `json:"timeoutNs"`
	// holds is set for one of a case's Checks.
	holds *bool
}

// steps returns the steps of c, timed for the verdict want.
func (c testCase) steps(s *site, want string) []step {
	var steps []step
	for _, part := range [][2]string{
		{"opening", "await page.goto('/');"}, {"setup", c.Setup}, {"action", c.Action}, {"assertion", c.Assertion},
	} {
		name, body := part[0], part[1]
		if body == "" {
			continue
		}
		timeout := generous
		if want == name+" fails" {
			timeout = c.failsFor
		}
		steps = append(steps, step{Name: name, Code: asFunction(s.expand(body)), Timeout: timeout})
	}
	for line := range strings.Lines(strings.TrimSpace(c.Checks)) {
		verdict, check, _ := strings.Cut(strings.TrimSpace(line), " ")
		at := strings.LastIndex(check, ").to") + 1
		forms := []string{check, check[:at] + ".not" + check[at:]}
		if verdict == "-" { // the one that holds waits for the page, so the other need not
			slices.Reverse(forms)
		}
		for i, form := range forms {
			holds := i == 0 && verdict != "?"
			timeout := map[bool]time.Duration{true: generous, false: glance}[holds]
			steps = append(steps, step{"expect" + form, asFunction("await expect" + form + ";"), timeout, &holds})
		}
	}
	return steps
}

func asFunction(body string) string {
	return "async function step({ page, expect, ui, params, secrets }) {\n" + body + "\n}"
}

// judge runs every step and compares the verdict with want. The assertion runs
// after a failed action too, to show that the action did no harm.
func judge(t *testing.T, steps []step, want string, run func(step) error) {
	t.Helper()
	var failed []string
	for _, s := range steps {
		if err := run(s); s.holds != nil {
			assert.Equal(t, *s.holds, err == nil, "%s: %v", s.Name, err)
		} else if err != nil {
			failed = append(failed, s.Name+" fails")
			t.Logf("%s: %v", s.Name, err)
		}
	}
	if got := cmp.Or(strings.Join(failed, ", "), "pass"); got != want {
		t.Errorf("the verdict is %q, want %q", got, want)
	}
}

// forEachCase runs test as the subtest topic/name of every case.
func forEachCase(t *testing.T, test func(*testing.T, testCase)) {
	queue := make(chan testCase)
	cases := loadCases(t)
	var workers sync.WaitGroup
	for range atOnce {
		workers.Go(func() {
			for c := range queue {
				t.Run(c.topic+"/"+c.Name, func(t *testing.T) { test(t, c) })
			}
		})
	}
	for _, c := range cases {
		queue <- c
	}
	close(queue)
	workers.Wait()
}

// loadCases reads steps.json and the TOML file of each topic.
func loadCases(t *testing.T) []testCase {
	t.Helper()
	topics, err := filepath.Glob(filepath.Join(casesDir, "*.toml"))
	require.NoError(t, err)
	var all []testCase
	for _, path := range append([]string{filepath.Join(casesDir, "steps.json")}, topics...) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var file struct {
			TimeoutMS int        `json:"timeout_ms"`
			Cases     []testCase `json:"cases" toml:"case"`
		}
		topic, format, _ := strings.Cut(filepath.Base(path), ".")
		if format == "json" {
			err = json.Unmarshal(data, &file)
		} else {
			err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file)
		}
		require.NoError(t, err, path)
		require.NotEmpty(t, file.Cases, path)
		for _, c := range file.Cases {
			c.topic, c.failsFor = topic, cmp.Or(time.Duration(file.TimeoutMS)*time.Millisecond, brief)
			all = append(all, c)
		}
	}
	return all
}

// uploadRoot is the folder that the cases' file names are relative to.
func uploadRoot(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join(casesDir, "uploads"))
	require.NoError(t, err)
	return dir
}
