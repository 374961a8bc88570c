package flowtest

import (
	"fmt"
	"strings"
	"testing"
)

func TestAFlowThatDoesNotHoldFails(t *testing.T) {
	const app = "=== flow\n--- /\n<button onclick='window.hit=1'>Save</button>\n--- steps\n"
	for want, rest := range map[string]string{
		"passed, and must fail":       `no the page shows "Save"`,
		"this is false in the page":   "do click Save\njs window.hit === 2",
		"green on the broken page":    "do click Save\n--- red",
		"the failure says":            "stop click Cancel\nsays no such words",
		"after a harmless change":     "do click Save\n--- settings\naction_timeout = 0.2\n--- /\n<p>Gone\n--- green",
		"on the broken page (strict:": "do click Save\n--- settings\nno_such_setting = 1\n--- red",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			file, err := parse(strings.ReplaceAll(app+rest, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			if err := runFlow(file.Flows[0], NewPackages(nil), t.TempDir()); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAMistypedFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"--- steps":                    "no line starts",
		"=== a\n--- /\nhi":             "no --- steps",
		"=== a\n--- red\n--- steps":    "comes before",
		"=== a\n--- step":              "unknown block",
		"=== a\n--- / delay=1s":        "unknown option",
		"=== a\n--- steps\nclick Save": "starts with none of",
	} {
		if _, err := parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
