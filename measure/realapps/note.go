package main

import (
	"regexp"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
)

// note is what a page shows, without what varies between two runs.
type note struct {
	// State is the path and the fields' values, and Text the visible text, a line each.
	State, Text []string
	// Scroll says where the page and its panes are scrolled to, on which by lines depend.
	Scroll string
	Busy   bool
}

const noteScript = `() => {
	const note = { State: [location.pathname + location.hash.split('?')[0]], Text: [], Scroll: '' };
	const shown = (e) => !!e && (e.checkVisibility({ visibilityProperty: true }) || getComputedStyle(e).display === 'contents' && shown(e.parentElement ?? e.getRootNode().host));
	const read = (node, parent) => {
		if (node.nodeType === Node.TEXT_NODE && node.data.trim() && shown(parent)) note.Text.push(node.data);
		if (node.nodeType !== Node.ELEMENT_NODE) return;
		if (node.scrollTop || node.scrollLeft) note.Scroll += Math.round(node.scrollLeft) + ',' + Math.round(node.scrollTop) + ' ';
		const field = (value) => note.State.push((node.type ?? node.role) + ' = ' + value);
		if (node.matches('[type=checkbox], [type=radio]') && 'checked' in node) return shown(parent) && field(node.checked);
		if (node.matches('select')) return shown(node) && field([...node.selectedOptions].map((o) => o.label));
		if (node.matches('input, textarea')) return shown(node) && field(node.value);
		if (node.ariaChecked && shown(node)) field(node.ariaChecked);
		for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) read(child, node);
		if (node.contentDocument?.body && shown(node)) read(node.contentDocument.body, node);
	};
	read(document.documentElement);
	note.Busy = document.readyState !== 'complete' ||
		document.getAnimations().some((a) => a.playState === 'running' && a.effect?.getComputedTiming().endTime < 1500);
	return note;
}`

var (
	numbered = regexp.MustCompile(`(?i)[\w-]*\d[\w-]*( ?[ap]m\b)?`)
	age      = regexp.MustCompile(`(?i)\b(just now|(in )?(less than |about )?(an? |a few |few )?((second|sec|minute|min|moment)s?( ago)?|(hour|day|week|month|year)s? ago))\b`)
	// A field keeps its digits, which the test may have typed, but not a time or an id.
	timeOrID = regexp.MustCompile(`\d+:\d\d(:\d\d)?|[\w-]{16,}`)
)

// note returns a busy note while the page cannot be read, as between two documents.
func (v *visit) note() note {
	page := v.page.Timeout(10 * time.Second)
	defer page.CancelTimeout()
	var raw note
	if got, err := page.Eval(noteScript); err != nil || got.Value.Unmarshal(&raw) != nil {
		return note{Busy: true}
	}
	n := note{State: []string{"path = " + numbered.ReplaceAllString(raw.State[0], "")}, Scroll: raw.Scroll, Busy: raw.Busy}
	for _, field := range raw.State[1:] {
		field = timeOrID.ReplaceAllStringFunc(strings.ReplaceAll(field, v.url, ""), func(s string) string { return numbered.ReplaceAllString(s, "") })
		n.State = append(n.State, oneLine(field))
	}
	for _, text := range raw.Text {
		if text = oneLine(age.ReplaceAllString(numbered.ReplaceAllString(text, ""), "")); text != "" {
			n.Text = append(n.Text, text)
		}
	}
	return n
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// diff returns the lines that only want has, after "-", and those that only got has, after "+".
func diff(want, got []string) (lines []string) {
	unified := udiff.Unified("", "", strings.Join(want, "\n")+"\n", strings.Join(got, "\n")+"\n")
	_, hunks, _ := strings.Cut(unified, "\n@@")
	for line := range strings.Lines(hunks) {
		if line = strings.TrimSuffix(line, "\n"); len(line) > 1 && (line[0] == '-' || line[0] == '+') {
			lines = append(lines, line)
		}
	}
	return lines
}

// target is what an action's by lines did.
type target struct{ before, after note }

// missedBy returns the lines in which got differs from the target, or none if it is near enough.
// The path and the fields must be equal. The text may be off by a third of what the action
// changed, up to three lines: a tooltip, say, but not the whole of a small change.
func (t target) missedBy(got note) []string {
	state, text := diff(t.after.State, got.State), diff(t.after.Text, got.Text)
	if len(state) == 0 && len(text) <= min(3, len(diff(t.before.Text, t.after.Text))/3) {
		return nil
	}
	return append(state, text...)
}

// awaitTarget gives the page a moment to reach t, and returns its last note.
// It waits no longer than it must, so as not to do the next step's waiting for it.
func (v *visit) awaitTarget(t target) note {
	for deadline := time.Now().Add(3 * time.Second); ; time.Sleep(150 * time.Millisecond) {
		if got := v.note(); t.missedBy(got) == nil || time.Now().After(deadline) {
			return got
		}
	}
}
