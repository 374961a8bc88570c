package script

// This file runs the matchers of words/records.js.

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// RecordWords is the source of recordMatchers, which an exported spec runs too.
//
//go:embed words/records.js
var RecordWords string

// Words returns the names of the methods of ui.
func Words() []string { return namesOf(methods[uiObject]) }

// SeeingMatchers returns the names of the matchers that the page model judges.
func SeeingMatchers() []string { return namesOf(seeingMatchers()) }

var recordWords = sync.OnceValue(func() *goja.Program {
	// A runtime has only the globals that its step names, and undefined is one.
	return goja.MustCompile("", "((undefined) => {"+RecordWords+"\nreturn recordMatchers; })()", true)
})

func recordMatchers() []*method {
	limits := record("", 1, map[string]kind{"lessThan": aNumber, "atMost": aNumber, "exactly": aNumber, "atLeast": aNumber, "moreThan": aNumber})
	matcher := func(name, want string, fields map[string]kind) *method {
		fields["times"], fields["timeout"] = either("", aNumber, limits), anAmount
		wanted := record("{ "+want+", times, timeout }, or some of those", 0, fields)
		return &method{name: name, class: op.Check, params: []param{{"wanted?", wanted}}, subject: pageObject, do: (*call).matchRecords}
	}
	return []*method{
		matcher("toHaveSent", "method, to, status, failed", map[string]kind{"method": aString, "to": aString, "status": anInteger, "failed": aBoolean}).briefly("({ method, to: '/path', status, times }) a request"),
		matcher("toHaveLogged", "level, text", map[string]kind{"level": oneOf("error", "warning", "info", "log", "debug"), "text": aText}).briefly("({ level, text })"),
		matcher("toHaveThrown", "text", map[string]kind{"text": aText}).briefly("({ text })"),
	}
}

// matchRecords reads a record of the page until the matcher holds. Each round leaves that read and a local check in the trace.
func (c *call) matchRecords() goja.Value {
	wanted := goja.Value(c.vm.NewObject())
	if len(c.args) > 0 {
		wanted, c.options = c.raw[0], c.args[0].(jsonObject)
	}
	c.guardRegexps()
	matchers := c.callFunction(c.evaluate(recordWords()), c.vm.ToValue(c.global("URL")))
	matcher := matchers.Get(c.m.name).(*goja.Object)
	read := &call{run: c.run, m: lookup(pageObject, matcher.Get("source").String()), on: &host{r: c.run, object: pageObject, tab: c.on.tab}, line: c.line}
	if read.m.options != "" {
		read.options = jsonObject{"filter": "all"}
	}
	timeout := c.timeout()
	if c.on.not && c.options["times"] == nil {
		timeout = 0 // what has happened stays on record
	}
	promise, resolve, reject := c.promise()
	c.retry(timeout, []any{20.0, 50.0, 100.0}, true, func(again func(goja.Value)) {
		said := map[goja.Value]any{}
		c.await(read.readRecord(func(entry any) goja.Value {
			item := read.recordItem(entry)
			said[item] = describeRecord(entry)
			return item
		}), func(records goja.Value) {
			verdict := c.callFunction(matcher.Get("judge"), records, wanted, c.vm.ToValue(c.on.not))
			again(c.thrownBy(c.judgeRecords(verdict, records, func(item goja.Value) any { return said[item] })))
		}, again)
	}, resolve, c.onLastFailure(resolve, reject))
	return promise
}

// maxListed bounds the records that a failure lists.
const maxListed = 10

func (c *call) judgeRecords(verdict *goja.Object, records goja.Value, describe func(goja.Value) any) error {
	all, _ := c.items(records.(*goja.Object))
	matches, _ := c.items(verdict.Get("found").(*goja.Object))
	expected := strings.TrimPrefix(words(c.m.name), "have ")
	if len(c.args) > 0 {
		expected += " " + show(c.args[0])
	}
	err := c.judge(convert(matches, describe), verdict.Get("holds").ToBoolean(), expected, "")
	if failed, ok := errors.AsType[*op.Error](err); ok && len(matches) == 0 && len(all) > 0 {
		failed.Hints = append(failed.Hints, fmt.Sprintf("the latest of %d are %s", len(all), show(convert(all[max(0, len(all)-maxListed):], describe))))
	}
	return err
}

// describeRecord says what a request, message or error is, as far as that was kept.
func describeRecord(entry any) string {
	fields, _ := entry.(jsonObject)
	response, _ := fields["response"].(jsonObject)
	var said []string
	for _, v := range []any{fields["method"], fields["url"], response["status"], fields["type"], fields["text"], fields["message"]} {
		if v != nil {
			said = append(said, fmt.Sprint(v))
		}
	}
	return strings.Join(said, " ")
}

func (r *run) callFunction(f goja.Value, args ...goja.Value) *goja.Object {
	function, _ := goja.AssertFunction(f)
	v, err := function(nil, args...)
	rethrow(err)
	return v.(*goja.Object)
}
