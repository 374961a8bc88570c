// Package failure holds the errors that every layer raises and the one text in
// which a failed step is told.
package failure

import "errors"

// The kinds of failure. The facade aliases and documents them.
var (
	ErrProductDefect  = errors.New("product defect")
	ErrIncurable      = errors.New("incurable step")
	ErrLLMUnavailable = errors.New("model unavailable")
	ErrAuthoring      = errors.New("authoring error")
	ErrConfig         = errors.New("bad setting")
	ErrBrowser        = errors.New("browser fault")

	ErrCacheMiss error = cacheMiss{}
)

type cacheMiss struct{}

func (cacheMiss) Error() string { return "cache miss" }
func (cacheMiss) Unwrap() error { return ErrIncurable }
