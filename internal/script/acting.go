package script

// This file declares the "words that act": our own ui.* inputs, such as ui.choose. To step code each is one operation. Package
// acting holds the JavaScript that carries it out, and runs that through [Library.Run].

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

var (
	dateFormat  = regexp.MustCompile(`^(?:(?:yy|yyyy|mm?|dd?)\W*){3}$`)
	aDateFormat = kind{"a format such as 'dd/mm/yyyy'", func(v any) bool { s, _ := v.(string); return dateFormat.MatchString(s) }}
)

// actingWords lists the words that act. Each row has the Playwright method that it stands for, its options and its parameters.
func actingWords() []*method {
	word := func(name string, means standsFor, options string, params ...param) *method {
		return &method{name: name, class: op.Input, means: means, params: params, options: strings.TrimSpace(options + " timeout"), do: (*call).act}
	}
	field := param{"field", aLocator}
	filled := kind{"a string that is not blank", func(v any) bool { return aString.test(v) && aWording.test(v) }}
	choices := kind{"a string or { value, label, index }, or an array of them", func(v any) bool { return v != nil && someChoice.test(v) }}
	scrollTo := word("scrollTo", "scrollIntoViewIfNeeded", "", param{"locator", aLocator}).briefly("also in a list that loads")
	scrollTo.class = op.Scroll
	return []*method{
		word("type", "fill", "chips delay keys leave verify", field, param{"text", keystrokes}),
		word("choose", "selectOption", "listed open verify", field, param{"option", choices}).briefly("any dropdown or radio group"),
		word("setDate", "fill", "dayFirst format open verify", field, param{"date", aString}).briefly("(field, 'yyyy-mm-dd')"),
		word("setNumber", "fill", "verify", field, param{"number", aLimit}).briefly("slider or stepper"),
		word("tick", "setChecked", "position verify", param{"box", aLocator}, param{"on?", aBoolean}),
		word("drag", "dragTo", "gradually outcome sourcePosition steps targetPosition verify", param{"thing", aLocator}, param{"target", aLocator}),
		word("sort", "click", "as dayFirst", param{"header", aLocator}, param{"values", aLocator}, param{"direction?", oneOf("ascending", "descending")}),
		word("expand", "click", "", param{"locator", aLocator}, param{"open?", aBoolean}),
		word("remove", "click", "", field, param{"chip", filled}).briefly("a tag"),
		scrollTo,
		word("leave", "blur", "", param{"field?", aLocator}).briefly("blur"),
		word("uncover", "blur", "", param{"control", aLocator}).briefly("from a field's popup"),
	}
}

// WordTakes reports whether a word that acts, such as "ui.type", has an option.
func WordTakes(word, option string) bool {
	m := lookup(uiObject, strings.TrimPrefix(word, "ui."))
	return m != nil && slices.Contains(strings.Fields(m.options), option)
}

// act sends a word as one operation on its first argument.
func (c *call) act() goja.Value {
	if len(c.args) > 0 {
		c.on, c.args = c.args[0].(*host), c.args[1:]
	}
	for i, arg := range c.args {
		if is[*host](arg) {
			c.args[i] = c.sameTab(arg)
		}
	}
	o := c.op()
	if c.env.Assertion && o.Class == op.Scroll {
		c.refuse(o, "an assertion may not move the pointer, as this word does; make it a step of its own")
	}
	return c.send(o)
}

// Library is the compiled code of the words that act.
type Library struct{ program *Program }

// CompileLibrary compiles our own code, which declares ACTING_WORDS.
func CompileLibrary(code string) (Library, error) {
	p := &Program{code: clean(code), trusted: true}
	tree, err := parse(p.code)
	if err == nil {
		p.compiled, err = goja.CompileAST(tree, true)
	}
	return Library{p}, err
}

// Kit is what a word is given besides the step language. The library's kit.js describes it.
type Kit struct {
	// Timeouts are in milliseconds.
	Timeouts map[string]any
	// Failure makes the error that a word throws.
	Failure func(details any) error
	// Learn may be nil.
	Learn func(options map[string]any)
}

// Run carries out the word o, by the operations that it stands for.
func (l Library) Run(ctx context.Context, env Env, o op.Op, kit Kit) Result {
	return l.program.run(ctx, env, func(r *run) {
		_, err := r.vm.RunProgram(r.p.compiled)
		rethrow(err)
		args := []goja.Value{r.kit(kit, o.Tab)}
		if len(o.Locator) > 0 {
			args = append(args, r.argument(o.Locator, o.Tab))
		}
		for _, arg := range o.Args {
			args = append(args, r.argument(arg, o.Tab))
		}
		if o.Options != nil {
			args = append(args, r.fromJSON(o.Options))
		}
		word, _ := goja.AssertFunction(r.vm.Get("ACTING_WORDS").(*goja.Object).Get(strings.TrimPrefix(o.Method, "ui.")))
		promise, err := word(nil, args...)
		rethrow(err)
		r.await(promise, func(goja.Value) { r.returned = true }, r.fail)
	})
}

// argument returns an argument of an operation as the code would have given it.
func (r *run) argument(v any, tab op.Tab) goja.Value {
	switch v := v.(type) {
	case op.Locator:
		return r.wrap(host{object: locatorObject, tab: tab, locator: v})
	case op.Secret:
		return r.wrap(host{object: secretObject, value: v})
	}
	return r.fromJSON(v)
}

var readWidget = &method{name: "readWidget", sentAs: "readWidget", class: op.Read, gives: plainValue}

func (r *run) kit(kit Kit, tab op.Tab) goja.Value {
	given := func(v goja.Value) any { return data(r.export(v)) }
	members := map[string]any{
		"page": r.page(tab), "expect": r.expect(), "timeouts": r.fromJSON(kit.Timeouts),
		"pause": func(f goja.FunctionCall) goja.Value {
			promise, resolve, _ := r.promise()
			pause, left, rested := milliseconds(f.Argument(0).ToFloat()), time.Duration(f.Argument(1).ToInteger())*time.Millisecond, false
			r.background(&r.pending, func() {
				r.sleep(pause)
				rested = op.AtRest(r.ctx, r.env.Driver, left-pause)
			}, func() { resolve(r.vm.ToValue(rested)) })
			return promise
		},
		"inspect": func(f goja.FunctionCall) goja.Value {
			c := &call{run: r, m: readWidget, on: hostOf(f.Argument(0)), args: convert(f.Arguments[1:], given)}
			return c.send(c.op())
		},
		"part": func(f goja.FunctionCall) goja.Value {
			options := map[string]any{"name": given(f.Argument(1))}
			if text := given(f.Argument(2)); text != nil {
				options["text"] = text
			}
			return r.argument(append(slices.Clone(hostOf(f.Argument(0)).locator), op.Part{Kind: op.Word, Value: op.WidgetPart, Options: options}), tab)
		},
		"failure": func(f goja.FunctionCall) goja.Value { return r.raise(fault{err: kit.Failure(given(f.Argument(0)))}) },
	}
	if kit.Learn != nil {
		members["learn"] = func(f goja.FunctionCall) goja.Value {
			kit.Learn(given(f.Argument(0)).(map[string]any))
			return r.vm.ToValue(true)
		}
	}
	o := r.vm.NewObject()
	for name, member := range members {
		rethrow(o.Set(name, member))
	}
	return o
}
