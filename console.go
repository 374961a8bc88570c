package prettyplay

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// console makes a test's output read as its scenario. Lines wait until the step
// returns, so that go test gives them the line of the step.
type console struct {
	mu    sync.Mutex
	t     testing.TB // the test whose step is running
	lines []string
	depth int // of groups
}

func (c *console) event(e Event) {
	switch e.Kind {
	case StepPassed:
		verb := "step  "
		if e.Type == "assertion" {
			verb = "expect"
		}
		if e.Person != "" {
			verb += " " + e.Person + ":"
		}
		c.add(fmt.Sprintf("%s %s  [%s, %v]", verb, e.Sentence, e.Source, rounded(e.Duration)))
	case Healed:
		c.add(fmt.Sprintf("healed %s\n%s", e.Sentence, strings.TrimSpace(e.Diff)))
	case CacheSkipped:
		c.add(fmt.Sprintf("not saved: %s: %s", e.Sentence, e.Text))
	case CacheSwept:
		c.add(fmt.Sprintf("swept the unused step %q: %s", e.Sentence, e.File))
	case GroupStarted:
		c.add("group  " + e.Group)
		c.indent(1)
	case GroupFinished:
		c.indent(-1)
	default:
	}
}

func rounded(d time.Duration) time.Duration {
	if d < 10*time.Millisecond {
		return d.Round(100 * time.Microsecond)
	}
	return d.Round(time.Millisecond)
}

func (c *console) indent(by int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.depth += by
}

func (c *console) add(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lines = append(c.lines, strings.Repeat("  ", c.depth)+failure.Printable(line))
}

// writeNow writes a line that cannot wait.
func (c *console) writeNow(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = fmt.Fprintln(c.t.Output(), failure.Printable(line)) // a test's output does not fail
}

func (c *console) switchTo(t testing.TB) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.t = t
}

func (c *console) flush(t testing.TB) {
	t.Helper()
	c.mu.Lock()
	lines := c.lines
	c.lines = nil
	c.mu.Unlock()
	for _, line := range lines {
		t.Log(line)
	}
}
