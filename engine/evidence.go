package engine

// This file keeps views of the page: of each step for the report, and of a failure in any case.

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/report"
)

// evidenceTime bounds the taking of a view, which must not hold up a failure.
const evidenceTime = 5 * time.Second

// sight is what a step has seen of the page for the report.
type sight struct {
	startURL string
	start    activity.Mark
	before   *report.View
}

// photographer is a driver that takes the report's view of a replayed step just
// before its first input, since a click may take its target away.
type photographer struct {
	op.Driver
	step *Step
	done bool
}

func (s *Step) photographed(d op.Driver) op.Driver {
	if s.cfg.Report == nil {
		return d
	}
	s.before = nil
	return &photographer{Driver: d, step: s}
}

func (p *photographer) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Class == op.Input && !p.done {
		p.done = true
		// A target that is not yet in sight is looked for again after the step.
		if target, _ := p.step.locate(ctx, o, false); target != nil {
			if view, err := p.step.view(ctx); err == nil {
				view.Target, view.Before = target, true
				p.step.before = &view
			}
		}
	}
	return p.Driver.Start(ctx, o)
}

// outOfSight is what the page says of a target that scrolling could bring into a picture.
const outOfSight = "is scrolled out of sight"

// locate returns where a screenshot would show the one element that o is about. Why ends the sentence "The target …" if it would not.
func (s *Step) locate(ctx context.Context, o op.Op, scrollToIt bool) (_ *report.Box, why string) {
	if len(o.Locator) == 0 || o.Tab != "" {
		return nil, ""
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	type area struct {
		Left, Top, Right, Bottom float64
		Why                      string
	}
	ask := func(method string, locator op.Locator, args ...any) (area, error) {
		found, err := op.Do(ctx, s.page.live().Driver(), op.Op{Method: method, Class: op.Read, Locator: locator, Args: args})
		if err != nil {
			return area{}, err
		}
		return op.Decode[area](found)
	}
	target, err := ask("inspectShownPart", o.Locator, scrollToIt)
	if err != nil || target.Why != "" {
		return nil, target.Why
	}
	screen, err := ask("inspectViewport", nil)
	if err != nil {
		return nil, ""
	}
	left, top, right, bottom := max(target.Left, screen.Left), max(target.Top, screen.Top), min(target.Right, screen.Right), min(target.Bottom, screen.Bottom)
	if left >= right || top >= bottom {
		return nil, outOfSight
	}
	percent := func(part, whole float64) float64 { return math.Round(1e4*part/whole) / 100 }
	width, height := screen.Right-screen.Left, screen.Bottom-screen.Top
	return &report.Box{Left: percent(left-screen.Left, width), Top: percent(top-screen.Top, height), Width: percent(right-left, width), Height: percent(bottom-top, height)}, ""
}

// marked returns view with the step's target, or with the reason why it has none.
func (s *Step) marked(ctx context.Context, view report.View, failed bool) report.View {
	target, why := s.locate(ctx, s.lastAimed(), false)
	if why == outOfSight && failed { // a page on which the test goes on must not be scrolled for a report
		if target, why = s.locate(ctx, s.lastAimed(), true); target != nil {
			if scrolled, err := s.view(ctx); err == nil {
				view.Screenshot, view.Target, view.TargetNote = scrolled.Screenshot, target, "The page was scrolled to the target for this picture."
			}
			return view
		}
	}
	if view.Target = target; why != "" {
		view.TargetNote = "The target " + why + "."
	}
	return view
}

// view returns as much of the page as can be had, with its secrets hidden.
func (s *Step) view(ctx context.Context) (report.View, error) {
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	session := s.page.live()
	png, err := session.Screenshot(ctx)
	snapshot, snapshotErr := session.Snapshot(ctx, s.prepared.Instruction)
	return report.View{Screenshot: png, Snapshot: s.cfg.Hide.Scrub(snapshot), URL: s.cfg.Hide.Scrub(session.URL())}, errors.Join(err, snapshotErr)
}

// attach gives the report the view of a step that passed.
func (s *Step) attach(ctx context.Context) {
	switch {
	case s.cfg.Report == nil:
	case s.before != nil && s.source == event.FromCache:
		s.report(*s.before)
	default:
		view, _ := s.view(ctx) // a report without a picture is no reason to fail
		s.report(s.marked(ctx, view, false))
	}
	s.before = nil
}

// lastAimed returns the step's last operation on an element. An input that led
// to another page has no target there.
func (s *Step) lastAimed() op.Op {
	for _, call := range slices.Backward(s.run.Trace) {
		if len(call.Op.Locator) > 0 && (call.Err != nil || s.startURL == s.page.live().URL() || call.Op.Class != op.Input) {
			return call.Op
		}
	}
	return op.Op{}
}

func (s *Step) report(view report.View) {
	waited := s.page.live().Waited()
	for i, what := range waited {
		waited[i] = s.cfg.Hide.Scrub(what)
	}
	s.cfg.Report.Attach(s.number, view, waited)
}

// keepEvidence leaves a screenshot and a snapshot of the page that a step failed on.
func (s *Step) keepEvidence(ctx context.Context, failed *failure.StepError) {
	if s.page.live() == nil || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) || errors.Is(failed, failure.ErrAuthoring) && s.file == "" {
		return
	}
	view, err := s.view(ctx)
	view.Change = s.pictures.Changed()
	defer func() { s.propose(failed.Evidence) }()
	if s.cfg.Report != nil {
		s.report(s.marked(ctx, view, true))
	}
	if err == nil {
		failed.Evidence, err = report.WriteEvidence(s.cfg.Shelf.key, view)
	}
	if err != nil {
		s.warn("no screenshot was kept: %v", err)
	}
}
