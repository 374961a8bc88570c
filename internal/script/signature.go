package script

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Arguments are checked as Go values, so that the literals which Compile sees
// and the values which a run sees meet the same rules. These are the values
// beyond JSON and those of package op.
type (
	// unknown is a value that the code alone does not show. It fits anything.
	unknown struct{}
	// absent is undefined.
	absent struct{}
	// opaque is a value with no JSON form, by its description.
	opaque string
)

const (
	aFunctionValue opaque = "a function"
	aPromiseValue  opaque = "a promise (is an await missing?)"
)

func (absent) String() string { return "undefined" }

// kind is the values that a parameter or option accepts.
type kind struct {
	want string
	test func(any) bool
}

func (k kind) accepts(v any) bool { return is[unknown](v) || k.test(v) }

func is[T any](v any) bool { _, ok := v.(T); return ok }

func either(want string, kinds ...kind) kind {
	return kind{want, func(v any) bool {
		return slices.ContainsFunc(kinds, func(k kind) bool { return k.test(v) })
	}}
}

func listOf(k kind) kind {
	return kind{"an array, each item " + k.want, func(v any) bool {
		items, ok := v.([]any)
		return ok && !slices.ContainsFunc(items, func(item any) bool { return !k.accepts(item) })
	}}
}

func oneOrMany(k kind) kind { return either(k.want+", or an array of them", k, listOf(k)) }

func oneOf(words ...string) kind {
	return kind{"one of '" + strings.Join(words, "', '") + "'", func(v any) bool {
		s, ok := v.(string)
		return ok && slices.Contains(words, s)
	}}
}

func number(want string, test func(float64) bool) kind {
	return kind{want, func(v any) bool {
		n, ok := v.(float64)
		return ok && !math.IsInf(n, 0) && !math.IsNaN(n) && test(n)
	}}
}

// record is the kind of an object that has least or more of the fields, and no others.
func record(want string, least int, fields map[string]kind) kind {
	return kind{want, func(v any) bool {
		m, ok := v.(map[string]any)
		for name, value := range m {
			if k, known := fields[name]; !known || !k.accepts(value) {
				return false
			}
		}
		return ok && len(m) >= least
	}}
}

func api(want string, o object) kind {
	return kind{want, func(v any) bool { h, ok := v.(*host); return ok && h.object == o }}
}

var (
	anything   = kind{"a value", func(any) bool { return true }}
	aString    = kind{"a string", is[string]}
	aBoolean   = kind{"true or false", is[bool]}
	aFunction  = kind{"a function", func(v any) bool { return v == aFunctionValue }}
	aNumber    = number("a number", func(float64) bool { return true })
	anAmount   = number("a number, 0 or more", func(n float64) bool { return n >= 0 })
	aShare     = number("a number from 0 to 1", func(n float64) bool { return n >= 0 && n <= 1 })
	anInteger  = number("a whole number", func(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32 })
	aRepeat    = number(fmt.Sprintf("a whole number up to %d", maxRepeat), func(n float64) bool { return n == math.Trunc(n) && n >= 0 && n <= maxRepeat })
	aLocator   = api("a locator", locatorObject)
	aText      = either("a string or a regular expression", aString, kind{test: is[op.Pattern]})
	aPlainText = kind{aText.want, func(v any) bool { p, _ := v.(op.Pattern); return aText.test(v) && p.Reads == "" }}
	aLimit     = either("a number or a string", aNumber, aString)
	aURL       = either("a string, a regular expression or a function", aPlainText, aFunction)
	keystrokes = either("a string or a secret", aString, kind{test: is[op.Secret]})
	aValue     = either("a string, a regular expression or a secret", aText, keystrokes)
	aPoint     = record("{ x, y }", 2, map[string]kind{"x": aNumber, "y": aNumber})
	aSize      = record("{ width, height } in whole pixels", 2, map[string]kind{"width": anInteger, "height": anInteger})
	somePaths  = oneOrMany(kind{"a path under upload_root", is[string]})
	someChoice = either("a string or { value, label, index }, an array of them, or null",
		kind{test: func(v any) bool { return v == nil }},
		oneOrMany(either("", aString, record("", 1, map[string]kind{"value": aString, "label": aString, "index": anInteger}))))
)

