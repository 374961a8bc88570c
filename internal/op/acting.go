package op

import "cmp"

// PlainMethod returns the method of Playwright's that a word stands for, or else the one that it is given.
func PlainMethod(method string) string { return cmp.Or(meanings[method].StandsFor, method) }

// Acts reports whether o is one of the words that act, such as ui.choose.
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
