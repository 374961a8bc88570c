package browser

// This file takes the picture that is compared with a baseline. inpage/picture.js brings each document to rest for it.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

func (r *run) picture() (any, error) {
	var taken op.Picture
	_, err := r.retry(func() (o outcome, err error) {
		if o, err = r.ask(allWork, "title"); err != nil || !o.ok() { // any question waits for the app's answer
			return o, err
		}
		loading, wake, err := r.bringToRest()
		defer wake()
		if err != nil || loading != "" {
			return outcome{Cause: op.Changed, Reason: loading + " is still loading"}, err
		}
		if o, err = r.pictureAtRest(&taken); errors.Is(err, errSecretMoves) {
			return outcome{Cause: op.Changed, Reason: err.Error()}, nil
		}
		return o, err
	})
	if err != nil {
		return nil, err
	}
	return taken, nil
}

// bringToRest stops what moves in all the tab's documents, and names something that has yet to load. The caller must call wake.
func (r *run) bringToRest() (loading string, wake func(), err error) {
	frames := r.tab.allFrames()
	wake = func() {
		for _, f := range frames {
			f.start("pictureWake", r.token)
		}
	}
	for _, f := range frames {
		var what string
		if err := r.call(f, &what, "pictureRest", r.token); err != nil {
			return "", wake, err
		}
		loading = cmp.Or(loading, what)
	}
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	for _, q := range r.tab.requests.open { // a style sheet's images are not in the document
		if listed := r.s.backgroundRequests; q.paints && (listed == nil || !listed.MatchString("GET "+q.url)) {
			loading = withoutQuery(q.url)
		}
	}
	return loading, wake, nil
}

func (r *run) pictureAtRest(taken *op.Picture) (outcome, error) {
	r.s.FindCredentials(r.ctx)
	top, err := r.tab.mainFrame(r.ctx, r.answerBy())
	if err != nil {
		return outcome{}, err
	}
	var before, after layout
	part := func(page areas) box {
		switch {
		case len(r.op.Locator) > 0:
			return before.subject
		case r.flag("fullPage"):
			return page.Document
		}
		return page.Viewport
	}
	if o, err := r.measure(&before, true); err != nil || !o.ok() {
		return o, err
	}
	restore, err := top.makeRoom(r.ctx, part)
	defer restore()
	if err != nil {
		return outcome{}, err
	}
	if o, err := r.measure(&before, false); err != nil || !o.ok() {
		return o, err
	}
	shot, err := shoot(r.ctx, top, part)
	if err != nil {
		return outcome{}, err
	}
	if o, err := r.measure(&after, false); err != nil || !o.ok() {
		return o, err
	}
	if after.subject != before.subject {
		return outcome{Cause: op.Changed, Reason: "it keeps moving"}, nil
	}
	if taken.Image, err = shot.painted(op.LeftOut, append(before.masks, after.masks...)...); err != nil {
		return outcome{}, err
	}
	taken.Screen, err = r.screenName(top)
	return outcome{}, err
}

// layout is where the element of a picture lies, and what is left out of it.
type layout struct {
	subject box
	masks   []box
}

func (r *run) measure(l *layout, scrollTo bool) (o outcome, err error) {
	*l = layout{}
	if len(r.op.Locator) > 0 {
		if o, err = r.ask(noWork, "pictureSubject", scrollTo); err != nil || !o.ok() {
			return o, err
		}
		if l.subject, err = decode[box](o.Value); err != nil {
			return o, err
		}
	}
	for _, mask := range r.op.Masks() {
		if o, err = r.askAbout(mask, noWork, "pictureMask"); err != nil || !o.ok() {
			return o, err
		}
		boxes, err := decode[[]box](o.Value)
		if err != nil {
			return o, err
		}
		l.masks = append(l.masks, boxes...)
	}
	return outcome{}, nil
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
