// Package camera takes the report's views of a page, with a step's target marked.
package camera

import (
	"context"
	"math"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Timeout bounds a look at the page, which must not hold up a failure.
const Timeout = 5 * time.Second

// Camera is aimed at one page.
type Camera struct {
	Session *browser.Session
	Hide    *secret.Set
	// Instruction is the step's, which decides what a long snapshot keeps.
	Instruction string
	// Failed says that the step has failed. Its picture is then always a new one, and the page may be scrolled for it.
	Failed bool
}

// BeforeInput returns d, except that it takes a view just before the first input, since a click may take its target away.
func (c Camera) BeforeInput(d op.Driver, taken func(report.View)) op.Driver {
	return &beforeInput{Driver: d, camera: c, taken: taken}
}

type beforeInput struct {
	op.Driver
	camera Camera
	taken  func(report.View)
	done   bool
}

func (p *beforeInput) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Class == op.Input && !p.done {
		p.done = true
		// A target that is not yet in sight is looked for again after the step.
		if target, _ := p.camera.locate(ctx, o, false); target != nil {
			if view, err := p.camera.View(ctx); err == nil {
				view.Target, view.Before = target, true
				p.taken(view)
			}
		}
	}
	return p.Driver.Start(ctx, o)
}

// outOfSight is what the page says of a target that scrolling could bring into a picture.
const outOfSight = "is scrolled out of sight"

// locate returns where a screenshot would show the element of o. If it would not, why completes the sentence "The target …".
func (c Camera) locate(ctx context.Context, o op.Op, scrollToIt bool) (_ *report.Box, why string) {
	if len(o.Locator) == 0 || o.Tab != "" {
		return nil, ""
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	type area struct {
		Left, Top, Right, Bottom float64
		Why                      string
	}
	ask := func(method string, locator op.Locator, args ...any) (area, error) {
		found, err := op.Do(ctx, c.Session.Driver(), op.Op{Method: method, Class: op.Read, Locator: locator, Args: args})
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

// Marked returns view with the element of the operation aimed marked in it, or with a note on why it cannot be.
func (c Camera) Marked(ctx context.Context, view report.View, aimed op.Op) report.View {
	target, why := c.locate(ctx, aimed, false)
	if why == outOfSight && c.Failed { // a page on which the test goes on must not be scrolled for a report
		if target, why = c.locate(ctx, aimed, true); target != nil {
			if scrolled, err := c.View(ctx); err == nil {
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

// View returns as much of the page as can be had, with its secrets hidden.
func (c Camera) View(ctx context.Context) (report.View, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	png, snapshot, err := c.Session.View(ctx, c.Instruction, !c.Failed)
	return report.View{Screenshot: png, Snapshot: c.Hide.Scrub(snapshot), URL: c.Hide.Scrub(c.Session.URL())}, err
}
