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
func (a *action) drag() {
	before := ends{source: inspectField[end](a, "inspectDragged")}
	before.target, _ = inspect[end](a, "inspectDragEnd", a.op.Args[0].(op.Locator))
	a.callAsWritten()
	// A list that makes room for the thing takes the target from under the pointer.
	e, _ := errors.AsType[*op.Error](a.err)
	dodged := e != nil && e.Cause == op.Blocked && e.Sent && before.target.Count == 1
	if a.err != nil && !dodged || before.source.Drawn || before.target.Drawn {
		return
	}
	a.err = nil
	a.settle()
	way, moved := theCall, a.moved(before)
	if dodged && (a.err == nil && moved != "" || isPageError(a.err)) {
		a.err = e
		return
	}
	if a.err == nil && moved == "" && before.target.Count == 1 { // a drop zone may be there only during a drag
		a.startOver()
		way = piece("drag in moves", a.op.Options)
		a.do(way)
		moved = a.moved(before)
	}
	if moved == "" {
		a.fail(a.noEffect("nothing has moved or changed, after a drag in one move or in several"))
	} else if moved != unreadable {
		a.way, a.check = []string{piece("before "+moved, nil), way}, []string{piece(moved, nil)}
	}
}

const unreadable = "the page has changed in a way that no check would tell"

// moved names the closest check that a drag has passed, or nothing.
func (a *action) moved(before ends) string {
	answered := true
	look := func(at op.Locator) end {
		e, ok := inspect[end](a, "inspectDragEnd", at)
		answered = answered && ok
		return e
	}
	after := ends{await(a, func() end { return look(a.op.Locator) }, func(e end) bool { return !e.Moving }), look(a.op.Args[0].(op.Locator))}
	both := after.source.Count == 1 && after.source.Visible && before.target.Count == 1 && after.target.Count == 1 && after.target.Visible
	dx, dy := before.source.X-before.target.X, before.source.Y-before.target.Y
	nowX, nowY := after.source.X-after.target.X, after.source.Y-after.target.Y
	text := before.source.Text
	switch {
	case !answered:
		return unreadable
	case before.target.Count == 1 && after.target.Count == 1 && text != "" && !strings.Contains(before.target.Text, text) && strings.Contains(after.target.Text, text):
		return "dropped in"
	case both && dx*nowX+dy*nowY < 0 && after.near():
		return "dragged past"
	case both && math.Hypot(nowX-dx, nowY-dy) > 5 && after.near():
		return "dragged"
	case both && math.Hypot(after.source.X-before.source.X, after.source.Y-before.source.Y) > 5 && after.target.Text == before.target.Text && !after.near():
		a.fail(a.noEffect("it has moved, but not to its target"))
	case after.source.Count <= 1 && !after.source.Visible:
		return "dragged away"
	case before.target.Count == 1 && after.target.Count == 1 && after.target.Text != before.target.Text:
		return "target changed"
	case after.source.Page.Text != before.source.Page.Text:
		return "page changed"
	case after.target.Children != before.target.Children || math.Hypot(after.source.X-before.source.X, after.source.Y-before.source.Y) > 5:
		return unreadable
	}
	return ""
}
