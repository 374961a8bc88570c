package effect

import (
	"errors"
	"math"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// end is the page's account of one end of a drag.
type end struct {
	Count   int
	Visible bool
	// X and Y are its middle, wherever the page is scrolled to.
	X, Y, Width, Height float64
	Moving              bool
	Text                string
	// Children counts the elements in it, and Drawn says that what it shows is pixels, which no check can read.
	Children int
	Drawn    bool
	Page     page
}

// ends are the thing that is dragged and where it is dropped.
type ends struct{ source, target end }

// near reports whether the two are as close as neighbours in a list. Each may be no more than the title of its card.
func (e ends) near() bool {
	const padding = 120
	return math.Abs(e.source.X-e.target.X) <= (e.source.Width+e.target.Width)/2+padding &&
		math.Abs(e.source.Y-e.target.Y) <= (e.source.Height+e.target.Height)/2+padding
}

// drag drags in one move and, if nothing comes of that, in several.
func (a *action) drag() error {
	var before ends
	var err error
	if before.source, err = inspectField[end](a, "inspectDragged"); err == nil {
		before.target, err = inspect[end](a, "inspectDragEnd", a.op.Args[0].(op.Locator))
	}
	if err == nil {
		err = a.plain()
	}
	// A list that makes room for the thing takes the target from under the pointer.
	e, _ := errors.AsType[*op.Error](err)
	dodged := e != nil && e.Cause == op.Blocked && e.Sent && before.target.Count == 1
	if err != nil && !dodged || before.source.Drawn || before.target.Drawn {
		return err
	}
	a.settle()
	way := theCall
	moved, err := a.moved(before)
	if dodged && (err == nil && moved != "" || isThePages(err)) {
		return e
	}
	if err == nil && moved == "" && before.target.Count == 1 { // a drop zone may be there only during a drag
		a.startOver()
		way = piece("drag in moves", a.op.Options)
		if err = a.do(way); err == nil {
			moved, err = a.moved(before)
		}
	}
	switch {
	case err != nil:
		return err
	case moved == "":
		return a.noEffect("nothing has moved or changed, after a drag in one move or in several")
	case moved != unreadable:
		a.way, a.check = []string{piece("before "+moved, nil), way}, []string{piece(moved, nil)}
	}
	return nil
}

const unreadable = "the page has changed in a way that no check would tell"

// moved names the closest check that a drag has passed, or nothing.
func (a *action) moved(before ends) (string, error) {
	var after ends
	var err error
	after.source, err = await(a, func() (end, error) { return inspect[end](a, "inspectDragEnd", a.op.Locator) }, func(e end) bool { return !e.Moving })
	if err == nil {
		after.target, err = inspect[end](a, "inspectDragEnd", a.op.Args[0].(op.Locator))
	}
	if isThePages(err) {
		return unreadable, nil
	}
	both := after.source.Count == 1 && after.source.Visible && before.target.Count == 1 && after.target.Count == 1 && after.target.Visible
	dx, dy := before.source.X-before.target.X, before.source.Y-before.target.Y
	nowX, nowY := after.source.X-after.target.X, after.source.Y-after.target.Y
	text := before.source.Text
	switch {
	case err != nil:
		return "", err
	case before.target.Count == 1 && after.target.Count == 1 && text != "" && !strings.Contains(before.target.Text, text) && strings.Contains(after.target.Text, text):
		return "dropped in", nil
	case both && dx*nowX+dy*nowY < 0 && after.near():
		return "dragged past", nil
	case both && math.Hypot(nowX-dx, nowY-dy) > 5 && after.near():
		return "dragged", nil
	case both && math.Hypot(after.source.X-before.source.X, after.source.Y-before.source.Y) > 5 && after.target.Text == before.target.Text && !after.near():
		return "", a.noEffect("it has moved, but not to its target")
	case after.source.Count <= 1 && !after.source.Visible:
		return "dragged away", nil
	case before.target.Count == 1 && after.target.Count == 1 && after.target.Text != before.target.Text:
		return "target changed", nil
	case after.source.Page.Text != before.source.Page.Text:
		return "page changed", nil
	case after.target.Children != before.target.Children || math.Hypot(after.source.X-before.source.X, after.source.Y-before.source.Y) > 5:
		return unreadable, nil
	}
	return "", nil
}
