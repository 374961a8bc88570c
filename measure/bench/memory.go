package main

// Memory is read from Linux's /proc. Elsewhere its rows are not measured.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// peakMB is that of one process. The usage that Wait reports would count the browser in.
func peakMB(pid int) []float64 {
	if mb := procMB(fmt.Sprint(pid), "status", "VmHWM:"); mb > 0 {
		return []float64{mb}
	}
	return nil
}

func procMB(pid, file, field string) float64 {
	text, _ := os.ReadFile(filepath.Join("/proc", pid, file))
	_, rest, _ := strings.Cut(string(text), field)
	var kib float64
	_, _ = fmt.Sscan(rest, &kib) // a process that has gone weighs nothing
	return kib * 1024 / 1e6
}

// childrenMB sums the memory of all that a process has started, counting shared pages once.
func childrenMB(pid string) (mb float64) {
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task/*/children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			mb += procMB(child, "smaps_rollup", "Pss:") + childrenMB(child)
		}
	}
	return mb
}

// weighChildren samples the memory of the workers and their browsers until it is asked for the peak.
func weighChildren() (peak func() []float64) {
	result := make(chan []float64)
	go func() {
		var most []float64
		for {
			if mb := childrenMB("self"); mb > 0 && (most == nil || mb > most[0]) {
				most = []float64{mb}
			}
			select {
			case result <- most:
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	}()
	return func() []float64 { return <-result }
}
