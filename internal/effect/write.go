package effect

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/stepcode"
)

// Write rewrites code, which has just passed with run, so that each input is the ui word that made it. It fails if a word that is
// needed cannot be written there. If code ends its step, Write first does what a person would, such as leaving the field.
func (w *Watcher) Write(ctx context.Context, code string, run script.Result) (string, error) {
	calls := slices.DeleteFunc(slices.Clone(run.Trace), func(c script.Call) bool { return c.Local || c.Err != nil || !w.watches(c.Op) })
	actions := slices.DeleteFunc(slices.Clone(w.seen), func(a *action) bool { return a.err != nil })
	actions = actions[max(len(actions)-len(calls), 0):]
	sites := sitesOf(code)
	bySite := make([][]*action, len(sites))
	for i, a := range actions {
		at := siteFor(code, sites, calls[:len(calls)-len(actions)+i+1])
		takesActs := at >= 0 && sites[at].takesActs(a)
		if at < 0 && a.needed || !takesActs && a.first != "" {
			return "", a.unwritable()
		}
		if at >= 0 {
			bySite[at] = append(bySite[at], a)
		}
		if takesActs && len(a.op.Locator) > 0 && i == len(actions)-1 && !script.IsPart(code) && endsWith(run, a) {
			if a.finish(ctx); a.err != nil {
				return "", a.err
			}
		}
	}
	var step site
	wasLaidOut := stepcode.Layout(code) == code // else the layout is its author's
	for i, s := range slices.Backward(sites) {
		text, err := s.rewritten(code, bySite[i])
		if len(bySite[i]) == 0 {
			text, err = s.asItWas(w.Replaces)
		}
		if err != nil {
			return "", err
		}
		if code = s.replace(code, text); s.parameters != nil {
			step = s
		}
	}
	if code = step.withParameters(code); wasLaidOut && !strings.Contains(code, "`") {
		code = stepcode.Layout(code)
	}
	return code, nil
}

// rewriting is what stands for a site: its call, if that changes, and the statements before and after it.
type rewriting struct{ first, call, then string }

// endsWith reports whether a is the last thing that a run did to the page.
func endsWith(run script.Result, a *action) bool {
	for _, c := range slices.Backward(run.Trace) {
		if c.Op.Class == op.Input || c.Op.Class == op.Navigation {
			return c.Op.String() == a.op.String()
		}
	}
	return false
}

// has reports whether one of the step's names is in reach of the site, or can be brought there.
func (s site) has(name string) bool { return s.parameters != nil || slices.Contains(s.scope, name) }

// takesActs reports whether statements can be added next to the site: it is a statement, on the step's tab, with page and ui.
func (s site) takesActs(a *action) bool {
	return s.statement != nil && a.op.Tab == "" && s.has("page") && s.has("ui")
}

// siteFor returns the index of the site that made the last of calls, or -1.
func siteFor(code string, sites []site, calls []script.Call) int {
	c := calls[len(calls)-1]
	var fits []int
	for i, s := range sites {
		if c.Op.Method == s.method && s.hasLine(code, c.Line) {
			fits = append(fits, i)
		}
	}
	if len(fits) == 0 {
		return -1
	}
	earlier := slices.DeleteFunc(slices.Clone(calls[:len(calls)-1]), func(e script.Call) bool { return e.Line != c.Line || e.Op.Method != c.Op.Method })
	return fits[len(earlier)%len(fits)]
}

func (a *action) unwritable() error {
	return &op.Error{Cause: op.Blocked, Sent: true, Message: a.op.String() + " works here only in another way, which cannot be written in its place; " +
		"make it a statement of its own in the step function, outside any loop, as in: await " + a.op.String() + ";"}
}

// rewritten returns the new code for the site, given the calls that it made. In a loop, one word must fit all of them.
func (s site) rewritten(code string, actions []*action) (r rewriting, _ error) {
	if len(actions) == 0 {
		return r, nil
	}
	word, options := actions[0].word.Method, map[string]any{}
	// selectOption answers with what it chose, and a word does not.
	fits := s.has("ui") && s.options != nil && (s.method != "selectOption" || s.statement != nil || !strings.HasSuffix(code[:s.start], "await "))
	for _, a := range actions {
		if s.takesActs(a) {
			r.first, r.then = cmp.Or(r.first, a.first), cmp.Or(r.then, a.then)
		}
		for name, value := range a.word.Options {
			fits = fits && (options[name] == nil || op.Source(options[name]) == op.Source(value) || s.options[name] != "")
			options[name] = value
		}
		fits = fits && a.word.Method == word
	}
	if len(actions) > 1 && strings.Contains(r.then, "expect(") || strings.Contains(s.value, "(") && strings.Contains(r.then, "(value)") {
		r.then = "" // the value may be another each time
	}
	r.first = strings.Replace(r.first, "(field)", "("+s.field+")", 1)
	r.then = strings.NewReplacer("(value);", "("+s.value+");", "await field.", "await "+s.field+".").Replace(r.then)
	if i := slices.IndexFunc(actions, func(a *action) bool { return a.needed && !a.op.Acts() }); !fits && i >= 0 {
		return r, actions[i].unwritable()
	}
	if fits && word != "" {
		r.call = s.asWord(word, options)
	}
	return r, nil
}

