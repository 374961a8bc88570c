package browser

// This file takes stills: copies of the page's content at one moment. A page is never paused, so stills are taken while an
// action's answer is watched. That way a check can be written for a toast that is gone by the time a model has replied.

import (
	"context"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/op"
)

// maxStills bounds the stills of one action. The first few and the latest are kept.
const maxStills = 16

// Still is a copy of the page in one of the states that it has been in since the last action.
type Still struct {
	// Texts are the runs of text that showed.
	Texts []string
	// Overturned says that this state ended because the app went on answering, and not because a notice timed out.
	Overturned bool

	page string // for the in-page inspectShowCopy
	// overturns and expiries are the tracker's counts from when the page was last seen so.
	overturns, expiries int
}

// recording holds the stills of one action. It is guarded by the session's mu.
type recording struct {
	action int
	stills []Still
	seen   *frame    // the document of the last look
	nextAt time.Time // the earliest next look, so that looking does not starve the page
	// past has what earlier documents and dialogs have shown since that action.
	past pastTexts
	// lent says that the test has taken the page with [Session.Page], and may change it between steps.
	lent bool
}

// record looks at the page if an answer is being observed, and keeps a still if the page has changed.
func (r *run) record() {
	s := r.s
	s.mu.Lock()
	rec, f := &s.recording, r.tab.frames[r.tab.id]
	observes, records, overturns := s.answers.Observes(), s.answers.Records(), s.answers.Overturns()
	anyway := rec.seen != f || rec.action != s.answers.Action() || records && len(rec.stills) == 0
	restUntil, whenStill := rec.nextAt, "never"
	if records && (s.mayChange() || len(s.documents()) > 1) {
		whenStill = "always"
	} else if records {
		whenStill = "unless at rest"
	}
	s.mu.Unlock()
	if !observes || f == nil || !anyway && sleep(r.ctx, time.Until(restUntil)) != nil {
		return
	}
	var look *struct {
		answer.Look
		Same  bool
		Still string
	}
	if f.loadSnapshot(r.ctx) != nil {
		return // the operation itself will run into the same fault, and report it
	}
	began := time.Now()
	if f.callSnapshot(r.ctx, &look, "watchingLook", anyway, whenStill) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if rec.action != s.answers.Action() {
		rec.action, rec.stills = s.answers.Action(), nil
	}
	last := len(rec.stills) - 1
	sameDocument := rec.seen == f
	if look != nil {
		rec.seen, rec.nextAt = f, time.Now().Add(min(time.Since(began), time.Second))
		s.answers.Saw(look.Look, time.Now())
	}
	if look == nil || look.Same {
		if last >= 0 {
			rec.stills[last].overturns = overturns
		}
		return
	}
	if last >= 0 {
		// Words that give way to as many others were no notice, whatever changed them: a poll, say, that fills in the real figures.
		before := &rec.stills[last]
		replaced := sameDocument && len(look.Texts) >= len(before.Texts) && s.answers.Expiries() == before.expiries
		before.Overturned = s.answers.Overturns() > before.overturns || replaced
	}
	if records {
		rec.stills = append(rec.stills, Still{Texts: look.Texts, page: look.Still, overturns: s.answers.Overturns(), expiries: s.answers.Expiries()})
	}
	if len(rec.stills) > maxStills {
		rec.stills = slices.Delete(rec.stills, maxStills/2, maxStills/2+1)
	}
}

// Record waits for the answer to the last action, and takes stills meanwhile.
func (s *Session) Record(ctx context.Context) error {
	s.update(func() { s.answers.Record(true) })
	defer s.update(func() { s.answers.Record(false) })
	return s.AwaitAnswer(ctx)
}

// Glimpse takes a still of the page as it is.
func (s *Session) Glimpse(ctx context.Context) {
	s.update(func() { s.answers.Record(true) })
	defer s.update(func() { s.answers.Record(false) })
	s.newDriver(NoAnswer).newRun(ctx, op.Op{}).record()
}

// BeginStep forgets the stills if the test itself may have worked the page since they were taken.
func (s *Session) BeginStep() {
	s.update(func() {
		if s.recording.lent {
			s.recording.stills = nil
		}
	})
}

// Stills returns the stills since the last action, the latest first. So the first one is the page as it was last seen.
func (s *Session) Stills() []Still {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.recording.action != s.answers.Action() {
		return nil
	}
	stills := slices.Clone(s.recording.stills)
	slices.Reverse(stills)
	return stills
}

// Viewer shows stills in a tab of its own.
type Viewer struct {
	live, blank *Session
	// Close gives the tab up.
	Close func()
}

// NewViewer returns a viewer that shows nothing yet.
func (s *Session) NewViewer(ctx context.Context) (*Viewer, error) {
	blank, release, err := s.blank(ctx, showsStill)
	return &Viewer{s, blank, release}, err
}

// Show loads a still into the viewer's tab, and reports whether it could. A still of a very large page, or of one at rest, cannot be shown.
func (v *Viewer) Show(ctx context.Context, still Still) bool {
	top, err := v.blank.mainFrame(ctx)
	return still.page != "" && err == nil && top.callSnapshot(ctx, nil, "inspectShowCopy", nil, still.page) == nil
}

// Snapshot is [Session.Snapshot] of the still.
func (v *Viewer) Snapshot(ctx context.Context, mention string) (string, error) {
	return v.blank.Snapshot(ctx, mention)
}

// Start implements [op.Driver] on the still that is shown. Reads of the address, the requests and so on go to the live page.
func (v *Viewer) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Timeout = 0; o.Class == op.Input || o.Class == op.Navigation {
		return func() (any, error) { return nil, &op.Error{Cause: op.Refused, Message: "a still takes no input"} }
	}
	if ofContent := o.Method == "toShow" || o.Method == "toBeShown" || inspects(o.Method); len(o.Locator) == 0 && !ofContent || o.Tab != "" {
		return v.live.Driver().Start(ctx, o)
	}
	return v.blank.Driver().Start(ctx, o)
}
