package op

import "cmp"

// standsFor has, for each word that acts, the nearest method of Playwright's.
var standsFor = map[string]string{
	"ui.type":      "fill",
	"ui.setDate":   "fill",
	"ui.setNumber": "fill",
	"ui.choose":    "selectOption",
	"ui.tick":      "setChecked",
	"ui.drag":      "dragTo",
	"ui.scrollTo":  "scrollIntoViewIfNeeded",
	"ui.expand":    "click",
	"ui.remove":    "click",
	"ui.sort":      "click",
	"ui.leave":     "blur",
	"ui.uncover":   "blur",
}

// PlainMethod returns the method of Playwright's that a word stands for, or else the one that it is given.
func PlainMethod(method string) string { return cmp.Or(standsFor[method], method) }

// Acts reports whether o is one of the words that act, such as ui.choose.
func (o Op) Acts() bool { return standsFor[o.Method] != "" }

// Plain returns the call of Playwright's that a word stands for, to compare
// the two: fill('Ada') for ui.type(field, 'Ada'). Any other operation stays as it is.
func (o Op) Plain() Op {
	if !o.Acts() {
		return o
	}
	o.Method, o.Options = standsFor[o.Method], nil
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
