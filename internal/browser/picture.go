package browser

// This file takes the picture that is compared with a baseline. inpage/picture.js brings each document to rest for it.

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

func (r *run) picture() (any, error) {
	var taken op.Picture
	_, err := r.retry(func() (o outcome, err error) {
		if o, err = r.ask(allWork, "title"); err != nil || !o.ok() { // the title is not needed; asking waits for the app's pending work
			return o, err
		}
		top, err := r.tab.mainFrame(r.ctx, r.answerBy())
		if err != nil {
			return outcome{}, err
		}
		var rolls []roll
		var loaded bool
		defer func() { r.wake(top, loaded || len(rolls) > 0 || len(r.op.Locator) > 0) }()
		if loading, err := r.bringToRest(); err != nil || loading != "" {
			return outcome{Cause: op.Changed, Reason: loading + " is still loading"}, err
		}
		r.s.FindCredentials(r.ctx)
		if loaded, o, err = r.loadSubject(top); err != nil || !o.ok() {
			return o, err
		}
		var all sheets
		if rolls, o, err = r.firstSheet(top, &all); err != nil || !o.ok() {
			return o, err
		}
		for _, what := range rolls {
			if o, err = r.unroll(what, &all); err != nil || !o.ok() {
				return o, err
			}
		}
		if loaded || len(rolls) > 0 {
			if err = r.scrollBack(top); err != nil {
				return o, err
			}
			if o, err = r.checkUnmoved(); err != nil || !o.ok() {
				return o, err
			}
		}
		taken.Image = all.joined()
		taken.Screen, err = r.screenName(top)
		return outcome{}, err
	})
	if err != nil {
		return nil, err
	}
	return taken, nil
}

// bringToRest stops what moves in all the tab's documents, and names something that has yet to load.
// It may be called again for what has come since. The caller must call wake.
func (r *run) bringToRest() (loading string, err error) {
	for _, f := range r.tab.allFrames() {
		var what string
		if err := r.call(f, &what, "pictureRest", r.token); err != nil {
			return "", err
		}
		loading = cmp.Or(loading, what)
	}
	for _, q := range r.openRequests() { // a style sheet's images are not in the document
		if q.paints && !r.s.inBackground(q) {
			loading = withoutQuery(q.url)
		}
	}
	return loading, nil
}

// wake undoes bringToRest. It restores scroll positions only if the picture scrolled, so as not to undo the page's own scrolling.
func (r *run) wake(top *frame, scrolled bool) {
	if scrolled {
		_ = r.scrollBack(top) // any fault will show in the page's next operation
	}
	r.tellAll("pictureWake")
}

func (r *run) scrollBack(top *frame) error {
	r.tellAll("pictureScrollBack")
	return cmp.Or(r.pointAgain(), top.awaitDrawn(r.ctx)) // the events come with the next frame
}

func (r *run) tellAll(name string) {
	for _, f := range r.tab.allFrames() {
		f.start(name, r.token)
	}
}

// firstSheet takes the screenshot of the page or the element as it is now, and returns the rolls that it does not show in full.
func (r *run) firstSheet(top *frame, onto *sheets) (rolls []roll, o outcome, err error) {
	var before, after subject
	part := func(page areas) box {
		switch {
		case len(r.op.Locator) > 0:
			return before.Area
		case r.flag("fullPage"):
			return page.Document
		}
		return page.Viewport
	}
	if o, err := r.findSubject(&before, top, true); err != nil || !o.ok() {
		return nil, o, err
	}
	restore, err := top.makeRoom(r.ctx, part)
	defer restore()
	if err == nil && before.Cut { // it has been scrolled, and a screenshot may show the frame before that
		err = top.awaitDrawn(r.ctx)
	}
	if err != nil {
		return nil, outcome{}, err
	}
	if o, err := r.findSubject(&before, top, false); err != nil || !o.ok() {
		return nil, o, err
	}
	var undrawn []box
	if len(r.op.Locator) > 0 || r.flag("fullPage") { // a picture of the viewport asks for no more than shows
		if _, o, err := r.findMasks(); err != nil || !o.ok() { // this also tells each document which elements are masked
			return nil, o, err
		}
		if rolls, undrawn, err = r.rollsOf(before, top); err != nil {
			return nil, outcome{}, err
		}
	}
	first, o, err := r.shootCompared(top, part, undrawn)
	if err != nil || !o.ok() {
		return nil, o, err
	}
	onto.add(first, image.Point{})
	if o, err = r.findSubject(&after, top, false); err == nil && o.ok() && after.Area != before.Area {
		o = outcome{Cause: op.Changed, Reason: "it keeps moving"}
	}
	return rolls, o, err
}

