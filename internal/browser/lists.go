package browser

// A list may load its rows only on scroll events. This file scrolls such a list before its picture is taken, and checks that the
// scrolling changed nothing else on the page.

import (
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
)

// loadRows scrolls a list to both ends until it stops growing, and reports whether it scrolled at all.
func (r *run) loadRows(what roll) (scrolled bool, o outcome, err error) {
	list := what.last()
	ask := func(name string, answer any) error { return r.call(list.frame, answer, name, r.token, list) }
	if err := ask("listBeginLoading", &scrolled); err != nil || !scrolled {
		return false, o, err
	}
	var lastLength float64
	var size, lastSize int
	for round := 0; ; round++ {
		across, down, err := r.measureRoll(what)
		if err != nil {
			return true, o, err
		}
		if _, o, err = r.findMasks(); err != nil || !o.ok() {
			return true, o, err
		}
		if err := ask("listSize", &size); err != nil {
			return true, o, err
		}
		if across.Length+down.Length == lastLength || size == lastSize {
			break
		} else if round > mostPieces || round > 1 && max(across.Length/across.step(), down.Length/down.step()) > mostPieces {
			return true, tooFar(what), nil
		}
		lastLength, lastSize = across.Length+down.Length, size
		end := box{across.Length - across.step(), down.Length - down.step(), across.Length, down.Length}
		for _, part := range []box{end, {0, 0, across.step(), down.step()}} { // a chat grows at its start
			if _, o, err = r.reveal(what, part); err != nil || !o.ok() {
				return true, o, err
			}
		}
	}
	if err := ask("paneScrollBack", nil); err != nil { // while the page still gets the scroll events
		return true, o, err
	}
	if err := list.frame.awaitDrawn(r.ctx); err != nil {
		return true, o, err
	}
	return true, o, ask("listEndLoading", nil)
}

// loadSubject is [run.loadRows] for the page or the element of a picture.
func (r *run) loadSubject(top *frame) (scrolled bool, o outcome, err error) {
	if len(r.op.Locator) == 0 && !r.flag("fullPage") {
		return false, o, nil
	}
	var s subject
	if o, err = r.findSubject(&s, top, true); err != nil || !o.ok() {
		return false, o, err
	}
	if _, o, err = r.findMasks(); err != nil || !o.ok() {
		return false, o, err
	}
	whole, err := r.wholeOf(s)
	if err != nil {
		return false, o, err
	}
	if scrolled, o, err = r.loadRows(whole); err != nil || !o.ok() || !scrolled {
		return scrolled, o, err
	}
	if err = r.scrollBack(top); err == nil {
		_, err = r.bringToRest()
	}
	return true, o, err
}

// checkUnmoved fails a picture whose scrolling has had a lasting effect. The caller has scrolled everything back.
func (r *run) checkUnmoved() (outcome, error) {
	for deadline := time.Now().Add(stuckAfter); ; {
		var upset string
		for _, f := range r.tab.allFrames() {
			if err := r.call(f, &upset, "listUpset", r.token); err != nil {
				return outcome{}, err
			} else if upset != "" {
				break
			}
		}
		if upset == "" {
			return outcome{}, nil
		} else if time.Now().After(deadline) {
			reason := "it cannot be compared as it was: scrolling through it has " + upset + `; scroll first, leave what scrolls out with "apart from", or check a smaller part`
			return outcome{Cause: op.Changed, Reason: reason, Final: true}, nil
		}
		if err := sleep(r.ctx, pollEvery); err != nil { // a carousel may disable its arrow again a moment later
			return outcome{}, err
		}
	}
}
