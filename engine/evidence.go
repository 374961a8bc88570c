package engine

// This file keeps views of the page: of each step for the report, and of a failure in any case.

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/engine/internal/camera"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/script"
)

func cameraOf(t *task) camera.Camera {
	return camera.Camera{Session: t.page.live(), Hide: t.cfg.Hide, Instruction: t.prepared.Instruction}
}

// reportPassed gives the report a view of a step that passed, and then frees the view.
func reportPassed(ctx context.Context, t *task, out *outcome) {
	switch {
	case t.cfg.Report == nil:
	case out.before != nil && out.source == event.FromCache:
		attach(t, *out.before)
	default:
		view, _ := cameraOf(t).View(ctx) // a report without a picture is no reason to fail
		attach(t, cameraOf(t).Marked(ctx, view, lastAimed(t, out.Run)))
	}
	out.before = nil
}

// lastAimed returns the step's last operation on an element. An input that led
// to another page has no target there.
func lastAimed(t *task, run script.Result) op.Op {
	for _, call := range slices.Backward(run.Trace) {
		if len(call.Op.Locator) > 0 && (call.Err != nil || t.startURL == t.page.live().URL() || call.Op.Class != op.Input) {
			return call.Op
		}
	}
	return op.Op{}
}

func attach(t *task, view report.View) {
	waited := t.page.live().Waited()
	for i, what := range waited {
		waited[i] = t.cfg.Hide.Scrub(what)
	}
	t.cfg.Report.Attach(t.number, view, waited)
}

// keepEvidence leaves a screenshot and a snapshot of the page that a step failed on, and names them in failed.
func keepEvidence(ctx context.Context, t *task, run script.Result, failed *failure.StepError) {
	if t.page.live() == nil || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) || errors.Is(failed, failure.ErrAuthoring) && t.file.Path == "" {
		return
	}
	cam := cameraOf(t)
	cam.Failed = true
	view, err := cam.View(ctx)
	view.Change = t.pictures.Changed()
	if t.cfg.Report != nil {
		attach(t, cam.Marked(ctx, view, lastAimed(t, run)))
	}
	if err == nil {
		failed.Evidence, err = report.WriteEvidence(t.cfg.Shelf.Key, view)
	}
	if err != nil {
		t.warn("no screenshot was kept: %v", err)
	}
	proposeBaseline(t, failed.Evidence)
}
