package effect

import (
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
)

// popup is the page's account of a list or a calendar that has opened.
type popup struct {
	// Locator is nil if nothing has.
	Locator op.Locator
	// Opening says that it is still on its way in.
	Opening bool
}

func (p popup) ready() bool { return p.Locator != nil && !p.Opening }

const pressEscape = "await page.keyboard.press('Escape');"

// beforeOpening has the page note what shows now, so that it can tell a popup from that.
func (a *action) beforeOpening() { inspectPage[any](a, "inspectBeforeOpening") }

// openBy carries out one way to open a popup, and returns what an in-page function then says of it.
func openBy[T interface{ ready() bool }](a *action, way, method string, wasOpen bool) T {
	a.do(way)
	return await(a, func() T { return inspectPage[T](a, method, wasOpen) }, T.ready)
}

// awaitClosed reports whether the popup that the way has named is gone. If so, the way waits for that too.
func (a *action) awaitClosed(popup string, limit time.Duration) bool {
	closed := "await expect(" + popup + ").toHaveCount(0);"
	gone := a.holdsNow(closed, limit)
	if gone {
		a.way = append(a.way, closed)
	}
	return gone
}

// declareBox declares `box`, and returns the statement that opens it.
func (a *action) declareBox(c control) string {
	if c.Face == "" {
		a.declare("box", "field")
		return "await box.click();"
	}
	a.declare("box", partOfField(c.Face))
	if c.Seen && c.Reachable && c.Shows == "" {
		return "await field.click();"
	}
	return "await box.click();"
}
