package browser

import (
	"context"
	"errors"
)

// Snapshot returns the accessibility tree of the current tab.
func (s *Session) Snapshot(context.Context, string) (string, error) { return "", errors.ErrUnsupported }
