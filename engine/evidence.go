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
		if target := p.step.locate(ctx, o); target != nil {
			if view, err := p.step.view(ctx); err == nil {
				view.Target, view.Before = target, true
				p.step.before = &view
			}
		}
	}
	return p.Driver.Start(ctx, o)
}

// locate returns where a screenshot would show the one element that o is about, or nil.
func (s *Step) locate(ctx context.Context, o op.Op) *report.Box {
	if len(o.Locator) == 0 || o.Tab != "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	driver := s.page.live().Driver()
	found, _ := op.Do(ctx, driver, op.Op{Method: "boundingBox", Class: op.Read, Locator: o.Locator})
	box, ok := found.(map[string]any)
	if !ok {
		return nil
	}
	measured, _ := op.Do(ctx, driver, op.Op{Method: "inspectViewport", Class: op.Read})
	viewport, _ := measured.(map[string]any)
	percent := func(of, side string) float64 {
		part, _ := box[of].(float64)
		whole, _ := viewport[side].(float64)
		return math.Round(1e4*part/max(whole, 1)) / 100
	}
	b := report.Box{Left: percent("x", "width"), Top: percent("y", "height"), Width: percent("width", "width"), Height: percent("height", "height")}
	if viewport == nil || b.Left >= 100 || b.Top >= 100 || b.Left+b.Width <= 0 || b.Top+b.Height <= 0 {
		return nil
	}
	return &b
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
		view.Target = s.locate(ctx, s.lastAimed())
		s.report(view)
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
		view.Target = s.locate(ctx, s.lastAimed())
		s.report(view)
	}
	if err == nil {
		failed.Evidence, err = report.WriteEvidence(s.cfg.Shelf.key, view)
	}
	if err != nil {
		s.warn("no screenshot was kept: %v", err)
	}
}
