package browser

// A page is never paused. While its answer is watched, stills are taken of it, so that
// a check can be written for a toast that is gone by the time a model has replied.

import (
	"context"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/op"
)

// maxStills bounds those of one action. The first few and the latest are kept.
const maxStills = 16

// Still is a state that the page has been in since the last action.
type Still struct {
	// Texts are the runs of text that showed.
	Texts []string
	// Overturned says that the app's answer ended it, and not the end of a notice's time.
	Overturned bool

	page      string // for the in-page inspectShowCopy
	overturns int
}

// recording is guarded by the session's mu.
type recording struct {
	action int
	stills []Still
	seen   *frame    // the document of the last look
	nextAt time.Time // looking must leave the page most of its time
	// past has what earlier documents and dialogs have shown since that action.
	past pastTexts
	// lent says that the test has the page in its own hands, and may work it between steps.
	lent bool
}

// record looks at the page, if it is being watched.
func (r *run) record() {
	s := r.s
	s.mu.Lock()
	rec, f := &s.recording, r.tab.frames[r.tab.id]
	observes, records, overturns := s.answers.Observes(), s.answers.Records(), s.answers.Overturns()
	anyway := rec.seen != f || rec.action != s.answers.Action() || records && len(rec.stills) == 0
	restUntil := rec.nextAt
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
		return // the operation meets any fault again
	}
	began := time.Now()
	if f.callSnapshot(r.ctx, &look, "watchingLook", anyway, records) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if rec.action != s.answers.Action() {
		rec.action, rec.stills = s.answers.Action(), nil
	}
	last := len(rec.stills) - 1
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
		rec.stills[last].Overturned = s.answers.Overturns() > rec.stills[last].overturns
	}
	if records {
		rec.stills = append(rec.stills, Still{Texts: look.Texts, page: look.Still, overturns: s.answers.Overturns()})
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

// Stills returns those since the last action, the latest first. The first is of the page as it was last seen.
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

// Show reports whether the still can be shown, which one of a very large page cannot.
func (v *Viewer) Show(ctx context.Context, still Still) bool {
	top, err := v.blank.mainFrame(ctx)
	return still.page != "" && err == nil && top.callSnapshot(ctx, nil, "inspectShowCopy", nil, still.page) == nil
}

// Snapshot is [Session.Snapshot] of the still.
func (v *Viewer) Snapshot(ctx context.Context, mention string) (string, error) {
	return v.blank.Snapshot(ctx, mention)
}

// Start makes a viewer the driver of its still. The address, the requests and the like are still the live page's.
func (v *Viewer) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Timeout = 0; o.Class == op.Input || o.Class == op.Navigation {
		return func() (any, error) { return nil, &op.Error{Cause: op.Refused, Message: "a still takes no input"} }
	}
	if ofContent := o.Method == "toShow" || o.Method == "toBeShown" || inspects(o.Method); len(o.Locator) == 0 && !ofContent || o.Tab != "" {
		return v.live.Driver().Start(ctx, o)
	}
	return v.blank.Driver().Start(ctx, o)
}
