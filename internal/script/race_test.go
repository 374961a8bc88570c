package script

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestAStepDoesNotWaitForALoserThatOnlyLooks(t *testing.T) {
	slow := func(limit time.Duration) func(*Env) {
		return driven(func(ctx context.Context, o op.Op) (any, error) {
			if o.Method == "title" {
				return "won", nil
			}
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(limit):
				return "finished", nil
			}
		})
	}
	for _, code := range []string{
		`return await Promise.race([page.locator('a').waitFor(), page.title()])`,
		`return await Promise.any([page.locator('a').waitFor().then(() => 1).catch(() => 2), page.title()])`,
	} {
		r := play(t, code, slow(time.Hour))
		require.NoError(t, r.Err)
		assert.Equal(t, "won", r.Value)
		assert.NoError(t, r.Trace[0].Err)
	}

	r := play(t, `await Promise.race([page.locator('a').click(), page.title()])`, slow(50*time.Millisecond))
	assert.Equal(t, "finished", r.Trace[0].Value, "input is waited for")
	r = play(t, `await Promise.race([expect(page.locator('a')).toBeVisible(), page.title()])`, slow(50*time.Millisecond), asAssertion)
	assert.Equal(t, "finished", r.Trace[0].Value, "and so is an assertion's check")
}
