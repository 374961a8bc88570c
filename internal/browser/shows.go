package browser

// This file carries out toShow on a page, which takes in the frames that a person sees.

import (
	"errors"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

func (r *run) pageShows() (any, error) {
	o, err := r.retry(func() (outcome, error) {
		o, err := r.ask(allWork, r.op.Method, r.op.Args...)
		if err == nil && len(r.tab.allFrames()) > 1 {
			o, err = r.orInFrames(o, snapshotNesting)
		}
		if err == nil && o.ok() && r.overtaken() {
			return overtakenOutcome, nil
		}
		return o, err
	})
	if e, ok := errors.AsType[*op.Error](err); ok && !r.op.Not && r.op.Timeout > 0 && o.at.frame != nil {
		var near hints
		_ = o.at.frame.result(r.ctx, o.at.frame.start("wordMisses", r.op.Args...), time.Now(), &near) // they only add to the failure
		e.Hints = append(e.Hints, near...)
	}
	return valueOf[any](o, err)
}

// orInFrames extends own, the outcome for one document, to the frames in it. As soon as one of them
// shows the words, toShow passes and not.toShow fails.
func (r *run) orInFrames(own outcome, nesting int) (outcome, error) {
	if own.Interim || own.ok() != r.op.Not || nesting == 0 {
		return own, nil
	}
	var elements []int
	if err := r.call(own.at.frame, &elements, "keepFramesInSight"); err != nil {
		return own, err
	}
	for _, element := range elements {
		child, err := own.at.frame.child(r.ctx, element)
		if child == nil && err == nil {
			continue
		}
		var inner outcome
		if err == nil {
			inner, err = r.showsInFrame(child, nesting-1)
		}
		if errors.Is(err, protocol.ErrGone) && !r.op.Not { // skip a frame that is navigating: another may show the words
			continue
		}
		if err != nil || inner.Interim && r.op.Not || !inner.Interim && inner.ok() != r.op.Not {
			return inner, err
		}
	}
	return own, nil
}

func (r *run) showsInFrame(f *frame, nesting int) (outcome, error) {
	r.s.mu.Lock()
	f.entered = true
	r.s.mu.Unlock()
	q, err := r.prepare(allWork)
	if err != nil {
		return outcome{}, err
	}
	q.Method, q.Args, q.Options = r.op.Method, r.op.Args, map[string]any{"inFrame": true, "fields": r.flag("fields")}
	o, err := r.askAt(place{frame: f, parts: op.Locator{}}, q)
	if err != nil {
		return o, err
	}
	return r.orInFrames(o, nesting)
}
