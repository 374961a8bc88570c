package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/pprof"
	"sync"
	"sync/atomic"

	"github.com/prettyplay/prettyplay"
)

// runPrettyplay replays a job through the public API, in strict mode.
func runPrettyplay(j job, reuse bool) (timings []timing, err error) {
	if j.Profile != "" {
		file, err := os.Create(j.Profile)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return nil, err
		}
		defer pprof.StopCPUProfile()
	}
	defer func() { err = errors.Join(err, prettyplay.Shutdown()) }()
	timings = make([]timing, len(j.Tests))
	errs, turns := make([]error, len(j.Tests)), make(chan struct{}, max(j.AtOnce, 1))
	var tests sync.WaitGroup
	var failed atomic.Bool
	for i, t := range j.Tests {
		turns <- struct{}{}
		if failed.Load() {
			break
		}
		tests.Go(func() {
			timings[i].Whole.Start = now()
			timings[i].Steps, errs[i] = replay(j, t, reuse)
			timings[i].Whole.End = now()
			failed.CompareAndSwap(false, errs[i] != nil)
			<-turns
		})
	}
	tests.Wait()
	return timings, errors.Join(errs...)
}

func replay(j job, t test, reuse bool) (steps []span, err error) {
	scenario, err := prettyplay.Open(t.Key, append(j.options(), prettyplay.WithAppURL(t.URL), prettyplay.WithSetting("browser.reuse", reuse))...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scenario.Close()) }()
	for _, s := range t.Steps {
		do := scenario.Step
		if s.Assertion {
			do = scenario.Expect
		}
		start := now()
		err := do(context.Background(), s.Sentence, prettyplay.Vars(s.Vars), prettyplay.Params(s.Params))
		steps = append(steps, span{start, now()})
		switch {
		case !s.Fails && err != nil, errors.Is(err, prettyplay.ErrBrowser):
			return nil, err
		case s.Fails && err == nil:
			return nil, fmt.Errorf("%q should have failed", s.Sentence)
		}
	}
	if j.SaveState != "" {
		err = scenario.SaveStorageState(j.SaveState)
	}
	return steps, err
}

func (j job) options() []prettyplay.Option {
	options := []prettyplay.Option{
		prettyplay.WithStrict(!j.FirstRun),
		prettyplay.WithLogger(slog.New(slog.NewTextHandler(io.Discard, nil))), // formatted, as in a test, but not shown
		prettyplay.WithCacheRoot(j.CacheRoot),
		prettyplay.WithSecrets(j.Secrets),
		prettyplay.WithSetting("upload_root", j.UploadRoot),
		prettyplay.WithSetting("storage_state", j.StorageState),
		prettyplay.WithSetting("report_dir", j.Report),
	}
	if j.Firefox {
		options = append(options, prettyplay.WithSetting("browser.name", "firefox"), prettyplay.WithSetting("browser.path", ""))
	} else {
		options = append(options, prettyplay.WithSetting("browser.path", j.Browser))
	}
	if !j.UsualTimeouts {
		options = append(options, prettyplay.WithSetting("action_timeout", waitLimit), prettyplay.WithSetting("expect_timeout", waitLimit))
	}
	return options
}
