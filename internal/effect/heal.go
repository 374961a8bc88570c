package effect

import (
	"errors"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Failure is an input that was made, and whose effect did not show.
type Failure struct {
	input op.Op
	// byWay says that a block in a v1 file made the input, so the options that it used are not known.
	byWay bool
}

// lostWord returns the word that ended a run after it had worked the page, or nil.
func lostWord(run script.Result) *Failure {
	for _, c := range slices.Backward(run.Trace) {
		if e, ok := errors.AsType[*op.Error](c.Err); ok && c.Op.Acts() && e.Cause == op.Blocked && e.Sent && run.Err != nil {
			return &Failure{input: c.Op}
		}
	}
	return nil
}

// MayMend reports whether the code of a failed run might pass as it stands, if a
// watcher found another way to make its input.
func MayMend(run script.Result) bool {
	return slices.ContainsFunc(run.Trace, func(c script.Call) bool { return c.Err != nil && c.Op.Meaning().SavedAs != "" })
}

// Mends returns an error unless the candidate that has just passed really heals f. It must make the same input, show the same
// effect, and use other means. If the same means work on a second try, the page lost the first input, which is a defect.
func (w *Watcher) Mends(f *Failure) error {
	old := f.input
	i := slices.IndexFunc(w.seen, func(a *action) bool {
		return a.err == nil && (a.word.Acts() || a.op.Acts()) && a.op.Locator.String() == old.Locator.String()
	})
	differs := func(option string) bool { return w.seen[i].word.Options[option] != old.Options[option] }
	asksLess := func(option string) bool { return differs(option) && w.seen[i].word.Options[option] != nil }
	if i < 0 || slices.ContainsFunc([]string{"verify", "outcome", "listed"}, asksLess) || old.Options["dayFirst"] != nil && asksLess("dayFirst") {
		return errors.New("the effect of " + old.String() + " did not show, and a heal must make that input and show its effect")
	}
	a := w.seen[i]
	otherWord := a.word.Acts() && (old.Acts() && a.word.Method != old.Method || !old.Acts() && a.needed)
	if !f.byWay && (otherWord || a.word.Acts() && (slices.ContainsFunc(means, differs) || asksLess("chips") || asksLess("dayFirst"))) {
		return nil
	}
	return errors.New("the page lost " + old.String() + " the first time, and takes it only at a second go; that mends no product")
}

// SameWays reports whether code, which [Watcher.Write] has returned, makes the same inputs as the code that it replaces, and in the same way.
func (w *Watcher) SameWays(code string) bool {
	saved := unixLines(w.Replaces)
	switch {
	case !SameInputs(code, saved):
		return false
	case slices.ContainsFunc(sitesOf(saved), func(s site) bool { return s.sets() && !strings.HasPrefix(s.method, "ui.") }): // as in v1
		return HasWays(saved) || !slices.ContainsFunc(w.seen, func(a *action) bool { return a.needed || a.first != "" })
	}
	return slices.Equal(waysOf(code), waysOf(saved))
}

func waysOf(code string) (all []string) {
	for _, a := range additionsOf(code) {
		if a.kind == actBefore {
			all = append(all, strings.TrimSpace(a.in(code)))
		}
	}
	for _, s := range sitesOf(Plain(code)) {
		all = append(all, s.method)
		for _, name := range means {
			all = append(all, s.options[name])
		}
	}
	return all
}