// shootCompared takes a screenshot of a part of the page, and paints over the secrets, the masks and the boxes in spared.
func (r *run) shootCompared(top *frame, part func(areas) box, spared []box) (*image.NRGBA, outcome, error) {
	before, o, err := r.findMasks()
	if err != nil || !o.ok() {
		return nil, o, err
	}
	shot, err := shoot(r.ctx, top, part)
	if errors.Is(err, errSecretMoves) {
		return nil, outcome{Cause: op.Changed, Reason: err.Error()}, nil
	} else if err != nil {
		return nil, outcome{}, err
	}
	after, o, err := r.findMasks()
	if err != nil || !o.ok() {
		return nil, o, err
	}
	spared = slices.Concat(spared, before, after)
	for _, c := range shot.covers {
		if hidden := c.overlap(shot.wanted); c.frame != "" && !hidden.empty() && !slices.ContainsFunc(spared, func(b box) bool { return b.holds(hidden) }) {
			reason := c.frame + ` cannot be compared: it cannot be searched for secrets, or one moves in it, so it would be painted over; leave it out with "apart from"`
			return nil, outcome{Cause: op.Changed, Reason: reason}, nil
		}
	}
	picture, err := shot.painted(op.LeftOut, spared...)
	return picture, outcome{}, err
}

// subject is the element that a picture is of. For the whole page, only at is set.
type subject struct {
	Area    box
	Element int
	Name    string
	// Cut says that a pane or a frame around it hides some of it.
	Cut bool

	at place
}

func (r *run) findSubject(s *subject, top *frame, scrollTo bool) (outcome, error) {
	if s.at.frame = top; len(r.op.Locator) == 0 {
		return outcome{}, nil
	}
	o, err := r.ask(noWork, "pictureSubject", scrollTo)
	if err != nil || !o.ok() {
		return o, err
	}
	s.at = o.at
	return outcome{}, decodeInto(o.Value, s)
}

func (r *run) findMasks() (all []box, o outcome, err error) {
	for _, mask := range r.op.Masks() {
		if o, err = r.askAbout(mask, noWork, "pictureMask"); err != nil || !o.ok() {
			return nil, o, err
		}
		boxes, err := decode[[]box](o.Value)
		if err != nil {
			return nil, o, err
		}
		all = append(all, boxes...)
	}
	return all, outcome{}, nil
}

// screenName asks the browser for its system, since it may run on another machine.
func (r *run) screenName(top *frame) (string, error) {
	var seen struct {
		Platform      string
		Width, Height int
	}
	if err := r.call(top, &seen, "pictureScreen"); err != nil {
		return "", err
	}
	system := "linux"
	if strings.HasPrefix(seen.Platform, "Mac") {
		system = "macos"
	} else if strings.HasPrefix(seen.Platform, "Win") {
		system = "windows"
	}
	settings, sc := r.s.settings.Browser, r.s.screen
	name := fmt.Sprintf("%s-%s-%dx%d", cmp.Or(settings.Name, "chromium"), system, seen.Width, seen.Height)
	if sc.Scale != 0 && sc.Scale != 1 {
		name += fmt.Sprintf("@%gx", sc.Scale)
	}
	if sc.Mobile {
		name += "-mobile"
	}
	if sc.Headed { // it has scroll bars
		name += "-headed"
	}
	if settings.ColorScheme == "dark" {
		name += "-dark"
	}
	return name, nil
}
