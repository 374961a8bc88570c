package renderer

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
)

type sharedCases struct {
	Vars, Memory map[string]string
	Cases        []struct {
		Template, Want string
		Error          bool
	}
}

func loadShared(t testing.TB) sharedCases {
	data, err := os.ReadFile("../testdata/cases/sentences.json")
	require.NoError(t, err)
	var shared sharedCases
	require.NoError(t, json.Unmarshal(data, &shared))
	require.NotEmpty(t, shared.Cases)
	return shared
}

func TestSharedCases(t *testing.T) {
	shared := loadShared(t)
	for _, c := range shared.Cases {
		got, err := Render(c.Template, Input{Vars: shared.Vars, Memory: shared.Memory})
		if c.Error {
			assert.ErrorIs(t, err, failure.ErrAuthoring, c.Template)
			assert.Regexp(t, `line \d+, column \d+: `, err, c.Template)
			continue
		}
		assert.NoError(t, err, c.Template)
		assert.Equal(t, c.Want, got.Instruction, c.Template)
		assert.Equal(t, c.Want, got.AddressingText, c.Template)
		assert.Empty(t, got.Captures, c.Template)
	}
}
