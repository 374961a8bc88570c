package flowtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prettyplay/prettyplay"
)

// A step that must fail uses up its time-out, so a run with one gets a short
// time-out on top of the flow's delays.
const (
	longTimeout  = 10 * time.Second
	shortTimeout = 1500 * time.Millisecond
)

// Run runs each flow of the file at path as a parallel subtest.
func Run(t *testing.T, path string) {
	t.Helper()
	file, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	packages := NewPackages(file.Packages)
	for _, flow := range file.Flows {
		t.Run(flow.Name, func(t *testing.T) {
			t.Parallel()
			if len(file.Packages) > 0 {
				if err := packages.Install(); err != nil {
					t.Fatal(err)
				}
			}
			if err := runFlow(flow, packages, t.TempDir()); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func runFlow(flow Flow, packages *Packages, cache string) error {
	r := runner{site: NewSite(packages), cache: cache}
	defer r.site.Close()
	for _, block := range flow.Blocks {
		if err := r.block(block); err != nil {
			return err
		}
	}
	return nil
}

type runner struct {
	site     *Site
	cache    string
	settings []prettyplay.Option
	lines    []Line
	delays   time.Duration
}

func (r *runner) block(b Block) error {
	switch b.Name {
	case "settings":
		for line := range strings.Lines(b.Body) {
			if name, value, _ := strings.Cut(strings.TrimSpace(line), "="); name != "" {
				r.settings = append(r.settings, prettyplay.WithSetting(strings.TrimSpace(name), strings.TrimSpace(value)))
			}
		}
		return nil
	case "steps":
		r.lines = b.Lines
		if err := r.pass(); err != nil {
			return fmt.Errorf("first run: %w", err)
		}
		if slices.ContainsFunc(r.lines, Line.MustFail) {
			return nil
		}
		if err := r.play(r.lines, longTimeout, true); err != nil {
			return fmt.Errorf("strict replay: %w", err)
		}
		return nil
	case "reformat":
		return reformat(r.cache)
	case "green":
		if err := r.pass(); err != nil {
			return fmt.Errorf("after a harmless change: %w", err)
		}
		return nil
	case "red":
		return r.fail()
	}
	r.delays += b.delay
	return r.site.Put(b)
}

// pass runs the steps, each of which must get its verdict.
func (r *runner) pass() error {
	if slices.ContainsFunc(r.lines, Line.MustFail) {
		// On a busy machine the short time-out may fail a step that should pass.
		if err := r.play(r.lines, r.short(), false); !errors.As(err, new(*prettyplay.StepError)) {
			return err
		}
	}
	return r.play(r.lines, longTimeout, false)
}

// fail runs the steps on a broken page, where a sentence must fail.
func (r *runner) fail() error {
	sentences := slices.DeleteFunc(slices.Clone(r.lines), func(l Line) bool { return l.Verb == "js" })
	for _, strict := range []bool{true, false} {
		err := r.play(sentences, r.short(), strict)
		if err == nil {
			return fmt.Errorf("green on the broken page (strict: %v)", strict)
		}
		if !IsVerdict(err) {
			return fmt.Errorf("on the broken page (strict: %v): %w", strict, err)
		}
	}
	return nil
}

func (r *runner) short() time.Duration { return min(shortTimeout+r.delays, 4*time.Second) }

func (r *runner) play(lines []Line, timeout time.Duration, strict bool) error {
	s, err := Open(r.site, r.cache, timeout, append(slices.Clone(r.settings), prettyplay.WithStrict(strict))...)
	if err != nil {
		return err
	}
	defer s.Close()
	var failure error
	for _, line := range lines {
		switch {
		case line.Verb == "says":
			if failure == nil || !strings.Contains(failure.Error(), line.Text) {
				err = fmt.Errorf("the failure says: %s", fmt.Sprint(failure))
			}
		case line.MustFail():
			if failure = Play(r.site, s, line); failure == nil {
				err = errors.New("passed, and must fail")
			} else if !IsVerdict(failure) {
				err = failure
			}
		default:
			err = Play(r.site, s, line)
		}
		if err != nil {
			s.Fail()
			return fmt.Errorf("%s: %w", line, err)
		}
	}
	return nil
}

// Open begins a scenario on the site's page "/", with its step files in cache.
func Open(site *Site, cache string, timeout time.Duration, options ...prettyplay.Option) (*prettyplay.Scenario, error) {
	s, err := prettyplay.Open("flow", append([]prettyplay.Option{
		prettyplay.WithAppURL(site.URL), prettyplay.WithCacheRoot(cache), prettyplay.WithCleanup(false),
		prettyplay.WithSetting("provider", "builtin"), prettyplay.WithStrict(false),
		prettyplay.WithSetting("action_timeout", timeout), prettyplay.WithSetting("expect_timeout", timeout),
		prettyplay.WithLogger(nil),
	}, options...)...)
	if err != nil {
		return nil, err
	}
	if err := s.Step(context.Background(), "open /"); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Play runs a sentence or a js line, and returns its error, wanted or not.
func Play(site *Site, s *prettyplay.Scenario, line Line) error {
	switch line.Verb {
	case "do", "stop":
		return s.Step(context.Background(), line.Text)
	case "ok", "no":
		return s.Expect(context.Background(), line.Text)
	}
	var err error
	for range 30 {
		var holds bool
		if holds, err = site.probe.holds(s, line.Text); holds {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.Join(errors.New("this is false in the page"), err)
}

// IsVerdict says whether err is a step that failed on the page, and not for
// want of a browser or for a bad setting.
func IsVerdict(err error) bool {
	return errors.As(err, new(*prettyplay.StepError)) && !errors.Is(err, prettyplay.ErrBrowser) && !errors.Is(err, prettyplay.ErrConfig)
}
