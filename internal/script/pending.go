package script

import (
	"context"
	"errors"
)

// Program is compiled step code.
type Program struct{}

// Compile checks and compiles step code.
func Compile(string) (*Program, error) { return &Program{}, nil }

// Run runs the step function.
func (p *Program) Run(context.Context, Env) Result { return Result{Err: errors.ErrUnsupported} }

// Function returns the code that a use runs.
func Function(code string, _ int) string { return code }

// Splice replaces a use's function.
func Splice(_ string, _ int, candidate string) string { return candidate }

// Sheet returns the API sheet for prompts.
func Sheet() string { return "" }
