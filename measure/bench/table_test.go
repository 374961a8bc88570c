package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// clicks makes one run for each length, of a step that clicks ten times.
func clicks(lengths ...float64) (runs []run) {
	for _, length := range lengths {
		runs = append(runs, run{
			job:     job{Tests: []test{{Steps: []step{{}, {tag: "click", Times: 10}}}}},
			timings: []timing{{Steps: []span{{0, 999}, {1000, 1000 + length}}}},
		})
	}
	return runs
}

func TestTableJudgesByMedians(t *testing.T) {
	chosen, err := chooseRows("click")
	require.NoError(t, err)
	runs := map[trial][]run{
		{operations, underPrettyplay}: clicks(900, 40, 50),
		{operations, underPlaywright}: clicks(200, 300),
	}
	require.Contains(t, table(chosen, runs), "| 5.00 (4.00 to 90.00) | 25.0 (20.0 to 30.0) |  | 5.00 |  | 5 times | met |")

	runs[trial{operations, underPlaywright}] = clicks(249)
	require.Contains(t, table(chosen, runs), "| 4.98 |  | 5 times | **missed** |")
}

func TestScheduleSharesWorkloadsAndRotatesRunners(t *testing.T) {
	chosen, err := chooseRows("click, fill")
	require.NoError(t, err)
	ours, playwright, rod := trial{operations, underPrettyplay}, trial{operations, underPlaywright}, trial{operations, underRod}
	require.Equal(t, []trial{ours, playwright, rod}, schedule(chosen, 0))
	require.Equal(t, []trial{playwright, rod, ours}, schedule(chosen, 1))
}

func TestUnknownRowListsTheRows(t *testing.T) {
	_, err := chooseRows("click,clack")
	require.ErrorContains(t, err, `there is no row "clack"; the rows are gitea, wagtail,`)
}
