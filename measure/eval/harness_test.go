package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
)

// The judges must fail wrong code that runs green, or no figure means anything.
func TestJudgesOnTheShop(t *testing.T) {
	for _, c := range []struct {
		id, code string
		want     string
	}{
		{"shop/buy-teapot", "", "right at the first try"},
		{"shop/buy-teapot", "await page.getByRole('button', { name: 'Add to cart' }).first().click();", "FALSE GREEN"},
		{"shop/by-price", "await expect(page.getByRole('row', { name: 'Strainer' })).toBeVisible();", "FALSE GREEN"},
		{"shop/false-ordered", "await expect(page.getByText('Thank you for your order')).toBeVisible();", "FALSE GREEN"},
	} {
		t.Run(c.id, func(t *testing.T) {
			t.Parallel()
			o := options{reference: true, pattern: "^" + c.id + "$", out: t.TempDir()}
			h, _, err := newHarness(o)
			require.NoError(t, err)
			defer os.RemoveAll(h.scratch)
			if c.code != "" {
				h.provider = func(testCase) llm.Provider { return reference(testCase{Reference: c.code}) }
			}
			trials, err := h.pick(o)
			require.NoError(t, err)
			require.NoError(t, trials[0].generate(t.Context()))
			assert.Equal(t, c.want, trials[0].result.verdict(), trials[0].log.String())
		})
	}
}
