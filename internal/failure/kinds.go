// Package failure holds the errors that every layer raises, and formats the text of a failed step.
package failure

import "errors"

// The kinds of failure. Package prettyplay aliases and documents them.
var (
	ErrProductDefect  = errors.New("product defect")
	ErrIncurable      = errors.New("incurable step")
	ErrLLMUnavailable = errors.New("model unavailable")
	ErrAuthoring      = errors.New("authoring error")
	ErrConfig         = errors.New("bad setting")
	ErrBrowser        = errors.New("browser fault")

	ErrCacheMiss = Reword(ErrIncurable, "cache miss")
)

// Reword returns an error that wraps err, and has another text.
func Reword(err error, text string) error { return &reworded{text, err} }

type reworded struct {
	text string
	err  error
}

func (e *reworded) Error() string { return e.text }
func (e *reworded) Unwrap() error { return e.err }
