package devtools

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

func init() {
	on(tabEvents, (*tab).onConsole)
	on(tabEvents, (*tab).onException)
	// The browser's own lines, such as "Failed to load resource". A worker's come from its own session.
	on(tabEvents, func(t *tab, _ *session, e proto.LogEntryAdded) {
		m := protocol.ConsoleMessage{Type: strings.Replace(string(e.Entry.Level), "verbose", "debug", 1), Text: e.Entry.Text, URL: e.Entry.URL}
		if e.Entry.LineNumber != nil {
			m.Line = *e.Entry.LineNumber
		}
		t.emitIf(e.Entry.Source != proto.LogLogEntrySourceWorker, m)
	})
}

// remoteValue is the part of proto.RuntimeRemoteObject that a console prints.
type remoteValue struct {
	Type, Subtype, Description string
	Value                      json.RawMessage
	Preview                    *struct {
		Properties []struct{ Name, Value string }
	}
}

func (v remoteValue) String() string {
	var text string
	switch {
	case v.Type == "string" && json.Unmarshal(v.Value, &text) == nil:
		return text
	case v.Preview == nil || v.Description != "Object" && v.Subtype != "array":
		return cmp.Or(v.Description, string(v.Value), v.Type)
	}
	var items []string
	for _, p := range v.Preview.Properties {
		if v.Subtype != "array" {
			p.Value = p.Name + ": " + p.Value
		}
		items = append(items, p.Value)
	}
	if v.Subtype == "array" {
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "{" + strings.Join(items, ", ") + "}"
}

type (
	consoleAPICalled struct {
		Type       string
		Args       []remoteValue
		StackTrace struct{ CallFrames []proto.RuntimeCallFrame }
	}
	exceptionThrown struct {
		ExceptionDetails struct {
			Text      string
			Exception *remoteValue
		}
	}
)

func (consoleAPICalled) ProtoEvent() string { return proto.RuntimeConsoleAPICalled{}.ProtoEvent() }
func (exceptionThrown) ProtoEvent() string  { return proto.RuntimeExceptionThrown{}.ProtoEvent() }

func (t *tab) onConsole(_ *session, e consoleAPICalled) {
	words := make([]string, len(e.Args))
	for i, arg := range e.Args {
		words[i] = arg.String()
	}
	m := protocol.ConsoleMessage{Type: e.Type, Text: strings.Join(words, " ")}
	if frames := e.StackTrace.CallFrames; len(frames) > 0 {
		m.URL, m.Line, m.Column = frames[0].URL, frames[0].LineNumber, frames[0].ColumnNumber
	}
	t.emit(m)
}

var errorHead = regexp.MustCompile(`(?s)^([\w$]+)(?:: (.*))?$`)

func (t *tab) onException(_ *session, e exceptionThrown) {
	thrown := e.ExceptionDetails.Exception
	if thrown != nil && thrown.Subtype != "error" {
		t.emit(protocol.ExceptionThrown{Message: thrown.String()})
		return
	}
	stack := strings.TrimPrefix(e.ExceptionDetails.Text, "Uncaught ")
	if thrown != nil {
		stack = thrown.Description
	}
	exception := protocol.ExceptionThrown{Stack: stack}
	exception.Message, _, _ = strings.Cut(stack, "\n    at ")
	if head := errorHead.FindStringSubmatch(exception.Message); head != nil {
		exception.Name, exception.Message = head[1], head[2]
	}
	t.emit(exception)
}
