package clip

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACutLeavesWholeCharacters(t *testing.T) {
	assert.Equal(t, "größe", Bytes("größe", 7))
	assert.Equal(t, "gr…", Bytes("größe", 3))
	assert.Equal(t, "größe", Runes("größe", 5))
	assert.Equal(t, "grö…", Runes("größe", 3))
}
