package op

import "cmp"

// PlainMethod returns the Playwright method that a ui word stands for: "fill" for "ui.type". Any other method stays as it is.
func PlainMethod(method string) string { return cmp.Or(meanings[method].StandsFor, method) }

// Acts reports whether o is a "word that acts": one of our own ui.* functions that makes an input, such as ui.choose.
func (o Op) Acts() bool { return meanings[o.Method].StandsFor != "" }

// Plain returns the call of Playwright's that a word stands for, to compare
// the two: fill('Ada') for ui.type(field, 'Ada'). Any other operation stays as it is.
func (o Op) Plain() Op {
	if !o.Acts() {
		return o
	}
	o.Method, o.Options = PlainMethod(o.Method), nil
	switch o.Method {
	case "click":
		o.Args = nil
	case "setChecked":
		if o.Method = "check"; len(o.Args) > 0 && o.Args[0] == false {
			o.Method = "uncheck"
		}
		o.Args = nil
	case "fill":
		if number, ok := o.Args[0].(float64); ok {
			o.Args = []any{Source(number)}
		}
	}
	return o
}
