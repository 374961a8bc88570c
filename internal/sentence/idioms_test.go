package sentence_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

func readingIn(t *testing.T, form, text string) sentence.Reading {
	t.Helper()
	parsed, err := sentence.Parse(rendered(t, text), true)
	require.NoError(t, err, text)
	for _, r := range parsed.Whole {
		if r.Form == form {
			return r
		}
	}
	require.FailNow(t, "no such reading", "%s as %s", text, form)
	return sentence.Reading{}
}

func TestEveryWordForABoundHasAMeaning(t *testing.T) {
	for want, words := range map[sentence.Bound][]string{
		sentence.AtLeast:  {"at least", "no less than"},
		sentence.AtMost:   {"at most", "no more than"},
		sentence.LessThan: {"less than", "fewer than", "lower than", "smaller than", "under", "below", "before", "earlier than"},
		sentence.MoreThan: {"more than", "greater than", "higher than", "larger than", "bigger than", "over", "above", "after", "later than"},
	} {
		for _, word := range words {
			assert.Equal(t, want, readingIn(t, "comparison", "Total is "+word+" 5").Bound(), word)
		}
	}
}

func TestOrder(t *testing.T) {
	name, price := sentence.Words("name"), sentence.Words("price")
	for way, want := range map[string]sentence.Order{
		"":                     {Key: name},
		"from Z to A":          {Direction: "descending", Key: name, Alphabetical: true},
		"newest first":         {Direction: "descending", Key: name, Measured: true},
		"cheapest first":       {Direction: "ascending", Key: price, Measured: true},
		"most expensive first": {Direction: "descending", Key: price},
	} {
		assert.Equal(t, want, readingIn(t, "sorted", "the products are sorted "+way).Order(), way)
	}
}

func TestMentions(t *testing.T) {
	terms, positions := sentence.Mentions("Open  “Bob's Cars” in the 25th row")
	assert.Equal(t, []string{"bob's cars", "open", "bob", "s", "car", "25th", "row"}, terms[:7])
	assert.Contains(t, terms, "25th row")
	assert.Equal(t, []int{25}, positions)
}
