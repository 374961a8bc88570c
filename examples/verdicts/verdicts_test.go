package main

import (
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

func TestEveryDefectHasOneFlow(t *testing.T) {
	defects := map[string][]string{}
	for _, defect := range slices.Concat(shop.Defects(), shop.OfficeDefects()) {
		defects["shop"] = append(defects["shop"], string(defect))
	}
	script, err := os.ReadFile("streamlit/app.py")
	require.NoError(t, err)
	for _, m := range regexp.MustCompile(`has\(["']([\w-]+)`).FindAllStringSubmatch(string(script), -1) {
		defects["streamlit"] = append(defects["streamlit"], m[1])
	}
	for _, a := range apps {
		var listed []string
		for _, flow := range a.flows {
			listed = append(listed, a.breaks[flow.Name]...)
		}
		assert.ElementsMatch(t, defects[a.name], listed)
		assert.Len(t, a.breaks, len(a.flows))
	}
}

func TestDelaysOnASocketDoNotAddUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, client := net.Pipe()
		late := delayReads(client, time.Second)
		defer late.Close()
		start := time.Now()
		for _, message := range []string{"a", "b", "c"} {
			_, err := io.WriteString(server, message)
			require.NoError(t, err)
		}
		require.NoError(t, server.Close())
		got, err := io.ReadAll(late)
		require.NoError(t, err)
		assert.Equal(t, "abc", string(got))
		assert.Equal(t, time.Second, time.Since(start))
	})
}

// A flow of each kind, at one latency. make verdicts runs the rest.
func TestOfficeVerdicts(t *testing.T) {
	for _, flow := range flows.Office {
		if !slices.Contains([]string{"Refund", "Filter", "Delete", "Report", "Supplier"}, flow.Name) {
			continue
		}
		t.Run(flow.Name, func(t *testing.T) {
			t.Parallel()
			w := workspace{module: "../..", dir: t.TempDir(), parallel: 4, timeout: 10 * time.Second, handlerFor: newShop}
			require.NoError(t, w.generate(trial{flow: flow}))
			list := shopApp.trials(flow, 300*time.Millisecond)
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
