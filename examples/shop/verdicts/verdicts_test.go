package main

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

func TestEveryDefectHasOneFlow(t *testing.T) {
	var listed []shop.Change
	for _, flow := range allFlows {
		listed = append(listed, breaks[flow.Name]...)
	}
	assert.ElementsMatch(t, slices.Concat(shop.Defects(), shop.OfficeDefects()), listed)
	assert.Len(t, breaks, len(allFlows))
}

// A flow of each kind, at one latency. make verdicts runs the rest.
func TestOfficeVerdicts(t *testing.T) {
	for _, flow := range flows.Office {
		if !slices.Contains([]string{"Refund", "Filter", "Delete", "Report", "Supplier"}, flow.Name) {
			continue
		}
		t.Run(flow.Name, func(t *testing.T) {
			t.Parallel()
			w := workspace{module: "../../..", dir: t.TempDir(), parallel: 4, timeout: 10 * time.Second}
			require.NoError(t, w.generate(trial{flow: flow}))
			list := trials(flow, 300*time.Millisecond)
			healthy, err := w.play(list[0])
			require.NoError(t, err)
			assert.Empty(t, healthy.failure)

			w.timeout = 1500 * time.Millisecond // each of the others runs into it
			broken, err := w.playAll(list[1:])
			require.NoError(t, err)
			for _, v := range broken {
				assert.NotEmpty(t, v.failure, "%s is green", v.defect)
			}
		})
	}
}
