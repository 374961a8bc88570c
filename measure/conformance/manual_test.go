package conformance

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/script"
)

// manualSection returns the text under a heading of the step language's reference.
func manualSection(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/internals/step-language.md")
	require.NoError(t, err)
	_, rest, found := strings.Cut(string(page), "\n## "+heading)
	require.True(t, found, "the reference has no section %q", heading)
	section, _, _ := strings.Cut(rest, "\n## ")
	return section
}

// TestCasesAreWellFormed also holds every difference from Playwright to the manual.
func TestCasesAreWellFormed(t *testing.T) {
	listed := strings.Join(strings.Fields(manualSection(t, "Differences from Playwright")), " ")
	verdicts := []string{"pass", "action fails", "assertion fails"}
	seen := map[string]bool{}
	for _, c := range loadCases(t) {
		name := c.topic + "/" + c.Name
		assert.False(t, seen[name], "two cases are named %s", name)
		seen[name] = true
		assert.Contains(t, c.Pages, "/", name)
		assert.Contains(t, verdicts, c.Want, name)
		if c.Ours == "" && c.Difference == "" {
			continue
		}
		assert.Contains(t, verdicts, c.Ours, name)
		assert.NotEqual(t, c.Want, c.Ours, name)
		assert.True(t, c.Difference != "" && strings.Contains(listed, c.Difference),
			"%s differs from Playwright, but the manual does not say %q", name, c.Difference)
	}
}

// TestCasesCoverTheLanguage reads the reference's tables, which are made from the
// language's own. Each method must be in a case on which both runners agree, and
// each of its options in a case with it.
func TestCasesCoverTheLanguage(t *testing.T) {
	var codes []string
	for _, c := range loadCases(t) {
		if c.Ours == "" {
			codes = append(codes, c.Setup+c.Action+c.Assertion+c.Checks)
		}
	}
	used := func(call, option string) bool {
		asKey := regexp.MustCompile(`[{,] ` + option + `\b`)
		return slices.ContainsFunc(codes, func(code string) bool {
			return strings.Contains(code, call) && (option == "" || asKey.MatchString(code))
		})
	}
	// Nearly every method has these, and one piece of code serves them all.
	common := []string{"signal", "timeout", "noWaitAfter"}
	for _, option := range common {
		assert.True(t, used(".", option), "no case uses the option %s", option)
	}

	for _, word := range script.Words() {
		assert.True(t, used("ui."+word+"(", ""), "no case calls ui.%s()", word)
	}
	for _, matcher := range script.SeeingMatchers() {
		assert.True(t, used("."+matcher+"(", ""), "no case calls %s()", matcher)
	}

	methodName := regexp.MustCompile("`(\\w+)\\(")
	object, methods := "", 0
	for line := range strings.Lines(manualSection(t, "Methods")) {
		if title, ok := strings.CutPrefix(strings.TrimSpace(line), "### "); ok {
			// The cases call these objects by the same names.
			object = map[string]string{
				"keyboard": "keyboard", "mouse": "mouse", "dialog": "dialog", "download": "download",
				"filechooser": "chooser", "response": "response", "On expect itself": "expect",
			}[title]
		}
		cells := strings.Split(line, "|")
		if len(cells) != 4 {
			continue
		}
		for _, name := range methodName.FindAllStringSubmatch(cells[1], -1) {
			if name[1] == "toHaveScreenshot" { // it needs a run before it; TestPicturesRunUnderPlaywright of the command has both
				continue
			}
			methods++
			call := object + "." + name[1] + "("
			assert.True(t, used(call, ""), "no case calls %s)", call)
			for option := range strings.SplitSeq(strings.TrimSpace(cells[2]), ", ") {
				if option != "none" && !slices.Contains(common, option) {
					assert.True(t, used(call, option), "no case calls %s) with %s", call, option)
				}
			}
		}
	}
	require.Greater(t, methods, 100, "the tables have changed their form")
}
