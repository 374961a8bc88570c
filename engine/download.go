package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// downloaded notices that an action brought a file where the test looks for a page.
func (s *Step) downloaded(action *Step) string {
	name := s.page.live().JustDownloaded()
	calls := func(step *Step, event string) bool {
		return slices.ContainsFunc(step.run.Trace, func(c script.Call) bool {
			return c.Op.Method == "waitForEvent" && op.Source(c.Op.Args) == op.Source([]any{event})
		})
	}
	// Nobody expects a spreadsheet to open, unless the step waits for a tab.
	if name == "" || calls(action, "download") || !strings.EqualFold(path.Ext(name), ".pdf") && !calls(s, "popup") {
		return ""
	}
	return fmt.Sprintf("%q was downloaded, not opened%s", shorten(s.cfg.Hide.Redact(name), 40), s.after(action))
}
