package bidi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

type logEntry struct {
	Type, Method, Level, Text string
	Source                    in
	Args                      []remoteValue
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
		for _, arg := range e.Args {
			if short, long := arg.preview(); long != "" {
				m.Text = strings.Replace(m.Text, short, long, 1)
			}
		}
		if m.Type == "warn" {
			m.Type = "warning"
		}
		if len(frames) > 0 {
			m.URL, m.Line, m.Column = frames[0].URL, frames[0].LineNumber, frames[0].ColumnNumber
		}
		n.tab.emit(m)
	}
}

// preview returns what the browser prints for an array or a plain object, and its members as Chromium prints them.
func (v remoteValue) preview() (short, long string) {
	var items []remoteValue
	var entries [][2]json.RawMessage
	var words []string
	switch {
	case v.Type == "array" && json.Unmarshal(v.Value, &items) == nil:
		for _, item := range items {
			words = append(words, item.word())
		}
		return fmt.Sprintf("Array(%d)", len(items)), "[" + strings.Join(words, ", ") + "]"
	case v.Type == "object" && json.Unmarshal(v.Value, &entries) == nil:
		for _, entry := range entries {
			var member remoteValue
			_ = json.Unmarshal(entry[1], &member) // what cannot be read is left blank
			words = append(words, remoteValue{Value: entry[0]}.word()+": "+member.word())
		}
		return fmt.Sprintf("Object(%d)", len(entries)), "{" + strings.Join(words, ", ") + "}"
	}
	return "", ""
}

// word is a member's value, or its type if it has members of its own.
func (v remoteValue) word() string {
	var value any
	_ = json.Unmarshal(v.Value, &value)
	switch value := value.(type) {
	case string:
		return value
	case float64, bool:
		return string(v.Value)
	}
	return v.Type
}

// logFailedLoad adds the line that Chromium's console has, so that a check for errors finds the same in both.
func (n *navigable) logFailedLoad(url, why string) {
	n.tab.emit(protocol.ConsoleMessage{Type: "error", Text: "Failed to load resource: " + why, URL: url})
}
