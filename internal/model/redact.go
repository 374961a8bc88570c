package model

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/failure"
)

const maxMessage = 1500 // runes

var handle = regexp.MustCompile(`\bsecrets\b(\.\w+)?`)

// redact hides the scenario's secrets, but spares the names by which code refers
// to them. A test account's password is often "secret" or "password", and masking
// that inside secrets.password would break every step function.
func (c *Client) redact(text string) string {
	var out strings.Builder
	end := 0
	for _, m := range handle.FindAllStringIndex(text, -1) {
		if name := text[m[0]:m[1]]; c.secrets.Redact(name) != name {
			out.WriteString(c.secrets.Redact(text[end:m[0]]) + name)
			end = m[1]
		}
	}
	return out.String() + c.secrets.Redact(text[end:])
}

// message formats a line that is fit for a log, whatever a provider put in it.
func (c *Client) message(format string, args ...any) string {
	line := []rune(c.redact(fmt.Sprintf(format, args...)))
	for i, r := range line {
		if unicode.IsControl(r) {
			line[i] = ' '
		}
	}
	if len(line) > maxMessage {
		return string(line[:maxMessage]) + "…"
	}
	return string(line)
}

func (c *Client) unavailable(cause error, format string, args ...any) error {
	return &askError{text: c.message(format, args...), cause: cause}
}

// askError answers errors.Is for its cause without unwrapping to it, since the
// cause's own text is not redacted.
type askError struct {
	text  string
	cause error
}

func (e *askError) Error() string        { return e.text }
func (e *askError) Unwrap() error        { return failure.ErrLLMUnavailable }
func (e *askError) Is(target error) bool { return errors.Is(e.cause, target) }
