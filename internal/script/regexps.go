package script

import (
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
)

// goja matches by backtracking, and cannot be interrupted in a match. So a
// match that could take long is tried first: by the same engine, but with
// that engine's time limit, which goja does not expose.

// quickMatch is the worst-case number of steps below which a match is not tried first.
const quickMatch = 1e8

// trialMatches remembers the last match that was tried first. That trial covers every match of its pattern in its text.
type trialMatches struct {
	guarded       bool
	source, flags string
	text          goja.Value
	starts        map[int]bool
}

// matchClock is held while regexp2's clock goroutine, one for the process, is needed.
var matchClock sync.RWMutex

// end stops that goroutine, which would otherwise linger for seconds.
func (h *trialMatches) end() {
	if h.text != nil {
		matchClock.Lock()
		defer matchClock.Unlock()
		regexp2.StopTimeoutClock()
	}
}

func (r *run) guardRegexps() {
	if r.regexps.guarded {
		return
	}
	r.regexps.guarded = true
	class, prototype := r.builtin("RegExp")
	// Once exec is replaced, match, replace, search and the rest all go through it.
	r.guard(prototype, "exec test", func(c goja.FunctionCall) {
		if o, ok := c.This.(*goja.Object); ok && o.ClassName() == "RegExp" {
			r.trialMatch(o, stringOf(r.vm, c.Argument(0)))
		}
	})
	// By that route split would search the rest of the text anew from every character.
	rethrow(prototype.SetSymbol(goja.SymSplit, func(c goja.FunctionCall) goja.Value {
		flags := strings.NewReplacer("g", "", "y", "").Replace(field(c.This.ToObject(r.vm), "flags").String())
		expression, err := r.vm.New(class, c.This, r.vm.ToValue(flags+"g"))
		rethrow(err)
		parts := r.split(expression, stringOf(r.vm, c.Argument(0)))
		if limit := c.Argument(1); !goja.IsUndefined(limit) {
			parts = parts[:min(int64(len(parts)), int64(uint32(limit.ToInteger())))]
		}
		return r.newArray(parts)
	}))
}

func stringOf(vm *goja.Runtime, v goja.Value) goja.String {
	if s, ok := v.(goja.String); ok {
		return s
	}
	return vm.ToValue(v.String()).(goja.String)
}

// split cuts text at the matches of a global regular expression.
func (r *run) split(expression *goja.Object, text goja.String) (parts []goja.Value) {
	exec, _ := goja.AssertFunction(expression.Get("exec"))
	wide := strings.Contains(field(expression, "flags").String(), "u")
	from := 0
	for {
		found, err := exec(expression, text)
		rethrow(err)
		match, ok := found.(*goja.Object)
		if !ok {
			break
		}
		if text.Length() == 0 {
			return nil
		}
		start, end := int(field(match, "index").ToInteger()), int(field(expression, "lastIndex").ToInteger())
		if start >= text.Length() {
			break
		}
		if end == from { // an empty match where the last one ended cuts nothing
			next := end + 1
			if wide && text.CharAt(end)&0xfc00 == 0xd800 {
				next++
			}
			rethrow(expression.Set("lastIndex", next))
			continue
		}
		groups, _ := r.items(match)
		parts = append(append(parts, text.Substring(from, start)), groups[1:]...)
		r.limitItems(float64(len(parts)))
		from = end
	}
	return append(parts, text.Substring(from, text.Length()))
}

func (r *run) trialMatch(expression *goja.Object, text goja.String) {
	source, flags := field(expression, "source").String(), field(expression, "flags").String()
	if worstCase(source, text.Length()) < quickMatch {
		return
	}
	start := 0
	if strings.ContainsAny(flags, "gy") {
		start = int(min(max(field(expression, "lastIndex").ToInteger(), 0), int64(text.Length())))
	}
	h := &r.regexps
	if h.source == source && h.flags == flags && h.starts[start] && h.text.SameAs(text) {
		return
	}
	*h = trialMatches{true, source, flags, text, map[int]bool{start: true}}

	options := regexp2.ECMAScript
	for flag, option := range map[string]regexp2.RegexOptions{"i": regexp2.IgnoreCase, "m": regexp2.Multiline, "s": regexp2.Singleline, "u": regexp2.Unicode} {
		if strings.Contains(flags, flag) {
			options |= option
		}
	}
	engine, err := regexp2.Compile(source, options)
	if err == nil {
		engine.MatchTimeout = maxMatch
		runes := []rune(text.String())
		matchClock.RLock()
		defer matchClock.RUnlock()
		// Characters beyond 16 bits count twice in JavaScript's positions.
		seen, units := 0, 0
		advance := func(until func() bool) {
			for ; seen < len(runes) && !until(); seen++ {
				if units++; runes[seen] > 0xffff {
					units++
				}
			}
		}
		advance(func() bool { return units >= start })
		err = engine.FindRunesMatches(runes, seen, func(m regexp2.MatchView) bool {
			at, length, _ := m.GroupRange(0)
			advance(func() bool { return seen >= at+length })
			h.starts[units] = true
			h.starts[units+1] = h.starts[units+1] || length == 0
			return strings.Contains(flags, "g") && r.ctx.Err() == nil
		})
	}
	r.abortIfHalted()
	if err != nil {
		r.abort(wrongf("the regular expression /%s/ backtracks too much on %d characters (the limit is %v a match); "+
			"avoid a repetition inside another, such as (a+)+", clip.Bytes(source, 100), text.Length(), maxMatch))
	}
}

var (
	regexpAtoms   = regexp.MustCompile(`(?s)\\.|\[(?:\\.|[^\]\\])*\]`)
	fixedCount    = regexp.MustCompile(`x\{\d\}`)
	fixedGroup    = regexp.MustCompile(`\([^()*+?{|]*\)`)
	repeatedGroup = regexp.MustCompile(`\)[*+{]`)
)

// worstCase bounds the steps of a search in a text of n characters: the ways to
// share the text among the start and the repetitions, times the choices.
func worstCase(source string, n int) float64 {
	bare := strings.ReplaceAll(regexpAtoms.ReplaceAllString(source, "x"), "(?", "(")
	// What matches in one way only, such as (?:,\d{3}), is as good as one character.
	bare = fixedGroup.ReplaceAllString(fixedCount.ReplaceAllString(bare, "x"), "x")
	if repeatedGroup.MatchString(bare) {
		return math.Inf(1)
	}
	steps := float64(len(source)) * math.Pow(2, float64(strings.Count(bare, "|")+strings.Count(bare, "?")))
	for k := range strings.Count(bare, "*") + strings.Count(bare, "+") + strings.Count(bare, "{") + 1 {
		steps *= float64(n+k+1) / float64(k+1)
	}
	return steps
}
