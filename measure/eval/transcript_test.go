package main

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

var record = flag.Bool("record", false, "record the transcript again, from the model that the settings name")

// The replies in the transcript are model-written; each line names the model.
const transcript = "testdata/model-written.jsonl"

// TestModelWrittenTranscript generates steps from a real model's recorded replies.
// It fails when a prompt or the snapshot changes: record it again then.
func TestModelWrittenTranscript(t *testing.T) {
	var provider llm.Provider
	if *record {
		settings, err := config.Load(".", t.Name(), nil)
		require.NoError(t, err)
		require.NotNil(t, model.Provider(settings), "-record needs PRETTYPLAY_PROVIDER")
		provider = llmtest.Record(t, transcript, model.Provider(settings))
	} else {
		provider = llmtest.Replay(t, transcript)
	}

	app := startShop(nil)
	defer app.stop()
	play := prettyplay.New(t, prettyplay.WithAppURL(app.url), prettyplay.WithCacheRoot(t.TempDir()), prettyplay.WithProvider(provider),
		prettyplay.WithStrict(false), prettyplay.WithSetting("builtin_first", true))
	require.NoError(t, app.call(t.Context(), "POST /cart/add product=Teapot", nil))
	play.Step("open /cart")
	play.Step(`redeem the coupon "TEA10"`)
	play.Expect("a tenth of the subtotal was knocked off")
	play.Step("note what is left to pay as {% var total %}")

	after, err := app.facts(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "true", after["coupon"])
	assert.Contains(t, play.Captured("total"), "21.6")
}
