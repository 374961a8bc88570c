package model

import (
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

const maxMessage = 1500 // runes

var controls = regexp.MustCompile(`\p{Cc}`)

// hideKeys covers what the providers cannot: a key that a page shows, or that a
// custom provider puts in its error. A short one is a local server's placeholder,
// such as "test", and masking it would ruin prompts and code.
func (c *Client) hideKeys() {
	for _, name := range []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY"} {
		if key := os.Getenv(name); len(key) >= 16 {
			c.secrets.Add("[redacted]", key)
		}
	}
	for _, value := range config.HeaderCredentials(c.settings.LLMHeader()) {
		c.secrets.Add("[redacted]", value)
	}
}

// message formats a line that is fit for a log, whatever a provider put in it.
func (c *Client) message(format string, args ...any) string {
	line := controls.ReplaceAllString(c.secrets.Redact(fmt.Sprintf(format, args...)), " ")
	return clip.Runes(line, maxMessage)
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
