package gate

// This file finds out what a value means to the code on trial, by playing its run back with another.

import (
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// with plays the run back with text in the place of v.
func (t *trial) with(v value, text string, alterations ...alteration) script.Result {
	return t.withAll([]value{v}, func(value) string { return text }, alterations...)
}

func (t *trial) withAll(values []value, text func(value) string, alterations ...alteration) script.Result {
	params := maps.Clone(t.env.Params)
	var edits []site
	for _, v := range values {
		if v.Param != "" {
			params[v.Param] = text(v)
		} else {
			edits = append(edits, t.code.replacing(v, text(v))...)
		}
	}
	return t.play(probe{code: t.code.altered(edits), tape: t.calls, params: params}, alterations...)
}

// matters reports whether the check goes red, over what the page shows, with
// the values altered together.
func (t *trial) matters(values ...value) bool {
	for i := range 4 {
		result := t.withAll(values, func(v value) string { all := others(v.Text); return all[min(i, len(all)-1)] })
		byPage := traceOf(result.Trace).any(func(c *call) bool { return !c.Local && (c.Err != nil || !t.calls.any(c.same)) })
		if red(result) && (byPage || slices.ContainsFunc(values, t.meetsPage)) {
			return true
		}
	}
	return false
}

// meetsPage tells a comparison with the page from expect('Paid').toBe('Pa' + 'id'),
// which an alteration turns red just the same.
func (t *trial) meetsPage(v value) bool {
	pages := otherPages
	if !digitRun.MatchString(v.Text) {
		pages = []alteration{reworded(func(s string) string { return spelling(v.Text).ReplaceAllString(s, "zq") })}
	}
	return slices.ContainsFunc(append(slices.Clip(pages), records(emptied)), func(page alteration) bool { return red(t.playback(page)) })
}

// checksPresence reports whether the check fails without v, or without all that the sentence offers in its place.
func (t *trial) checksPresence(v value) bool {
	all := t.sentence.Alternatives(v)
	return t.matters(v) || len(all) > 1 && t.matters(all...)
}

// checksAbsence reports whether the check passes because v is not there. Where
// the matchers do not show it, the check must pass for any other missing text
// and fail for one that is there: an example of it, the empty text, or one that it read.
func (t *trial) checksAbsence(v value) bool {
	other, examples := others(v.Text)[0], records(t.withExamples)
	if t.calls.denies(v.Text) || t.readsRecords() && red(t.playback(examples)) && (v.Param != "" || t.with(v, other, examples).Err == nil) {
		return true
	}
	if t.calls.wants(v.Text) || t.with(v, other).Err != nil {
		return false
	}
	present := append([]string{""}, t.calls.seen()...)
	return slices.ContainsFunc(present[:min(len(present), 4)], func(text string) bool { return red(t.with(v, strings.TrimSpace(text))) })
}

// checksState reports whether v is a state, and the check has the matcher for it.
func (t *trial) checksState(v value) bool {
	return v.IsState() && t.calls.any(func(c *call) bool {
		return slices.Contains(c.states, v.Text) || v.Text == "hidden" && c.none || v.Text == "visible" && c.Topic == op.Presence && !c.Blind && !c.none
	})
}
