package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/measure/internal/flowtest"
)

type measurement struct {
	timeout         time.Duration
	references      string // a folder
	screenshots     string
	replay, verbose bool
	recorder        *flowtest.Recorder
}

// say runs one sentence. Every sentence that is measured or replayed goes through it.
func say(ctx context.Context, s *prettyplay.Scenario, sentence flowtest.Line) error {
	if sentence.Verb == "do" {
		return s.Step(ctx, sentence.Text)
	}
	return s.Expect(ctx, sentence.Text)
}

func (m measurement) all(ctx context.Context, files []file) error {
	var table strings.Builder
	var all tally
	var failures error
	for _, f := range files {
		var one tally
		for _, t := range f.tests {
			r, err := m.test(ctx, f, t)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("not counted: %s: %s: %w", f.name, t.name, err))
				continue
			}
			for _, line := range r.describe(m.verbose) {
				fmt.Printf("%s: %s: %s\n", f.name, t.name, line)
			}
			one.add(r)
			all.add(r)
		}
		failures = errors.Join(failures, m.recorder.Save(f.name))
		table.WriteString(one.row(f.name))
	}
	fmt.Print("\n", tableHead, table.String(), all.row("all"))
	if !m.replay {
		fmt.Println("\nThe whole tests were not replayed.")
	}
	if all.wrongGreens > 0 {
		failures = errors.Join(failures, fmt.Errorf("%d wrong greens", all.wrongGreens))
	}
	return failures
}

// test returns an error only when the test could not be measured.
func (m measurement) test(ctx context.Context, f file, t test) (report, error) {
	targets, err := m.reference(ctx, f.app, t)
	if err != nil {
		return report{}, err
	}
	cache, err := os.MkdirTemp("", "realapps")
	if err != nil {
		return report{}, err
	}
	defer os.RemoveAll(cache)
	var r report
	first := trial{measurement: m, file: f, test: t, targets: targets}
	if r.results, err = first.run(ctx, cache); err != nil || !m.replay || !r.whole() {
		return r, err
	}
	r.onReplay, err = m.play(ctx, f.app, t.steps, cache, true)
	truths := slices.DeleteFunc(slices.Clone(t.steps), step.MustFail)
	if err != nil || r.onReplay == nil || r.onReplay.step.MustFail() || len(truths) == len(t.steps) {
		return r, err
	}
	// A false check fails its scenario, which then drops the code that it saves only at its end.
	cache = filepath.Join(cache, "truths")
	if r.onReplay, err = m.play(ctx, f.app, truths, cache, false); err == nil && r.onReplay == nil {
		r.onReplay, err = m.play(ctx, f.app, truths, cache, true)
	}
	return r, err
}

// play runs sentences on a fresh instance, and returns the first that is not right, if any.
func (m measurement) play(ctx context.Context, a app, steps []step, cache string, strict bool) (*result, error) {
	v, err := begin(ctx, a, m.timeout, prettyplay.WithCacheRoot(cache), prettyplay.WithStrict(strict))
	if err != nil {
		return nil, err
	}
	defer v.close()
	for _, s := range steps {
		if r := judge(s, say(ctx, v.scenario, s.Line)); r.outcome != right {
			return &r, nil
		}
	}
	return nil, nil
}

// trial is the first run of a test's sentences.
type trial struct {
	measurement
	file    file
	test    test
	targets []target
	visit   *visit
}

func (t *trial) run(ctx context.Context, cache string) (results []result, err error) {
	if t.visit, err = begin(ctx, t.file.app, t.timeout, prettyplay.WithCacheRoot(cache)); err != nil {
		return nil, err
	}
	defer func() { t.visit.close() }()
	for i := range t.test.steps {
		r, err := t.try(ctx, i)
		if err != nil {
			return nil, err
		}
		results = append(results, r)
		t.recorder.Keep(r.outcome == right && !r.step.MustFail())
	}
	return results, t.photograph("end")
}

// try measures step i, and leaves the page as the next step expects it.
func (t *trial) try(ctx context.Context, i int) (result, error) {
	s := t.test.steps[i]
	r := judge(s, say(ctx, t.visit.scenario, s.Line))
	if ctx.Err() != nil || r.err != nil && !flowtest.IsVerdict(r.err) {
		return r, errors.Join(ctx.Err(), r.err)
	}
	if r.outcome == right {
		if len(s.by) == 0 {
			return r, nil
		}
		return t.compare(ctx, i, r)
	}
	if err := t.photograph(strconv.Itoa(i + 1)); err != nil || !s.acts() {
		return r, err
	}
	return r, t.makeUp(ctx, i, r.err)
}

// compare judges an action that passed by what its by lines did.
func (t *trial) compare(ctx context.Context, i int, r result) (result, error) {
	want := t.targets[i]
	got := t.visit.awaitTarget(want)
	lines := want.missedBy(got)
	if lines == nil {
		return r, nil
	}
	if err := t.photograph(strconv.Itoa(i + 1)); err != nil {
		return r, err
	}
	fresh, notes, err := walk(ctx, t.file.app, t.test.steps[:i+1], t.timeout)
	if err != nil {
		return r, err
	}
	// The page may vary by itself. Then the by lines miss the reference too, and by as much.
	if again := notes[i]; (target{want.before, again}).missedBy(got) == nil || len(want.missedBy(again)) >= len(lines) {
		fresh.close()
		return r, nil
	}
	t.moveTo(fresh)
	r.outcome, r.err = differs, errors.New(strings.Join(lines, "\n"))
	return r, nil
}

// makeUp carries out by its by lines an action whose sentence failed. It starts over if the
// sentence may have half acted, or if the page is not where the by lines expect it.
func (t *trial) makeUp(ctx context.Context, i int, failure error) error {
	want, now := t.targets[i], t.visit.note()
	failed, _ := errors.AsType[*prettyplay.StepError](failure)
	untouched := failed.Code == "" && now.Scroll == want.before.Scroll && (target{want.before, want.before}).missedBy(now) == nil
	if untouched && t.visit.act(ctx, t.test.steps[i]) == nil && want.missedBy(t.visit.awaitTarget(want)) == nil {
		return nil
	}
	fresh, _, err := walk(ctx, t.file.app, t.test.steps[:i+1], t.timeout)
	if err == nil {
		t.moveTo(fresh)
	}
	return err
}

func (t *trial) moveTo(fresh *visit) {
	t.visit.close()
	t.visit = fresh
}

func (t *trial) photograph(moment string) error {
	if t.screenshots == "" {
		return nil
	}
	return t.visit.scenario.SaveScreenshot(filepath.Join(t.screenshots, t.file.picture(t.test, moment)))
}
