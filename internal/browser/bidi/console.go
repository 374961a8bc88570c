package bidi

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

type logEntry struct {
	Type, Method, Level, Text string
	Source                    in
	StackTrace                struct{ CallFrames []callFrame }
}

type callFrame struct {
	FunctionName, URL        string
	LineNumber, ColumnNumber int
}

func (e logEntry) context() string { return e.Source.Context }

var errorHead = regexp.MustCompile(`(?s)^([\w$]+): (.*)$`)

func (n *navigable) onLog(e logEntry) {
	frames := e.StackTrace.CallFrames
	if thrown, isValue := strings.CutPrefix(e.Text, "uncaught exception: "); e.Type == "javascript" && isValue {
		n.tab.emit(protocol.ExceptionThrown{Message: thrown})
	} else if head := errorHead.FindStringSubmatch(e.Text); e.Type == "javascript" && e.Level == "error" && head != nil {
		stack := []string{e.Text}
		for _, f := range frames {
			stack = append(stack, fmt.Sprintf("    at %s (%s:%d:%d)", cmp.Or(f.FunctionName, "<anonymous>"), f.URL, f.LineNumber+1, f.ColumnNumber+1))
		}
		n.tab.emit(protocol.ExceptionThrown{Name: head[1], Message: head[2], Stack: strings.Join(stack, "\n")})
	} else {
		m := protocol.ConsoleMessage{Type: cmp.Or(e.Method, e.Level), Text: e.Text}
		if m.Type == "warn" {
			m.Type = "warning"
		}
		if len(frames) > 0 {
			m.URL, m.Line, m.Column = frames[0].URL, frames[0].LineNumber, frames[0].ColumnNumber
		}
		n.tab.emit(m)
	}
}

// logFailedLoad adds the line that Chromium's console has, so that a check for errors finds the same in both.
func (n *navigable) logFailedLoad(url, why string) {
	n.tab.emit(protocol.ConsoleMessage{Type: "error", Text: "Failed to load resource: " + why, URL: url})
}
