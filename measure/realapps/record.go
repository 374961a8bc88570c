package main

// This file measures prettyplay record: a test's by lines are given to it as real input.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/record/desk"
)

func (m measurement) recordAll(ctx context.Context, files []file) error {
	stop, err := desk.Display()
	if err != nil {
		return err
	}
	defer stop()
	var tally desk.Tally
	for _, f := range files {
		for _, t := range f.tests {
			outcome, err := m.record(ctx, f.app, t)
			if err != nil {
				return fmt.Errorf("%s: %s: %w", f.name, t.name, err)
			}
			tally.Add(f.name+": "+t.name, outcome, m.verbose)
		}
	}
	fmt.Println(tally)
	return nil
}

func (m measurement) record(ctx context.Context, a app, t test) (outcome desk.Outcome, err error) {
	targets, err := m.reference(ctx, a, t)
	if err != nil {
		return outcome, err
	}
	cache, err := os.MkdirTemp("", "realapps")
	if err != nil {
		return outcome, err
	}
	defer os.RemoveAll(cache)
	var secrets map[string]string
	if outcome, secrets, err = recordTest(ctx, a, t, cache); err != nil {
		return outcome, err
	}
	v, err := begin(ctx, a, 2*m.timeout, prettyplay.WithCacheRoot(cache), prettyplay.WithStrict(true), prettyplay.WithSecrets(secrets))
	if err != nil {
		return outcome, err
	}
	defer v.close()
	if outcome.Replay = desk.Replay(ctx, v.scenario, outcome.Lines); outcome.Replay == nil {
		end := targets[len(targets)-1]
		if lines := end.missedBy(v.awaitTarget(end)); len(lines) > 0 {
			outcome.Differs = errors.New(strings.Join(lines, "\n"))
		}
	}
	return outcome, nil
}

func recordTest(ctx context.Context, a app, t test, cache string) (outcome desk.Outcome, secrets map[string]string, err error) {
	url, stop, err := a.start(ctx)
	if err != nil {
		return outcome, nil, err
	}
	defer stop()
	take, err := desk.Begin(ctx, url, strings.TrimPrefix(t.steps[0].Text, "open "))
	if err != nil {
		return outcome, nil, err
	}
	defer take.Close()
	for _, s := range t.steps[1:] {
		if s.acts() && len(s.by) == 0 {
			take.Say(ctx, engine.Line{Sentence: s.Text})
		}
		for _, g := range s.by {
			if err := take.Do(ctx, g.line); err != nil {
				return outcome, nil, err
			}
		}
	}
	outcome.Lines, err = take.Finish(cache, "realapps")
	outcome.Missed = take.Missed
	return outcome, take.Secrets(), err
}
