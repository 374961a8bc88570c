package gate

// This file holds a healed action to what the old one entered, and to the outcome that it awaited.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// keepsValues refuses a heal that enters, opens or picks something other than
// the sentence says. The name of the control itself may change.
func (t *trial) keepsValues() error {
	var used []string
	for _, l := range t.old.code.Literals {
		given := slices.Contains(entries, l.Of) || l.Of == "goto" || l.Of == "selectOption" || l.Of == "label"
		if given && l.Kind != script.RegexpLiteral && has(t.sentence.text, l.Text) {
			used = append(used, l.Text)
		}
	}
	for _, text := range t.sentence.terms() {
		if slices.ContainsFunc(t.old.calls, func(c script.Call) bool { return picksBy(c.Op.Locator, text) }) {
			used = append(used, text)
		}
	}
	// A read may choose the element for an input. A check beside the input does not.
	reads := slices.DeleteFunc(slices.Clone(t.calls), func(c script.Call) bool { return c.Op.Class != op.Read })
	for _, text := range used {
		in := func(calls []script.Call) bool { // whole, or over two fields: "Ada" and "Lovelace"
			all := entered(calls)
			return slices.ContainsFunc(all, spelling(text).MatchString) ||
				!slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !slices.Contains(all, word) })
		}
		written := len(t.code.written(text)) > 0
		if !in(t.calls) && !looksFor(reads, text, false) && (!written || !in(t.halfRun) && len(witnesses(reads, text)) == 0) {
			return refuse("the old code used %s from the sentence, and a heal must too", op.Quote(text))
		}
	}
	return nil
}

// picksBy reports whether text chooses the row or item in which l finds its control.
func picksBy(l op.Locator, text string) bool {
	for i, p := range l[:max(len(l)-1, 0)] {
		inside := slices.ContainsFunc(l[i+1:], func(q op.Part) bool { return q.Kind != op.Filter && q.Kind != op.Nth })
		named := slices.ContainsFunc(locatorMentions(l[i:i+1], false), func(m mention) bool { return has(m.text, text) })
		if (p.Kind == op.Filter || p.Value == "row") && inside && named {
			return true
		}
	}
	return false
}

func awaits(c script.Call) bool { return c.Op.Class == op.Check || c.Op.Class == op.Wait }

// keepsOutcome refuses a heal that merely stops waiting for what never came:
// the old code had made all its input, and failed on what should have followed.
func (t *trial) keepsOutcome() error {
	old, failed := t.old.failed()
	if !failed || !awaits(old) || t.old.unfinished() || len(t.step.Captures) > 0 {
		return nil
	}
	kept := slices.ContainsFunc(t.calls, func(c script.Call) bool {
		return awaits(c) && c.Err == nil && (c.Op.Method != "waitForLoadState" || old.Op.Method == c.Op.Method)
	})
	for _, text := range t.sentence.terms() {
		if slices.ContainsFunc(old.Op.Locator, func(p op.Part) bool { return p.Kind == op.ByLabel && has(p.Text.Text, text) }) {
			continue // it only said where to look
		}
		for _, absent := range []bool{false, true} {
			kept = kept && (!looksFor([]script.Call{old}, text, absent) || looksFor(t.calls, text, absent))
		}
	}
	if !kept {
		return refuse("the old code failed while it waited for %s, and a heal must still wait for that outcome", old.Op)
	}
	return nil
}

// needsNoSecondGo refuses a heal that sends the old input again and so gets the
// very outcome that the old code waited for in vain. The product dropped the first.
func (t *trial) needsNoSecondGo() error {
	old, failed := t.old.failed()
	if !failed || !awaits(old) || len(old.Op.Locator) == 0 || t.old.unfinished() || t.old.novelty.Seen() || len(made(t.calls, presses)) == 0 {
		return nil
	}
	old.Op.Timeout = 0
	_, err := op.Do(t.ctx, t.page.Driver(), old.Op)
	if t.note(err); err == nil {
		return refuse("%s holds only after the same input has been sent a second time; clicking twice mends no product", old.Op)
	}
	return nil
}

// keepsTicks stops check() from becoming uncheck(), and the other way round.
func (t *trial) keepsTicks() error {
	for was, opposite := range map[string]string{"check": "uncheck", "uncheck": "check"} {
		old := t.old.code.Methods
		if old[was] > 0 && old[opposite] == 0 && t.code.Methods[was] == 0 && len(made(t.calls, []string{opposite})) > 0 {
			return refuse("the old code called %s(), and a heal may not do the opposite", was)
		}
	}
	return nil
}
