package main

import (
	"net/http"
	"time"

	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// app is a product with its tests and the defects that can be switched on in it.
type app struct {
	name   string
	flows  []flows.Flow
	breaks map[string][]string // the defects that each flow must catch
	// timeout is action_timeout and expect_timeout, unless the flag sets them.
	timeout time.Duration
	// start is given the repository's root. Each handler is a new copy of the app, with the trial's defect and latency.
	start func(module string) (handlerFor func(trial) http.Handler, stop func(), err error)
}

var apps = []app{shopApp, streamlitApp}

// trial is one run of a flow on a new copy of its app.
type trial struct {
	flow    flows.Flow
	defect  string // empty for a healthy app
	latency time.Duration
}

func (t trial) String() string {
	if t.defect == "" {
		return "healthy " + t.flow.Name
	}
	return t.defect
}

// trials lists the flow on a healthy app and then with each of its defects.
func (a app) trials(flow flows.Flow, latency time.Duration) []trial {
	list := []trial{{flow, "", latency}}
	for _, defect := range a.breaks[flow.Name] {
		list = append(list, trial{flow, defect, latency})
	}
	return list
}

// verdict is what a runner made of a trial.
type verdict struct {
	trial
	failure string // empty for a green run
}

func (v verdict) isRight() bool { return (v.failure == "") == (v.defect == "") }
