package gotest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPicksSubtests(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"", "TestA", false},
		{"^TestA$", "TestA", false},
		{"TestA/one", "TestA", true},
		{"TestA/one", "TestA/one", false},
		{"TestA/one/x", "TestA/one", true},
		{"TestB|TestA/one", "TestA", true},
		{"TestA/one|TestB/two", "TestA/one", false},
		{`Test[/A](/|B)\/`, "TestA", false},
	} {
		assert.Equal(t, c.want, PicksSubtests(c.pattern, c.name), "%+v", c)
	}
}
