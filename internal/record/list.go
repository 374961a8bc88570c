package record

// This file makes one line of the clicks that open a dropdown and choose from it.

import (
	"cmp"
	"context"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// openList is a field that the person has clicked, and that may now offer choices.
type openList struct {
	gesture browser.Gesture
	// These are from before the list opened: the words for the field, the sentences that click it, and the visible nodes.
	words  sentence.Span
	clicks []way
	showed map[page.Key]bool
	// offers says that it is a dropdown by its markup, and opened that it is no text field.
	offers, opened bool
	// inDialog says that Escape might close more than the list.
	inDialog bool
}

func newList(g browser.Gesture, at view, field *match.Node) *openList {
	list := &openList{
		gesture: g, words: at.Describe(field, match.Choose), clicks: at.clicks("click"), showed: map[page.Key]bool{},
		offers: at.field() != nil, inDialog: field.Closest("any dialog") != nil,
	}
	for _, n := range at.Nodes {
		list.showed[n.Key] = list.showed[n.Key] || n.Shown()
	}
	return list
}

// hasOpened reports whether the gesture's target appeared when the list opened.
func (l *openList) hasOpened(at view) bool {
	return l != nil && len(at.marked) > 0 && !l.showed[at.marked[0].Key]
}

// enter handles a click into a field that the person then types in directly.
func (r *Recorder) enter(ctx context.Context, g browser.Gesture) error {
	at, err := r.look(ctx, g, "target")
	if err != nil {
		return err
	}
	if field := at.innermost(func(n *match.Node) bool { return n.Is("field") }); !r.list.hasOpened(at) || !r.list.opened { // else it is the list's own search box
		if r.settle(ctx); field != nil {
			r.list = newList(g, at, field)
		}
	}
	// The click puts the caret in its place, unless a line has moved the field since.
	if r.hands.TakesClick(ctx, g) {
		r.send(ctx, "mouse.click", g.At.X, g.At.Y)
	}
	r.hands.GiveBack(ctx, g)
	return nil
}

// openList gives the page the click that opens a dropdown. It reports false if no sentence could choose from it.
func (r *Recorder) openList(ctx context.Context, g browser.Gesture, at view, field *match.Node) bool {
	list := newList(g, at, field)
	if list.words == nil {
		return false
	}
	again := r.list != nil && field.Has("expanded")
	if r.settle(ctx); !again {
		r.list, list.opened = list, true
		r.send(ctx, "mouse.click", g.At.X, g.At.Y)
		if now, err := r.look(ctx, g, "target"); err == nil && len(now.marked) > 0 && now.marked[0].Key != at.marked[0].Key && len(list.clicks) > 0 && !now.field().Has("expanded") {
			r.list = nil
			r.tell.Unproved(list.clicks[0].sentence) // it has taken away what was clicked, and opened nothing
		}
	}
	return true
}

// dropList closes the dropdown, which leaves the page as the last line did.
func (r *Recorder) dropList(ctx context.Context) {
	list := r.list
	if r.list = nil; list == nil || !list.opened && (!list.offers || list.inDialog) {
		return
	}
	r.sendAndWait(ctx, func(do func(string, ...any)) {
		if list.inDialog {
			do("mouse.click", list.gesture.At.X, list.gesture.At.Y)
		} else {
			do("keyboard.press", "Escape")
		}
	})
}

// chooseFromList deals with a click in what a field has opened. Done says that nothing is left to do for the click.
func (r *Recorder) chooseFromList(ctx context.Context, at view) (done bool, err error) {
	list := r.list
	if !list.hasOpened(at) {
		return false, nil
	}
	ways := at.clicks("click")
	option := at.innermost(func(n *match.Node) bool { return n.Is("option, menuitemradio") })
	if isPlain := at.innermost(func(n *match.Node) bool { return !list.showed[n.Key] && n.Is("button, link, table, grid, field") }) == nil; option == nil && list.offers && isPlain {
		option = at.innermost(func(n *match.Node) bool { return !list.showed[n.Key] && n.Text != "" })
	}
	if option == nil || list.words == nil {
		if r.hands.Editing() && !list.opened {
			return false, nil // the typing has opened it
		}
		return true, r.clickThrough(ctx, list, ways)
	}
	if edit, typed := r.hands.TakeEdit(ctx); typed { // it only narrowed the list
		r.revert(ctx, edit)
	}
	r.dropList(ctx)
	label := cmp.Or(option.Opening(), option).Text
	if err = r.run(ctx, "select "+quoted(label)+" from "+list.words.String(), false); err == nil || !mayRetry(err) {
		return true, err
	}
	return true, r.clickThrough(ctx, list, ways)
}

// clickThrough records the click on a field, and that on what it opened, as two lines.
func (r *Recorder) clickThrough(ctx context.Context, list *openList, ways []way) error {
	r.dropList(ctx)
	list.gesture.Kind = "click"
	if err := r.runClick(ctx, list.gesture, list.clicks); err != nil {
		return err
	}
	return r.runClick(ctx, browser.Gesture{Kind: "click"}, ways)
}
