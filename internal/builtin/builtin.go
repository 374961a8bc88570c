// Package builtin turns plain sentences into step code without a model.
package builtin

import (
	"context"
	"errors"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/renderer"
)

// Page is the live page that a sentence is resolved against.
type Page interface {
	Driver() op.Driver
	Snapshot(ctx context.Context, mention string) (string, error)
}

// The two ways in which the resolver declines.
var (
	ErrUnreadable = errors.New("the built-in resolver cannot read this sentence")
	ErrNoMatch    = errors.New("the built-in resolver found no single match on the page")
)

// Resolve returns the step code for a sentence.
func Resolve(_ context.Context, _ Page, step renderer.Prepared, assertion bool, _ config.Settings) (string, error) {
	return "", Readable(step, assertion)
}

// Readable reports whether the sentence is in a form that the resolver knows.
func Readable(renderer.Prepared, bool) error { return ErrUnreadable }
