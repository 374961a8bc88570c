package script

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// The gate refuses a matcher that has no meaning.
func TestEveryMatcherOfThePageHasAMeaning(t *testing.T) {
	local := append(namesOf(recordMatchers()), "toPass")
	names := namesOf(slices.Concat(pageMatchers(), seeingMatchers()))
	require.Contains(t, names, "toRead")
	for _, name := range names {
		require.Equal(t, slices.Contains(local, name), op.Op{Method: name}.Meaning().Topic == op.Unknown, name)
	}
}
