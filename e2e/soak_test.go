//go:build soak && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
)

type footprint struct{ goroutines, descriptors, heapKB, browserKB int }

var proportionalSize = regexp.MustCompile(`(?m)^Pss:\s+(\d+)`)

func measure(t *testing.T, r *rig) footprint {
	s := r.open(prettyplay.WithCleanup(false))
	defer s.Close()
	time.Sleep(time.Second) // contexts are disposed of in the background
	page, err := s.Page()
	require.NoError(t, err)
	info, err := proto.SystemInfoGetProcessInfo{}.Call(page.Browser())
	require.NoError(t, err)
	descriptors, err := os.ReadDir("/proc/self/fd")
	require.NoError(t, err)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	f := footprint{goroutines: runtime.NumGoroutine(), descriptors: len(descriptors), heapKB: int(memory.HeapAlloc >> 10)}
	for _, p := range info.ProcessInfo {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.ID))
		if m := proportionalSize.FindSubmatch(rollup); m != nil {
			kb, _ := strconv.Atoi(string(m[1]))
			f.browserKB += kb
		}
	}
	require.Positive(t, f.browserKB)
	return f
}

func TestAThousandScenariosStayFlat(t *testing.T) {
	r, ctx := newRig(t, out+payButton), t.Context()
	var early footprint
	for i := 1; i <= 1000; i++ {
		s, err := prettyplay.Open(key, prettyplay.WithAppURL(r.app.URL), prettyplay.WithCacheRoot(r.root), prettyplay.WithLogger(nil))
		require.NoError(t, err)
		require.NoError(t, errors.Join(s.Step(ctx, "open /"), s.Step(ctx, "click Pay"), s.Expect(ctx, `the page shows "Paid"`), s.Close()))
		if i == 200 {
			early = measure(t, r)
		}
	}
	late := measure(t, r)
	t.Logf("after 200: %+v\nafter 1000: %+v", early, late)
	assert.LessOrEqual(t, late.goroutines, early.goroutines+5)
	assert.LessOrEqual(t, late.descriptors, early.descriptors+5)
	assert.LessOrEqual(t, late.heapKB, early.heapKB+1024)
	assert.LessOrEqual(t, late.browserKB, early.browserKB*5/4)
}
