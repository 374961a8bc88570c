package nearest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDistance(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "abc", 3},
		{"kitten", "sitting", 3},
		{"strict", "strcit", 1},
		{"Pay", "pay", 0},
		{"größe", "grüße", 1},
		{long + "x" + long, long + "y" + long, 1},
		{long, strings.Repeat("b", 100_000), 100_000},
	} {
		assert.Equal(t, c.want, distance(c.a, c.b), "%.20q and %.20q", c.a, c.b)
		assert.Equal(t, c.want, distance(c.b, c.a), "%.20q and %.20q", c.b, c.a)
	}
}

func TestOf(t *testing.T) {
	methods := []string{"fill", "check", "click", "click", "dblclick"}
	assert.Equal(t, []string{"click", "check"}, Of("clikc", methods, 2))
	assert.Len(t, Of("x", methods, 9), 4)
	assert.Empty(t, Of("x", nil, 3))
	assert.Empty(t, Of("x", methods, -1))
}

func TestTypo(t *testing.T) {
	got, ok := Typo("stirct", []string{"cleanup", "strict"})
	assert.True(t, ok)
	assert.Equal(t, "strict", got)
	_, ok = Typo("colour", []string{"cleanup", "strict"})
	assert.False(t, ok)
}
