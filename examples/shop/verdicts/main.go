// Command verdicts runs the shop's flows on healthy and broken shops, under
// prettyplay and, exported, under Playwright. It fails if prettyplay gives a
// wrong verdict. docs/trust.md has the method and the figures. From the
// repository's root:
//
//	go run ./examples/shop/verdicts -only 'Add|Delete' -latencies 300ms -rounds 0 -v
package main

import (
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
	only       = flag.String("only", "", "a pattern for the names of the flows to run")
	latencies  = flag.String("latencies", "0ms 300ms 2000ms", "how long the server holds back every answer, one table column each")
	generateAt = flag.Duration("generate-at", 0, "the latency while the step files are written")
	compare    = flag.Bool("playwright", true, "also run the exported flows under Playwright")
	rounds     = flag.Int("rounds", 20, "how often to replay the healthy flows beside two busy loops")
	parallel   = flag.Int("parallel", 4, "flows at a time")
	timeout    = flag.Duration("timeout", 5*time.Second, "action_timeout and expect_timeout, for both runners")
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
	chosen := slices.DeleteFunc(slices.Clone(allFlows), func(f flows.Flow) bool { return !names.MatchString(f.Name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no flow matches %q", *only)
	}
	w := workspace{parallel: max(*parallel, 1), timeout: *timeout}
	if w.module, err = os.Getwd(); err != nil {
		return err
	}
	if w.dir, err = os.MkdirTemp("", "verdicts"); err != nil {
		return err
	}
	defer os.RemoveAll(w.dir)
	for _, flow := range chosen {
		if err := w.generate(trial{flow, "", *generateAt}); err != nil {
			return fmt.Errorf("generating %s: %w", flow.Name, err)
		}
	}
	ours, err := measure("prettyplay", chosen, w.playAll)
	if err != nil {
		return err
	}
	var theirs []column
	if *compare && len(ours) > 0 {
		if err := w.export(chosen); err != nil {
			return err
		}
		if theirs, err = measure("Playwright", chosen, w.playwright); err != nil {
			return err
		}
	}
	if len(ours) > 0 {
		writeTable(os.Stdout, slices.Concat(ours, theirs))
	}
	repeated, err := repeat(w, chosen)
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

func measure(runner string, chosen []flows.Flow, play func([]trial) ([]verdict, error)) ([]column, error) {
	var columns []column
	for text := range strings.FieldsSeq(*latencies) {
		latency, err := time.ParseDuration(text)
		if err != nil {
			return nil, err
		}
		var list []trial
		for _, flow := range chosen {
			list = append(list, trials(flow, latency)...)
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
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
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
