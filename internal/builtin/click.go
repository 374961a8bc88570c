package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// clickedAsTheyAre are the kinds that are clicked directly even if they do not look clickable: "click the Total heading".
var clickedAsTheyAre = []sentence.Kind{"text", "image", "icon", "heading", "cell", "badge", "button", "link", "tab", "field"}

// plainCells finds the cells that have text and no control.
var plainCells = anyRole("cell").hasText(expression("", `\S`)).then(op.Part{Kind: op.Filter, HasNot: selector("a, button, label, input, select").parts()})

func (l *look) click(r reading) (answer, error) {
	method, args, verb := "click", []string{}, match.Click
	if r.Has("double") {
		method = "dblclick"
	} else if r.Has("right") {
		args = append(args, "{ button: 'right' }")
	}
	// Markup does not show what reacts to a double or right click, so any element may be the target.
	if (r.Has("double") || r.Has("right")) && !l.has(r.Target(), verb) {
		verb = match.Point
	}
	t, err := l.find(r.Target(), verb)
	switch {
	case err != nil:
	case t.Node.IsGreyed():
		err = fmt.Errorf("%s is greyed out, so a click would do nothing", r.Target())
	case (r.Has("double") || r.Has("right")) && t.Phrase.Kind == "row" && len(t.Node.Select("link, button")) > 0 && l.count(t.loc.inside(plainCells)) > 0:
		t.loc = t.loc.inside(plainCells).nth(0) // a link in the row may take such a click for itself
	case t.Node.Has("not visible") && t.Node.Is("radio") && method == "click" && len(args) == 0: // its label is what is drawn
		method = "check"
	case t.Node.Has("not visible") && t.Node.Parent.Is("box label") && t.Run == nil: // the label is what is drawn
		label := t.Match
		label.Node, label.Twins = t.Node.Parent, nil
		if t, err = l.thingOf(label, verb); err != nil {
			err = fmt.Errorf(`%s is only drawn by its label; write "turn on" or "turn off"`, r.Target())
		}
	case t.Node.Has("not visible") && t.Node.Is("checkbox, radio") && t.Node.Box.Width == 0:
		err = fmt.Errorf(`%s is only drawn by its label; write "check" or "uncheck"`, r.Target())
	case verb == match.Click && (t.Holder != nil || !t.Node.Control && !t.Node.Has("in control") && !slices.Contains(clickedAsTheyAre, t.Phrase.Kind)):
		t, err = l.clickTargetIn(t, r.Target())
	}
	if err != nil {
		return answer{}, err
	}
	before, after := outcomeOf(r)
	return answer{code: slices.Concat(before, l.reveal(t), act(t.loc, method, args...), after)}, nil
}

// reveal returns a hover on t's row or card if t is hidden, since some rows show their buttons only under the pointer.
func (l *look) reveal(t thing) code {
	if t.Node.Shown() || t.Place == nil {
		return nil
	}
	return act(l.locate(*t.Place, match.Place), "hover")
}

// clickTargetIn returns what to click for a row, a card or a header: the words that it was named by, or its one link.
func (l *look) clickTargetIn(t thing, s span) (thing, error) {
	if t.Phrase.Name != nil {
		if own := match.Leaders(l.rank(t, t.Phrase.Name, match.Click)); len(own) == 1 && own[0].Name.CSS == "" && (own[0].Closeness == t.Closeness || own[0].Closeness.Whole() || t.Node.Is("columnheader")) {
			return l.thingOf(own[0], match.Click)
		}
	}
	links := slices.DeleteFunc(t.Node.Select("link"), func(n *match.Node) bool { return !n.Worded() })
	if titles := slices.DeleteFunc(slices.Clone(links), func(n *match.Node) bool { return n.Closest("heading") == nil && len(n.Select("heading")) == 0 }); len(titles) == 1 {
		links = titles
	}
	switch {
	case t.Node.Control || t.Node.Is("columnheader"):
	case len(links) == 1 && t.Node.Is(match.Items):
		link := t.loc.inside(anyRole("link"))
		for _, t.loc = range []locator{link, t.loc.inside(anyRole("heading")).inside(anyRole("link")), link.has(anyRole("heading")), link.hasText(expression("", `\w`))} {
			if l.count(t.loc) == 1 {
				break
			}
		}
	case !t.Node.Is("row, listitem") || len(links) > 0:
		return thing{}, fmt.Errorf("%s takes no clicks and has no one link; name the control in it", s)
	}
	return t, nil
}

