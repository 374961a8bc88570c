// Command verdicts runs the flows of the example shop and of a Streamlit app,
// healthy and broken, under prettyplay and, exported, under Playwright. It fails
// if prettyplay gives a wrong verdict. docs/internals/trust.md has the method and the
// figures. From the repository's root:
//
//	go run ./examples/verdicts -app shop -only 'Add|Delete' -latencies 300ms -rounds 0 -v
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

var (
	appName    = flag.String("app", "", "shop or streamlit; both by default")
	only       = flag.String("only", "", "a pattern for the names of the flows to run")
	latencies  = flag.String("latencies", "0ms 300ms 2000ms", "how long the server holds back every answer, one table column each")
	generateAt = flag.Duration("generate-at", 0, "the latency while the step files are written")
	compare    = flag.Bool("playwright", true, "also run the exported flows under Playwright")
	rounds     = flag.Int("rounds", 20, "how often to replay the healthy flows beside two busy loops")
	parallel   = flag.Int("parallel", 4, "flows at a time")
	timeout    = flag.Duration("timeout", 0, "action_timeout and expect_timeout, for both runners; by default 5s on the shop and 15s on Streamlit")
	verbose    = flag.Bool("v", false, "print every failure, the right ones too")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "verdicts:", err)
		os.Exit(1)
	}
}

func run() error {
	names, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	var errs []error
	for _, a := range apps {
		a.flows = slices.DeleteFunc(slices.Clone(a.flows), func(f flows.Flow) bool { return !names.MatchString(f.Name) })
		if len(a.flows) == 0 || *appName != "" && *appName != a.name {
			continue
		}
		if err = judge(a); err != nil {
			err = fmt.Errorf("%s: %w", a.name, err)
		}
		errs = append(errs, err)
	}
	if len(errs) == 0 {
		return fmt.Errorf("no flow matches -app %q -only %q", *appName, *only)
	}
	return errors.Join(errs...)
}

// judge generates an app's step files, and prints the verdicts on its trials.
func judge(a app) (err error) {
	w := workspace{parallel: max(*parallel, 1), timeout: cmp.Or(*timeout, a.timeout)}
	if w.module, err = os.Getwd(); err != nil {
		return err
	}
	if w.dir, err = os.MkdirTemp("", "verdicts"); err != nil {
		return err
	}
	defer os.RemoveAll(w.dir)
	var stop func()
	if w.handlerFor, stop, err = a.start(w.module); err != nil {
		return err
	}
	defer stop()
	var failed []error
	a.flows = slices.DeleteFunc(a.flows, func(flow flows.Flow) bool {
		err := w.generate(trial{flow, "", *generateAt})
		if err != nil {
			failed = append(failed, fmt.Errorf("%s was left out, since it failed at generation: %w", flow.Name, err))
		}
		return err != nil
	})
	if len(a.flows) > 0 {
		failed = append(failed, replay(w, a))
	}
	return errors.Join(failed...)
}

// replay runs the trials at each latency under both runners, and then the rounds.
func replay(w workspace, a app) error {
	ours, err := measure("prettyplay", a, w.playAll)
	if err != nil {
		return err
	}
	var theirs []column
	if *compare && len(ours) > 0 {
		if err := w.export(a.flows); err != nil {
			return err
		}
		if theirs, err = measure("Playwright", a, w.playwright); err != nil {
			return err
		}
	}
	if len(ours) > 0 {
		writeTable(os.Stdout, a.name, slices.Concat(ours, theirs))
	}
	repeated, err := repeat(w, a.flows)
	if err != nil {
		return err
	}
	for _, c := range append(ours, repeated) {
		if slices.ContainsFunc(c.verdicts, func(v verdict) bool { return !v.isRight() }) {
			return errors.New("prettyplay gave a wrong verdict")
		}
	}
	return nil
}

func measure(runner string, a app, play func([]trial) ([]verdict, error)) ([]column, error) {
	var columns []column
	for text := range strings.FieldsSeq(*latencies) {
		latency, err := time.ParseDuration(text)
		if err != nil {
			return nil, err
		}
		var list []trial
		for _, flow := range a.flows {
			list = append(list, a.trials(flow, latency)...)
		}
		c := column{title: fmt.Sprintf("%s, %d ms", runner, latency.Milliseconds())}
		if c.verdicts, err = play(list); err != nil {
			return nil, err
		}
		c.log()
		fmt.Fprintf(os.Stderr, "%s: %d runs done\n", c.title, len(list))
		columns = append(columns, c)
	}
	return columns, nil
}

// repeat replays the healthy flows beside two threads that never rest.
func repeat(w workspace, chosen []flows.Flow) (column, error) {
	var done atomic.Bool
	defer done.Store(true)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2))
	for range 2 {
		go func() {
			for !done.Load() { //nolint:revive // it is there to keep a core busy
			}
		}()
	}
	all, red := column{title: "beside two busy loops"}, 0
	var list []trial
	for _, flow := range chosen {
		list = append(list, trial{flow: flow})
	}
	for round := range *rounds {
		verdicts, err := w.playAll(list)
		if err != nil {
			return all, err
		}
		column{all.title, verdicts}.log()
		all.verdicts = append(all.verdicts, verdicts...)
		red += len(slices.DeleteFunc(verdicts, verdict.isRight))
		fmt.Printf("After round %d %s: %d of %d healthy runs were red\n", round+1, all.title, red, len(all.verdicts))
	}
	return all, nil
}

func (c column) log() {
	for _, v := range c.verdicts {
		if !v.isRight() || *verbose && v.failure != "" {
			fmt.Fprintf(os.Stderr, "%s: %s is %s. %.400s\n", c.title, v.trial, v.cell(), strings.Join(strings.Fields(v.failure), " "))
		}
	}
}
