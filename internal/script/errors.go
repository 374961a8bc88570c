package script

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// CodeError is a fault that makes the code wrong on any page: bad syntax, an
// unknown method, option or name, or a limit passed. Step code cannot catch it.
type CodeError struct {
	Message string
	// Line is 0 when no one line is at fault. Text is that line of the code.
	Line int
	Text string
}

func (e *CodeError) Error() string { return withLine(e.Message, e.Line, e.Text) }

func wrongf(format string, args ...any) *CodeError {
	return &CodeError{Message: fmt.Sprintf(format, args...)}
}

// Thrown is an exception of the code's own making: a throw statement, or a
// TypeError that another page might not have caused.
type Thrown struct {
	Message string
	Line    int
	Text    string
}

func (e *Thrown) Error() string { return withLine(e.Message, e.Line, e.Text) }

// fault is an error and the line of code that met it.
type fault struct {
	err  error
	line int
}

// stop is why a run's context was cancelled. It does not unwrap to its fault,
// or every operation that it cuts short would seem to have failed in that way.
type stop struct{ fault }

func (*stop) Error() string { return "the step has ended" }
func (*stop) Unwrap() error { return context.Canceled }

// locate returns f's error with its line of code.
func (p *Program) locate(f fault) error {
	text := ""
	if lines := strings.Split(p.code, "\n"); f.line > 0 && f.line <= len(lines) {
		text = clip.Bytes(strings.Map(printable, callEndingAt(lines[:f.line])), 200)
	}
	switch e := f.err.(type) { //nolint:errorlint // only this package's own errors have a place for the line
	case *CodeError:
		return &CodeError{e.Message, f.line, text}
	case *Thrown:
		return &Thrown{e.Message, f.line, text}
	}
	return failure.Reword(f.err, withLine(f.err.Error(), f.line, text))
}

// callEndingAt returns the last of lines. If that only ends a call, as ".click();" does, the call's earlier lines are joined to
// it.
func callEndingAt(lines []string) string {
	last := lines[len(lines)-1]
	margin, text := last[:len(last)-len(strings.TrimLeft(last, " \t"))], strings.TrimSpace(last)
	for i := len(lines) - 2; i >= 0 && strings.IndexAny(strings.TrimSpace(last), ").") == 0; i-- {
		text = strings.TrimSpace(lines[i]) + text
		if !strings.HasPrefix(lines[i], margin+" ") && strings.IndexAny(text, ").") != 0 {
			break
		}
	}
	return strings.ReplaceAll(text, ",)", ")")
}

func withLine(message string, line int, text string) string {
	if line == 0 {
		return message
	}
	return fmt.Sprintf("%s\nline %d: %s", message, line, text)
}

func printable(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return ' '
	}
	return r
}
