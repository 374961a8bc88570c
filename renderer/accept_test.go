package renderer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAcceptTakesAllOrNothing(t *testing.T) {
	step := mustRender(t, "read {% var a %} and {% var b %}", Input{})
	got, err := step.Accept(map[string]any{"a": " 1 ", "b": "{{ x }}"})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"a": " 1 ", "b": "{{ x }}"}, got)

	for want, result := range map[string]any{
		"it returned nothing":       nil,
		"it returned a bare string": "1",
		"it returned an array":      []any{"1", "2"},
		"b is missing":              map[string]any{"a": "1"},
		"b is a number":             map[string]any{"a": "1", "b": int64(2)},
		"b is nothing":              map[string]any{"a": "1", "b": nil},
		"a is blank and b is blank": map[string]any{"a": "", "b": " \u00a0\u200b\n"},
		`"c" is not declared`:       map[string]any{"a": "1", "b": "2", "c": "3"},
	} {
		got, err := step.Accept(result)
		assert.ErrorContains(t, err, "must return { a, b }")
		assert.ErrorContains(t, err, want)
		assert.Nil(t, got)
	}
}

func TestAStepWithoutCapturesPublishesNothing(t *testing.T) {
	got, err := mustRender(t, "click Pay", Input{}).Accept(map[string]any{"a": "1"})
	require.NoError(t, err)
	assert.Empty(t, got)
}

// These two share an address, so each must turn the other's code away.
func TestACaptureAndItsSpellingRejectEachOthersCode(t *testing.T) {
	tag := mustRender(t, "type {% var x %}", Input{})
	text := mustRender(t, "type {% raw %}{% var x %}{% endraw %}", Input{})
	require.Equal(t, tag.AddressingText, text.AddressingText)

	_, err := tag.Accept(nil)
	assert.Error(t, err)
	_, err = text.Accept(map[string]any{"x": "1"})
	assert.ErrorContains(t, err, "captures nothing")
	_, err = text.Accept(nil)
	assert.NoError(t, err)
}
