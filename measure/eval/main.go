// Eval measures how well a model turns sentences into steps, on three apps whose
// real state is the judge. From the repository's root, after measure/eval/setup.sh:
//
//	PRETTYPLAY_PROVIDER=openai PRETTYPLAY_MODEL=... go run ./measure/eval
//
// docs/internals/evaluation.md has the method and the figures.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

type options struct {
	pattern, tools, out         string
	parallel                    int
	limit                       time.Duration
	heldOut, changes, reference bool
}

func main() {
	var o options
	flag.StringVar(&o.pattern, "run", "", "run only the cases whose `app/name` or kind matches this regular expression")
	flag.BoolVar(&o.heldOut, "held-out", false, "also run the held-out cases")
	flag.BoolVar(&o.changes, "changes", true, "then run the shop's steps against its harmless changes and defects")
	flag.BoolVar(&o.reference, "reference", false, "answer with each case's reference code instead of a model, to test the judges")
	flag.IntVar(&o.parallel, "parallel", 2, "how many cases run at once")
	flag.DurationVar(&o.limit, "limit", 0, "stop after this long, and report what ran")
	flag.StringVar(&o.tools, "tools", ".tools", "the `folder` that measure/eval/setup.sh filled")
	flag.StringVar(&o.out, "out", filepath.Join(".tools", "runs", time.Now().Format("20060102-150405")), "a new `folder` for the results and logs")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	results, err := evaluateAll(ctx, o)
	stop()
	if err = errors.Join(err, prettyplay.Shutdown()); err != nil {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(2)
	}
	if slices.ContainsFunc(results, result.anyFalseGreen) {
		os.Exit(1)
	}
}

func (r result) anyFalseGreen() bool {
	return r.FalseGreen || slices.Contains(slices.Collect(maps.Values(r.Changes)), falseGreen)
}

func evaluateAll(ctx context.Context, o options) ([]result, error) {
	h, name, err := newHarness(o)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(h.scratch)
	trials, err := h.pick(o)
	if err != nil {
		return nil, err
	}
	if o.limit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, o.limit, errors.New("the time limit was reached"))
		defer cancel()
	}

	forEach := func(do func(*trial, context.Context)) {
		var running errgroup.Group
		running.SetLimit(max(o.parallel, 1))
		for _, t := range trials {
			running.Go(func() error { do(t, ctx); return nil })
		}
		_ = running.Wait() // a trial keeps its error in its result
	}
	forEach((*trial).measure)
	if o.changes {
		forEach((*trial).measureChanges)
	}

	var results []result
	for _, t := range trials {
		results = append(results, t.result)
	}
	text := summary(name, results)
	fmt.Printf("\n%s\nThe logs are in %s\n", text, o.out)
	data, err := json.MarshalIndent(results, "", "  ")
	return results, errors.Join(err, os.WriteFile(filepath.Join(o.out, "results.json"), data, 0o666), os.WriteFile(filepath.Join(o.out, "summary.md"), []byte(text), 0o666))
}

// newHarness also returns the name of the model.
func newHarness(o options) (h *harness, name string, err error) {
	h = &harness{provider: reference, starting: make(chan struct{}, 2)}
	name = "none (the reference code)"
	if !o.reference {
		settings, err := config.Load(".", "eval", nil)
		if err != nil {
			return nil, "", err
		}
		provider := model.Provider(settings)
		h.provider, name = func(testCase) llm.Provider { return provider }, model.New(settings, nil, nil, nil).Name(llm.Generate)
	}
	if h.tools, err = filepath.Abs(o.tools); err != nil {
		return nil, "", err
	}
	h.scratch, err = os.MkdirTemp("", "prettyplay-eval-")
	return h, name, err
}

// reference always proposes the case's own code, approves it, and calls every
// failure rot. It cannot heal, and only running code can catch a defect.
func reference(c testCase) llm.Provider {
	return llmtest.New().
		Always(llm.Generate, c.referenceCode()).
		Always(llm.Review, `{"findings": []}`).
		Always(llm.Classify, `{"category": "rot", "explanation": "scripted", "recommendation": "try again"}`)
}

func (h *harness) pick(o options) ([]*trial, error) {
	pattern, err := regexp.Compile(o.pattern)
	if err != nil {
		return nil, fmt.Errorf("-run: %w", err)
	}
	if earlier, _ := os.ReadDir(o.out); len(earlier) > 0 {
		return nil, fmt.Errorf("-out: %s is not empty, and an earlier run's cache would spoil this one; name a new folder", o.out)
	}
	cases, err := loadCases()
	if err != nil {
		return nil, err
	}
	var trials []*trial
	for _, c := range cases {
		if (c.HeldOut && !o.heldOut) || (!pattern.MatchString(c.ID) && !pattern.MatchString(c.Kind)) {
			continue
		}
		dir, err := filepath.Abs(filepath.Join(o.out, c.ID))
		if err = errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
			return nil, err
		}
		trials = append(trials, &trial{harness: h, testCase: c, dir: dir, result: result{
			ID: c.ID, App: c.App, Kind: c.Kind, HeldOut: c.HeldOut, False: c.False, Changes: map[shop.Change]string{},
		}})
	}
	if len(trials) == 0 {
		return nil, fmt.Errorf("-run: no case matches %q", o.pattern)
	}
	return trials, nil
}
