package main

import "fmt"

// A row is one line of the table.
type row struct {
	name, title string
	workload    *workload
	baseline    *workload // what prettyplay is compared with, when that is itself
	measure     func(run) []float64
	unit        string
	target      target
}

// A target is a claim about prettyplay's median and that of its peer. A row may have none.
type target struct {
	text string
	met  func(ours, peer float64) bool
}

var rows = []row{
	{"gitea", "Gitea, 6 tests", gitea, nil, allButFirst, "ms", faster(2)},
	{"wagtail", "Wagtail's admin, 6 tests", wagtail, nil, allButFirst, "ms", faster(2)},
	{"nicegui", "a NiceGUI app, 6 tests", nicegui, nil, allButFirst, "ms", faster(2)},
	{"launch", "20 tests of 10 steps, with the launch", suite, nil, allButLast, "ms", faster(5)},
	{"suite", "20 tests of 10 steps, without the launch", suite, nil, allButFirst, "ms", faster(5)},
	{"shop", "the shop's suite", shopSuite, nil, allButFirst, "ms", faster(3)},
	{"react", "a React app, 10 tests of 10 steps", react, nil, allButFirst, "ms", faster(2)},
	{"react3", "the first 3 of those", react, nil, func(r run) []float64 { return total(r.timings[1:4]) }, "ms", faster(2)},
	{"pages", "a server-rendered app, 10 tests of 10 steps", serverPages, nil, allButFirst, "ms", belowPeer},
	{"latency", "an app with 50 ms of latency, 10 tests of 10 steps", latency, nil, allButFirst, "ms", belowPeer},
	{"parallel2", "24 tests, 2 at once, with the launch", parallel(2, false), nil, all, "ms", belowPeer},
	{"parallel4", "24 tests, 4 at once, with the launch", parallel(4, false), nil, all, "ms", belowPeer},
	{"click", "a click on a quiet page", operations, nil, each("click"), "ms", faster(5)},
	{"fill", "a fill", operations, nil, each("fill"), "ms", faster(3)},
	{"assertion", "a passing assertion", operations, nil, each("assertion"), "ms", faster(3)},
	{"late", "noticing an element that appears late", late, nil, lags, "ms", under(20)},
	{"roles5k", "role and name among 5,000 elements", roles, nil, each("5000"), "ms", faster(3)},
	{"roles50k", "role and name among 50,000 elements", roles, nil, each("50000"), "ms", faster(3)},
	{"growth", "growth from 5,000 to 50,000 elements", roles, nil, growth, "times",
		target{"linear (under 15)", under(15).met}},
	{"step", "render, address, load and run one empty cached step", idle, nil, each("idle"), "ms", under(1)},
	{"cache", "open and close one test, with 100,000 entries of other keys", crowdedCache, emptyCache, eachTest, "ms", within(1.2)},
	{"red-button", "time to red: a missing button", reds, nil, each("button"), "ms", under(500)},
	{"red-check", "time to red: a false check", reds, nil, each("check"), "ms", under(500)},
	{"red-decline", "time to red: a new sentence that names something absent", firstReds, nil, each("decline"), "ms", under(500)},
	{"red-new", "time to red: a new check that is false", firstReds, nil, each("check"), "ms", under(500)},
	{"heal", "a heal, from a button to a link", healing, nil, each("heal"), "ms", under(500)},
	{"generate", "writing a step with no model", generating, nil, each("new"), "ms", under(150)},
	{"generate5k", "the same among 5,000 elements", onLarge, nil, each("new"), "ms", under(150)},
	{"try", "a line in prettyplay try", trying, nil, func(r run) []float64 { return eachTest(r)[:len(r.timings)-2] }, "ms", target{}},
	{"report", "the shop's suite with the report on, against off", shopReported, shopSuite, all, "ms", within(1.3)},
	{"list100", "prettyplay list on 100 step files", fewFiles, nil, nth(0), "ms", target{}},
	{"list10k", "prettyplay list on 10,000 step files", manyFiles, nil, nth(0), "ms", target{}},
	{"check100", "prettyplay check on 100 step files", fewFiles, nil, nth(1), "ms", target{}},
	{"check10k", "prettyplay check on 10,000 step files", manyFiles, nil, nth(1), "ms", target{}},
	{"rebuild", "building the shop's test binary after an edit", rebuilding, nil, nth(1), "ms", target{}},
	{"firefox", "the shop's suite in Firefox, against Chromium", shopInFirefox, shopSuite, allButFirst, "ms", within(2.5)},
	{"firefox-launch", "the same with the launch", shopInFirefox, shopSuite, all, "ms", within(2.5)},
	{"memory", "peak memory of the test process", suite, nil, func(r run) []float64 { return r.peakMB }, "MB",
		target{"under 60, and below Playwright", func(ours, peer float64) bool { return ours < min(60, peer) }}},
	{"memory1", "peak memory with the browser, 1 test at once", parallel(1, true), nil, allMemory, "MB", belowPeer},
	{"memory2", "the same, 2 at once", parallel(2, true), nil, allMemory, "MB", belowPeer},
	{"memory4", "the same, 4 at once", parallel(4, true), nil, allMemory, "MB", belowPeer},
}

