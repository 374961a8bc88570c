package main

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/llm"
)

func TestCases(t *testing.T) {
	cases, err := loadCases()
	require.NoError(t, err)
	heldOut := 0
	for _, c := range cases {
		if c.HeldOut {
			heldOut++
		}
		step, err := c.render()
		require.NoError(t, err, c.ID)
		_, err = script.Compile(c.referenceCode())
		assert.NoError(t, err, c.ID)
		assert.Contains(t, []string{"loose", "several", "capture", "count", "order", "absence", "language"}, c.Kind, c.ID)
		assert.Subset(t, shop.Harmless(), c.Harmless, c.ID)
		assert.Subset(t, shop.Defects(), c.Defects, c.ID)
		assert.Len(t, step.Captures, len(c.Captures), c.ID)
		if c.Expect != "" {
			assert.NotEqual(t, c.False, c.Counter != nil, "%s: a true assertion needs a state where it is false", c.ID)
		} else {
			assert.NotZero(t, len(c.Want)+len(c.Captures), "%s: an action needs an effect to judge", c.ID)
		}
	}
	assert.GreaterOrEqual(t, len(cases), 60)
	assert.GreaterOrEqual(t, heldOut, 20)
}

func TestJudge(t *testing.T) {
	c := testCase{Want: facts{"cart": "", "order": `~A-\d`}, Captures: facts{"n": "=order"}}
	before := facts{"cart": "1 Teapot", "coupon": "false"}
	assert.Empty(t, c.judge(before, facts{"order": "A-1", "coupon": "false"}, facts{"n": " A-1\n"}))
	assert.Len(t, c.judge(before, before, nil), 3, "doing nothing")
	assert.Equal(t, []string{`coupon changed from "false" to "true"`, `order is "A-12", not "~A-\\d"`, `the capture n is "A-1", not "=order"`},
		c.judge(before, facts{"order": "A-12", "coupon": "true"}, facts{"n": "A-1"}))
}

func TestRefused(t *testing.T) {
	code := func(name string) string { return "async function step() { " + name + "(); }" }
	candidates := []exchange{
		{llm.Request{}, llm.Response{Text: code("a")}},
		{llm.Request{Prompt: gateWords}, llm.Response{Text: code("b")}},
		{llm.Request{Prompt: gateWords + " timed out"}, llm.Response{Text: code("c")}},
	}
	assert.Equal(t, []string{code("a")}, refused(candidates, nil))
	assert.Equal(t, []string{code("a"), code("c")}, refused(candidates, errors.New(gateWords)))
}

func TestAFurtherRoundIsNoRetry(t *testing.T) {
	rounds := []exchange{{req: llm.Request{Prompt: "The page now:"}}, {req: llm.Request{Prompt: "This much of the step has run, and is kept:"}}}
	assert.False(t, retried(rounds))
	assert.True(t, retried(append(rounds, exchange{req: llm.Request{Prompt: "</data>\n\nAttempt 1:\nIt failed:"}})))
}

func TestSummary(t *testing.T) {
	results := []result{
		{ID: "a", Success: true, FirstTry: true, Replayed: true, Calls: 2, InputTokens: 300, OutputTokens: 30, PromptTokens: []int{100},
			Changes: map[shop.Change]string{"banner": healed, "slow": replayed, "wrong-total": falseGreen}},
		{ID: "b", FalseGreen: true, Refused: 2, RefusedRight: 1, Calls: 4, PromptTokens: []int{200, 900}, Estimated: true},
		{ID: "c", False: true, Success: true, Calls: 3},
		{ID: "d", NotRun: "the time limit"},
	}
	text := summary("m", results)
	for _, want := range []string{
		"3 of 4 cases ran. Tokens are estimates.",
		"| all | 1/2 (50%) | 1/2 (50%) | 1/1 (100%) | 1/1 (100%) | 1 | 1 of 2 | 3.0 | 100 / 10 | 200 |",
		"1 replayed with no heal, 1 healed, 0 failed", "0 caught, 1 falsely green", "- b: FALSE GREEN", "- d: not run (the time limit)",
	} {
		assert.Contains(t, text, want)
	}
	assert.True(t, results[0].anyFalseGreen())
	assert.False(t, slices.ContainsFunc(results[2:], result.anyFalseGreen))
}
