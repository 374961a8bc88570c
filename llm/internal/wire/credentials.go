package wire

import (
	"errors"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/llm"
)

const (
	mask       = "[redacted]"
	maxMessage = 500 // runes of what a server or command said
)

// Credentials keeps keys and passwords out of what a provider returns.
type Credentials struct{ errors, replies secret.Set }

// Add hides value from now on.
func (c *Credentials) Add(value string) {
	// Local servers take any key, so people set "x", "test" or "ollama". Masking
	// such a word would ruin the code in a reply, and a letter every message.
	if len(value) >= 3 {
		c.errors.Add(mask, value)
	}
	if len(value) >= 16 || (len(value) >= 6 && strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })) {
		c.replies.Add(mask, value)
	}
}

// Reply returns a model's text without the credentials.
func (c *Credentials) Reply(text string) string { return c.replies.Redact(text) }

// Quote makes one short, harmless line of what a server or command said. It
// masks before it cuts, so that no part of a credential is left at the cut.
func (c *Credentials) Quote(text string) string {
	// Masking megabytes would take seconds, and the cut falls far before this one.
	text = c.errors.Redact(text[:min(len(text), 64<<10)])
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return clip.Runes(strings.Join(words, " "), maxMessage)
}

// Error returns err, or an error of the same kind without the credentials. That
// one does not wrap err, or they could be unwrapped.
func (c *Credentials) Error(err error) error {
	if err == nil {
		return nil
	}
	text := c.errors.Redact(err.Error())
	if text == err.Error() {
		return err
	}
	if temporary, ok := errors.AsType[*llm.TemporaryError](err); ok {
		return &llm.TemporaryError{Err: errors.New(text), RetryAfter: temporary.RetryAfter}
	}
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		masked := *rejection
		masked.text = text
		return &masked
	}
	if errors.Is(err, llm.ErrBadReply) {
		return failure.Reword(llm.ErrBadReply, text)
	}
	return errors.New(text)
}
