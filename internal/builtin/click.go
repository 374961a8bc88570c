package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (l *look) click(r reading) (answer, error) {
	method, args := "click", []string{}
	if r.Has("double") {
		method = "dblclick"
	} else if r.Has("right") {
		args = append(args, "{ button: 'right' }")
	}
	way, loc, err := l.clicked(r.Target(), r.Has("double") || r.Has("right"))
	if err != nil {
		return answer{}, err
	}
	before, after := outcomeOf(r)
	return answer{code: slices.Concat(before, way, act(loc, method, args...), after)}, nil
}

// clicked returns what to click for s, and the code that makes it show. Nothing on a page shows what takes a special click.
func (l *look) clicked(s span, special bool) (way code, loc locator, err error) {
	kind := clickable
	if len(l.hits(s, clickable)) == 0 {
		switch row, control := l.underPointer(s); {
		case row != nil:
			return act(row, "hover"), row.inside(control), nil
		case l.tolerance >= indirect && len(l.hits(s, typable)) > 0:
			kind = typable
		case l.tolerance == partial && special:
			kind = anything
		case l.tolerance == partial && len(l.hits(s, anything)) > 0:
			return nil, nil, fmt.Errorf(`%s is plain text, with no sign that it can be clicked; to click it all the same, write: click the "…" text`, s)
		}
	}
	h, err := l.find(s, kind)
	if err == nil && h.of != nil && h.of.word != "" && !special {
		h.loc, err = l.clickTargetIn(h.loc, s)
	}
	return nil, h.loc, err
}

// outcomeOf returns the code around a click for what the sentence says comes of it.
func outcomeOf(r reading) (before, after code) {
	switch {
	case r.Has("popup"):
		before = code{"const opened = page.waitForEvent('popup');"}
		after = code{"const popup = await opened;", "await popup.waitForLoadState();", "await popup.bringToFront();"}
	case r.Has("download"):
		before, after = code{"const download = page.waitForEvent('download');"}, code{"await download;"}
		if r.Has("file") {
			want, isPattern := patternOf(r, textOf(r.Slot("file")), "^")
			matcher := negatedIf(r.Negated(), map[bool]string{true: "toMatch", false: "toBe"}[isPattern])
			after = call("expect((await download).suggestedFilename())."+matcher, want.js)
		}
	case r.Has("accept") || r.Has("dismiss") || r.Has("value"):
		reply := "accept()"
		if r.Has("dismiss") {
			reply = "dismiss()"
		} else if r.Has("value") {
			reply = "accept(" + textOf(r.Value()).js() + ")"
		}
		// The step fails if the page never asks.
		before = code{"let answered = false;", "page.once('dialog', async (dialog) => {", "  await dialog." + reply + ";", "  answered = true;", "});"}
		after = code{"await expect.poll(() => answered).toBe(true);"}
	}
	return before, after
}

// follow reads "go to Settings" as a click on the link.
func (l *look) follow(r reading) (answer, error) {
	target := r.Target()
	if sentence.MayNameWindow(target) && len(l.hits(target, clickable)) == 0 {
		return answer{}, errors.New("a new tab is entered in the step that opens it, as in: click Help and switch to the new tab")
	}
	if sentence.IsURL(target) {
		return answer{}, nothingFits(target)
	}
	// A section opens by its heading or its toggle, and not by a click anywhere in it.
	if names := namesOfKind(target, "section"); names != nil {
		if a, err := l.expand(r); err == nil {
			return a, nil
		}
		r = r.About(names[len(names)-1])
	}
	return l.click(r)
}

// underPointer finds a control that its row hides, as rows do until they are pointed at.
func (l *look) underPointer(s span) (row, control locator) {
	for _, p := range phrasesOf(s) {
		if l.tolerance < partial || p.Name == nil || p.Ordinal != 0 || p.Word != "" || p.State != "" || p.noun != nil && p.noun != button && p.Kind != "icon" || sentence.IsPage(p.Scope) {
			continue
		}
		rows := l.scopes(p)
		if !isOne(rows) || !rows[0].of.repeats() {
			continue
		}
		name := textOf(p.Name)
		for _, role := range roles("button link") {
			if control := byRole(role, name.loosely()); l.count(rows[0].loc.inside(evenHidden(control))) == 1 {
				return rows[0].loc, control
			}
		}
		if words := markWords(name); words != nil {
			if icon := inspect[locator](l, rows[0].loc, "inspectIcons", words, true); icon != nil {
				return rows[0].loc, icon
			}
		}
	}
	return nil, nil
}

// clickTargetIn returns what to click to open a repeated thing: the link of its name, or itself if it takes clicks.
func (l *look) clickTargetIn(thing locator, s span) (locator, error) {
	links := thing.inside(anyRole("link"))
	worded := links.hasText(expression("", `\w`))
	for _, loc := range []locator{thing.inside(anyRole("heading")).inside(anyRole("link")), links.has(anyRole("heading")), links, worded} {
		if l.count(loc) == 1 {
			return loc, nil
		}
	}
	if l.is(thing, "self::a or self::tr") || l.looksClickable(thing) {
		return thing, nil
	}
	return nil, fmt.Errorf("%s takes no clicks and has no one link; name the control in it", s)
}
