//go:build child

package child_test

import (
	"testing"

	"github.com/prettyplay/prettyplay/e2e/process/child"
)

func TestSameName(t *testing.T) { child.Start(t).Step("click Buy") }
