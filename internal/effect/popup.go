package effect

import "github.com/prettyplay/prettyplay/internal/op"

// popup is the page's account of a list or a calendar that has opened.
type popup struct {
	// Locator is nil if nothing has.
	Locator op.Locator
	// Opening says that it is still on its way in.
	Opening bool
}

func (p popup) ready() bool { return p.Locator != nil && !p.Opening }

// beforeOpening has the page note what shows now, so that it can tell a popup from that.
func (a *action) beforeOpening() error {
	_, err := inspectPage[any](a, "inspectBeforeOpening")
	return err
}

// openBy carries out one way to open a popup, and returns what an in-page function then says of it.
func openBy[T interface{ ready() bool }](a *action, way, method string, wasOpen bool) (opened T, err error) {
	if err := a.do(way); err != nil {
		return opened, err
	}
	return await(a, func() (T, error) { return inspectPage[T](a, method, wasOpen) }, T.ready)
}

// nameBox declares `box`, and returns the statement that opens it.
func (a *action) nameBox(c control) string {
	if c.Face == "" {
		a.name("box", "field")
		return "await box.click();"
	}
	a.name("box", partOfField(c.Face))
	if c.Seen && c.Reachable && c.Shows == "" {
		return "await field.click();"
	}
	return "await box.click();"
}
