//go:build child

package child_test

import (
	"testing"

	"github.com/prettyplay/prettyplay/internal/process/child"
)

func TestSameName(t *testing.T) { child.Start(t).Step("click Buy") }
