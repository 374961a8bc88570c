package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"runtime/pprof"

	"github.com/prettyplay/prettyplay"
)

// runPrettyplay replays a job through the public API, in strict mode.
func runPrettyplay(j job) (timings []timing, err error) {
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
	for _, t := range j.Tests {
		start := now()
		steps, err := replay(j, t)
		if err != nil {
			return nil, err
		}
		timings = append(timings, timing{span{start, now()}, steps})
	}
	return timings, nil
}

func replay(j job, t test) (steps []span, err error) {
	scenario, err := prettyplay.Open(t.Key,
		prettyplay.WithStrict(true),
		prettyplay.WithLogger(slog.New(slog.NewTextHandler(io.Discard, nil))), // formatted, as in a test, but not shown
		prettyplay.WithAppURL(t.URL),
		prettyplay.WithCacheRoot(j.CacheRoot),
		prettyplay.WithSecrets(j.Secrets),
		prettyplay.WithSetting("upload_root", j.UploadRoot),
		prettyplay.WithSetting("browser.path", j.Browser),
		prettyplay.WithSetting("action_timeout", patience),
		prettyplay.WithSetting("expect_timeout", patience),
	)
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
		if err := do(context.Background(), s.Sentence, prettyplay.Vars(s.Vars), prettyplay.Params(s.Params)); err != nil {
			return nil, err
		}
		steps = append(steps, span{start, now()})
	}
	return steps, nil
}