// optionKinds has every option of every method. A name means the same wherever
// Playwright uses it.
var optionKinds = map[string]kind{
	"attached": aBoolean, "checked": aBoolean, "disabled": aBoolean, "editable": aBoolean, "enabled": aBoolean,
	"exact": aBoolean, "expanded": aBoolean, "ignoreCase": aBoolean, "includeHidden": aBoolean,
	"indeterminate": aBoolean, "noWaitAfter": aBoolean, "pressed": aBoolean, "runBeforeUnload": aBoolean,
	"selected": aBoolean, "trial": aBoolean, "useInnerText": aBoolean, "visible": aBoolean,

	"description": aText, "hasNotText": aText, "hasText": aText, "name": aText,
	"message": aString, "reason": aString, "referer": aString,
	"has": aLocator, "hasNot": aLocator,
	"position": aPoint, "sourcePosition": aPoint, "targetPosition": aPoint,
	"delay": anAmount, "ratio": anAmount, "timeout": anAmount,
	"clickCount": aRepeat, "steps": aRepeat, "level": anInteger,

	"fullPage": aBoolean, "mask": listOf(aLocator), "maxDiffPixels": anAmount, "maxDiffPixelRatio": aShare, "threshold": aShare,

	"every": aBoolean, "part": aBoolean, "start": aBoolean, "upright": aBoolean, "fields": aBoolean, "firstLine": aBoolean, "column": aText, "unit": aString,
	"atLeast": aLimit, "atMost": aLimit, "exactly": aLimit, "lessThan": aLimit, "moreThan": aLimit,
	"from":      oneOf("label", "neighbour", "line", "sentence"),
	"dayFirst":  aBoolean,
	"sum":       aBoolean,
	"as":        oneOf("number", "date", "text", "natural"),
	"chips":     aBoolean,
	"format":    aDateFormat,
	"gradually": aBoolean,
	"keys":      aBoolean,
	"leave":     aBoolean,
	"listed":    aBoolean,
	"open":      oneOf("click", "typing", "button", "key"),
	"outcome":   oneOf("arrives", "moves", "vanishes", "changes target", "changes page"),
	"verify":    aBoolean,
	"button":    oneOf("left", "right", "middle"),
	"filter":    oneOf("all", "since-navigation"),
	"intervals": listOf(anAmount),
	"modifiers": listOf(oneOf("Alt", "Control", "ControlOrMeta", "Meta", "Shift")),
	"predicate": aFunction,
	"pseudo":    oneOf("before", "after"),
	"scroll":    oneOf("auto", "none"),
	"signal":    api("an AbortSignal", signalObject),
	"state":     oneOf("attached", "detached", "visible", "hidden"),
	"waitUntil": oneOf("load", "domcontentloaded", "networkidle", "commit"),
}

// param is a positional parameter. Its name ends in "?" if it may be left out.
type param struct {
	name string
	kind kind
}

// bind sorts the values of a call into arguments and options. A value of the
// wrong type is a *Thrown, since it may have come from the page. Any other
// error is a *CodeError.
func (m *method) bind(values []any) (args []any, options map[string]any, err error) {
	for _, p := range m.params {
		name, optional := strings.CutSuffix(p.name, "?")
		if len(values) == 0 {
			if optional {
				break
			}
			return nil, nil, wrongf("%s needs its %s: %s", m.name, name, m.signature())
		}
		v := values[0]
		if optional && len(values) == 1 && m.options != "" && is[map[string]any](v) {
			break
		}
		values = values[1:]
		if optional && is[absent](v) && p.kind.want != anything.want {
			continue
		}
		if hasSecret(v) && p.kind.want != keystrokes.want && p.kind.want != aValue.want {
			return nil, nil, misusedSecret()
		}
		if !p.kind.accepts(v) {
			return nil, nil, m.wrongType(name, p.kind, v)
		}
		args = append(args, v)
	}
	for len(values) > 0 && (is[absent](values[len(values)-1]) || is[unknown](values[len(values)-1])) {
		values = values[:len(values)-1]
	}
	if len(values) == 0 {
		return args, nil, nil
	}
	options, ok := values[0].(map[string]any)
	if !ok || len(values) > 1 {
		return nil, nil, wrongf("%s has an argument too many: it is %s", m.name, m.signature())
	}
	return args, options, m.checkOptions(options)
}

func (m *method) checkOptions(options map[string]any) error {
	known := strings.Fields(m.options)
	for _, name := range slices.Sorted(maps.Keys(options)) {
		switch v := options[name]; {
		case name == "force":
			return wrongf("the option force is left out of the step language, since it does what a user cannot; " +
				"drop it, and first close whatever covers the element, or act on its visible label")
		case !slices.Contains(known, name):
			if near := meant(name, known); near != "" {
				return wrongf("%s has no option %s; did you mean %s?", m.name, op.Quote(name), near)
			}
			return wrongf("%s has no option %s; it takes %s", m.name, op.Quote(name), cmp.Or(strings.Join(known, ", "), "none"))
		case hasSecret(v):
			return misusedSecret()
		case !optionKinds[name].accepts(v):
			return m.wrongType("option "+name, optionKinds[name], v)
		}
	}
	return nil
}

func (m *method) wrongType(what string, k kind, v any) error {
	return &Thrown{Message: fmt.Sprintf("%s: the %s must be %s, not %s", m.name, what, k.want, show(v))}
}

func (m *method) signature() string {
	parts := convert(m.params, func(p param) string { return p.name })
	if m.options != "" {
		parts = append(parts, "options?")
	}
	return m.name + "(" + strings.Join(parts, ", ") + ")"
}

func hasSecret(v any) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, hasSecret)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(v)), hasSecret)
	}
	return is[op.Secret](v)
}

func misusedSecret() *CodeError {
	return wrongf("a secret can only be typed: give secrets.x as it is to ui.type, fill, pressSequentially, " +
		"keyboard.type, keyboard.insertText or dialog.accept, or to toHaveValue; it cannot be read, joined, compared or returned")
}

func (unknown) String() string { return "…" }

// show returns a value for an error message.
func show(v any) string { return clip.Bytes(op.Source(v), 1000) }
