package script

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The orders are Node's.
func TestLocaleCompareHeedsItsLocaleAndOptions(t *testing.T) {
	for _, c := range []struct{ items, arguments, want string }{
		{"b A a é z", "", "a A b é z"},
		{"item2 item10", "", "item10 item2"},
		{"$10.00 $9.50 $100.00 $0.99", "undefined, { numeric: true }", "$0.99 $9.50 $10.00 $100.00"},
		{"á A a", "'en', { sensitivity: 'base' }", "á A a"},
		{"á A a", "[], { sensitivity: 'accent' }", "A a á"},
		{"z ä", "'de-DE'", "ä z"},
		{"ä z", "'sv'", "z ä"},
	} {
		result := play(t, "return '"+c.items+"'.split(' ').sort((a, b) => a.localeCompare(b, "+c.arguments+")).join(' ')")
		require.NoError(t, result.Err)
		assert.Equal(t, c.want, result.Value, c.arguments)
	}
	assert.ErrorContains(t, play(t, `'a'.localeCompare('b', 'en', { caseFirst: 'upper' })`).Err, `not "caseFirst: upper"`)
	assert.ErrorContains(t, play(t, `'a'.localeCompare('b', 'not a locale')`).Err, "takes one locale")
}