// mainRows are those of the first table in docs/internals/performance.md.
const mainRows = "gitea,wagtail,nicegui,react,launch,suite,shop,red-button,red-check,red-decline,red-new,heal," +
	"generate,generate5k,try,report,list10k,check10k,rebuild,firefox,firefox-launch"

var belowPeer = target{"below Playwright", func(ours, peer float64) bool { return ours < peer }}

func faster(times float64) target {
	return target{fmt.Sprintf("%g times", times), func(ours, peer float64) bool { return peer >= times*ours }}
}

func within(times float64) target {
	return target{fmt.Sprintf("within %g times", times), func(ours, baseline float64) bool { return ours <= times*baseline }}
}

func under(limit float64) target {
	return target{fmt.Sprintf("under %g", limit), func(ours, _ float64) bool { return ours < limit }}
}

// trials lists what the row needs: prettyplay, then the peer that its target refers to, then any other.
func (r row) trials() []trial {
	trials := []trial{{r.workload, underPrettyplay}}
	if r.baseline != nil {
		trials = append(trials, trial{r.baseline, underPrettyplay})
	}
	for _, peer := range r.workload.peers {
		trials = append(trials, trial{r.workload, peer})
	}
	return trials
}

func total(tests []timing) []float64 {
	whole := tests[0].Whole
	for _, t := range tests {
		whole = span{min(whole.Start, t.Whole.Start), max(whole.End, t.Whole.End)}
	}
	return []float64{whole.length()}
}

func allMemory(r run) []float64   { return r.allMB }
func all(r run) []float64         { return total(r.timings) }
func allButLast(r run) []float64  { return total(r.timings[:len(r.timings)-1]) }
func allButFirst(r run) []float64 { return total(r.timings[1:]) }

func nth(test int) func(run) []float64 {
	return func(r run) []float64 { return total(r.timings[test : test+1]) }
}

func eachTest(r run) (lengths []float64) {
	for _, t := range r.timings[1:] {
		lengths = append(lengths, t.Whole.length())
	}
	return lengths
}

// each measures one operation of every step with this tag.
func each(tag string) func(run) []float64 {
	return func(r run) (lengths []float64) {
		for i, s := range r.job.Tests[0].Steps {
			if s.tag == tag {
				lengths = append(lengths, r.timings[0].Steps[i].length()/float64(max(s.Times, 1)))
			}
		}
		return lengths
	}
}

// lags measures from an element's appearance to the end of the step that waited for it.
func lags(r run) (lags []float64) {
	for i, s := range r.job.Tests[0].Steps {
		if s.tag == "late" {
			lags = append(lags, r.timings[0].Steps[i].End-r.shown[len(lags)])
		}
	}
	return lags
}

func growth(r run) []float64 { return []float64{each("50000")(r)[0] / each("5000")(r)[0]} }