// asWord writes the site as a word. The options that the code gave keep their source.
func (s site) asWord(word string, found map[string]any) string {
	options := map[string]string{}
	for name, value := range found {
		options[name] = op.Source(value)
	}
	for name, source := range s.options {
		if script.WordTakes(word, name) && !slices.Contains(allowances, name) && (found[name] == nil || !slices.Contains(means, name)) {
			options[name] = source
		}
	}
	var named []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if name != "keys" || options["delay"] == "" { // delay implies keys
			named = append(named, name+": "+options[name])
		}
	}
	arguments := []string{s.field, s.value, "{ " + strings.Join(named, ", ") + " }"}
	return word + "(" + strings.Join(slices.DeleteFunc(arguments, func(a string) bool { return a == "" || a == "{  }" }), ", ") + ")"
}

var errOldWay = errors.New("the step's file has its own code for an input that is done already, and a heal cannot carry that over; delete the file to have it written again")

// asItWas returns what saved code had for a site that has not run.
func (s site) asItWas(saved string) (r rewriting, _ error) {
	saved = unixLines(saved)
	additions := additionsOf(saved)
	for _, a := range additions {
		if slices.ContainsFunc(sitesOf("async function step() {"+a.proposed+"}"), s.same) {
			return r, errOldWay
		}
	}
	sites := sitesOf(saved)
	i := slices.IndexFunc(sites, s.same)
	if i < 0 || !s.has("ui") {
		return r, nil
	}
	old := sites[i]
	if r.call = old.in(saved); !strings.HasPrefix(old.method, "ui.") {
		r.call = ""
	}
	for _, a := range additions {
		switch text := strings.TrimSpace(a.in(saved)); {
		case old.statement == nil || s.statement == nil:
		case a.kind == actBefore && strings.TrimSpace(saved[min(a.end, old.statement.start):old.statement.start]) == "" && a.end <= old.start:
			r.first = text
		case a.kind == checkAfter && a.start == old.statement.end:
			r.then = strings.TrimSpace(strings.TrimPrefix(text, checkMark))
		}
	}
	if strings.Contains(r.then, "reformatted") {
		r.call, r.then = s.asWord("ui.type", nil), ""
	}
	return r, nil
}

// same reports whether two sites give one element the same value, by whichever call.
func (s site) same(other site) bool {
	return s.field == other.field && s.value == other.value && s.sets() == other.sets()
}

func (s site) sets() bool { return op.Op{Method: s.method}.Meaning().SavedAs != "" }

// replace returns code with r in place of the site.
func (s site) replace(code string, r rewriting) string {
	call := cmp.Or(r.call, s.in(code))
	if r.first+r.then == "" {
		return code[:s.start] + call + code[s.end:]
	}
	at := *s.statement
	line := code[strings.LastIndexByte(code[:at.start], '\n')+1:]
	margin := "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	lines := slices.Concat(strings.Split(r.first, "\n"), []string{"await " + call + ";"}, strings.Split(r.then, "\n"))
	lines = slices.DeleteFunc(lines, func(l string) bool { return l == "" })
	text := strings.Join(lines, margin)
	if s.alone {
		text = "{" + margin + "  " + strings.Join(lines, margin+"  ") + margin + "}"
	}
	return code[:at.start] + text + code[at.end:]
}

// withParameters makes the step function, which the site is in, take each name that code uses.
func (s site) withParameters(code string) string {
	p := s.parameters
	if p == nil {
		return code
	}
	list := p.in(code)
	for _, name := range []string{"page", "expect", "ui"} {
		if slices.Contains(identifiers(list), name) || !slices.Contains(identifiers(code[p.end:]), name) {
			continue
		}
		switch {
		case name == "ui" && strings.Contains(list, "expect,"), name == "ui" && strings.Contains(list, "expect }"):
			list = strings.Replace(list, "expect", "expect, ui", 1)
		case strings.Contains(list, "page,"), strings.Contains(list, "page }"):
			list = strings.Replace(list, "page", "page, "+name, 1)
		default:
			list = strings.Replace(list, "{", "{ "+name+",", 1)
		}
	}
	return code[:p.start] + list + code[p.end:]
}