// outcomeOf returns the code to put around a click that opens a new tab or starts a download.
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
	}
	return before, after
}

// NoDialog is the message with which code fails if the browser's dialog, which it was to answer, does not open.
const NoDialog = "no dialog opened"

// dialogOf returns the code to put around an input to answer the browser's dialog. That code fails if no dialog opens.
func dialogOf(r reading) (before, after code) {
	var reply string
	switch {
	case r.Has("accept"):
		reply = "accept()"
	case r.Has("dismiss"):
		reply = "dismiss()"
	case r.Has("reply"):
		reply = "accept(" + textOf(sentence.ValueOf(r.Slot("reply"))).js() + ")"
	default:
		return nil, nil
	}
	before = code{"let answered = false;", "page.once('dialog', async (dialog) => {", "  await dialog." + reply + ";", "  answered = true;", "});"}
	return before, code{"await expect.poll(() => answered, '" + NoDialog + "').toBe(true);"}
}

// follow reads "go to Settings" as a click on the link.
func (l *look) follow(r reading) (answer, error) {
	target := r.Target()
	switch {
	case r.Has("link"):
		return l.on(target, match.Follow, "click")
	case sentence.MayNameWindow(target) && (!l.has(target, match.Click) || sentence.IsRelative(target)):
		return answer{}, errors.New("a new tab is entered in the step that opens it, as in: click Help and switch to the new tab")
	case sentence.IsURL(target):
		return answer{}, nothingFits("%s is an address", target)
	}
	// A section opens by its heading or its toggle, and not by a click anywhere in it.
	if names := namesOfKind(target, "section"); names != nil {
		if a, err := l.expand(r); err == nil {
			return a, nil
		}
		r = r.About(names[len(names)-1])
	}
	// A click on a row may only select it.
	if best := l.peek(r.Target(), match.Click); len(best) == 1 && best[0].Node.Is(match.Items) && !best[0].Node.Control && !slices.ContainsFunc(best[0].Node.Inside(), func(n *match.Node) bool { return n.Control }) {
		return answer{}, fmt.Errorf(`nothing says what opens %s; write "click" or "double-click"`, target)
	}
	return l.click(r)
}

// confirm reads `confirm with "Delete"` as a click in the dialog that asks.
func (l *look) confirm(r reading) (answer, error) {
	r.Has("what") // marks the slot as read: it only says what the dialog is about
	if !l.has(phraseOf("the dialog"), match.Place) {
		return l.click(r)
	}
	return l.click(r.With("scope", phraseOf("the dialog")))
}

// clickMeans reads "open the settings with the gear icon" as a click on that icon.
func (l *look) clickMeans(r reading) (answer, error) {
	r.Has("purpose") // marks the slot as read: the next step will show whether the settings opened
	a, err := l.click(r.With("target", slices.Concat(r.Slot("target"), r.Slot("control"))))
	l.cost += 2 * match.Loose // prefer any form that also checks the purpose
	return a, err
}

// command reads "save the changes" as a click on the control that says just that, or only the verb.
func (l *look) command(r reading) (answer, error) {
	verb, what := r.Slot("verb"), r.Slot("what")
	if whole := (span{{Text: phraseOf(verb, what).Text(), Quoted: true}}); slices.ContainsFunc(l.peek(whole, match.Click), func(m match.Match) bool { return m.Closeness.Whole() || m.Closeness == match.Reworded }) {
		return l.on(whole, match.Click, "click")
	}
	// "Delete the user" may click a plain "Delete" if the page is about a user and the button is not in a row.
	noun := what.WithoutOwner()
	if best := l.peek(verb, match.Click); len(noun) == 1 && len(noun) < len(what) && len(best) == 1 && best[0].Closeness.Whole() && best[0].Node.Closest("data row, article") == nil && (sentence.IsWork(noun) || l.seen().IsAbout(noun.Words())) {
		l.cost = match.Loose
		return l.on(verb, match.Click, "click")
	}
	return answer{}, nothingFits("no control says %s", phraseOf(verb, what).Text().Quoted())
}
