package main

import (
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A part of one page. make gallery runs them all.
func TestSentencesOnShoelace(t *testing.T) {
	t.Parallel()
	m := measurement{sentences: regexp.MustCompile(`Project name|Publish button|Squash|cannot be undone`), timeout: 3 * time.Second}
	results, err := m.file("testdata/open/shoelace.flows")
	require.NoError(t, err)
	require.Len(t, results, 5)
	for _, r := range results {
		assert.Equal(t, right, r.outcome, r.describe(true))
	}
}

func TestEachOutcomeIsCountedAndSpoilsNoOther(t *testing.T) {
	t.Parallel()
	results, err := measurement{sentences: regexp.MustCompile(""), timeout: 3 * time.Second}.file("testdata/counting.flows")
	require.NoError(t, err)
	var all tally
	for _, r := range results {
		all.add(r)
	}
	assert.Equal(t, tally{sentences: 3, worked: 1, falseSentences: 1, wrongGreens: 2}, all)
}
