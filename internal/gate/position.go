package gate

// This file refuses code that reaches a value by counting rows or cells, where the sentence says which by name.
//
// It runs the code on two copies of the page, with a decoy (an extra row or column) on each side of the real one. In the first
// copy the decoys hold nonsense. In the second they hold the real values, and the real one holds nonsense. Code that fails on the
// first copy and passes on the second goes by position, however it is written.

import (
	"cmp"
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// decoys tells inspect/decoys.js where to put the decoys: around the row that has key, or else around a column.
type decoys struct {
	finding
	spot, column int
	key, header  string
	// within, if set, names a place. The decoy is then the key itself, in the spot'th list there.
	within []string
	// binding says that the code must find the row or column by its name. Merely not counting is not enough.
	binding bool
	refusal error
}

// maxDecoys bounds the rows and columns that are tried for one step.
const maxDecoys = 6

func (t *trial) goesByName() error {
	if !t.readsValues() {
		return nil
	}
	var all []decoys
	for _, group := range t.findings() {
		for _, f := range group[max(len(group)-2, 0):] { // a loop ends at the row that it was after
			if !t.mayCount() && !t.mayBind(f) {
				continue
			}
			around := t.surroundingsOf(f, slices.Concat(t.sentence.Names(), t.sentence.Words()))
			for _, d := range slices.Concat(t.columnDecoys(f, around), t.rowDecoys(f, around)) {
				tried := slices.ContainsFunc(all, func(o decoys) bool { return o.binding == d.binding && o.refusal.Error() == d.refusal.Error() })
				if d.header != "" && around.Spanned && around.InCell && f.counts() && !slices.ContainsFunc(flat(f.Op.Locator), isColumnWord) {
					return refuse("a cell of this table spans rows, so counting the cells of a row may give the next column; write ui.cell({ row, column: %s })", op.Quote(d.header))
				}
				if !tried && !d.looksUp() && (d.binding || t.mayCount()) {
					all = append(all, d)
				}
			}
		}
	}
	return t.tryDecoys(all)
}

// tryDecoys returns the refusal of the first set of decoys that fools the code.
func (t *trial) tryDecoys(all []decoys) error {
	if len(all) == 0 {
		return nil
	}
	blank, release, err := t.page.Blank(t.ctx)
	if t.note(err); err != nil {
		return nil
	}
	defer release()
	defer t.show(blank, "[]") // the tab may serve again
	for _, d := range all[:min(len(all), maxDecoys)] {
		if t.follows(blank, d) {
			return d.refusal
		}
	}
	return nil
}

// mayBind reports whether the sentence could tie f to a row or a column. If not, there is no need to ask the page.
func (t *trial) mayBind(f finding) bool {
	saysMore := slices.ContainsFunc(t.sentence.Terms(), func(term string) bool { return !has(f.text, term) })
	return !t.env.Assertion || t.Heals() || t.affirms(f.text) && saysMore && (f.Topic != op.Count || !anyHas(f.args(), f.text))
}

// looksUp reports whether the locator finds the column by its header with a ui word, so that no copy needs to be tried.
func (d decoys) looksUp() bool {
	byHeader := func(p op.Part) bool {
		return isColumnWord(p) && (has(d.header, p.Text.Text) || has(p.Text.Text, d.header))
	}
	return d.header != "" && slices.ContainsFunc(flat(d.Op.Locator), byHeader)
}

func isColumnWord(p op.Part) bool { return p.Is(op.Column) || p.Is(op.Value) }

// follows reports whether the code takes its answer from the decoys.
func (t *trial) follows(blank op.Driver, d decoys) bool {
	fills := []string{"zq"}
	for _, v := range t.sentence.Values {
		if t.sentence.Negative && v.Text != d.key && !d.binding { // nonsense does not upset `is not "Late"`
			fills = append(fills, v.Text)
		}
	}
	return slices.ContainsFunc(fills, func(fill string) bool {
		if d.binding {
			return t.sameOnCopy(blank, d, fill, true)
		}
		// The last copy has no decoys. Code that fails there too needs something that copies lack, such as the layout.
		return !t.sameOnCopy(blank, d, fill, false) && t.sameOnCopy(blank, d, fill, true) && t.sameOnCopy(blank, d, "", false)
	})
}

// columnDecoys are for the columns that the sentence names, and for that of a capture or of a cell that the code has counted its way to.
func (t *trial) columnDecoys(f finding, around surroundings) (all []decoys) {
	for i, header := range around.Headers {
		taken := (!t.env.Assertion || around.InCell && f.counts()) && around.Marked && i == around.Column && hasWords(header) && !t.sentence.CountsRows()
		if t.sentence.CountsColumns() || !around.Marked && has(header, f.text) || !taken && !t.sentence.MayNameColumn(header) {
			continue
		}
		// With two columns named, one of them may only pick the row.
		only := !slices.ContainsFunc(around.Headers, func(other string) bool { return other != header && t.sentence.NamesColumn(other) })
		binding := only && t.sentence.NamesColumn(header) && around.Column >= 0 && (t.affirms(f.text) || !t.env.Assertion && f.text != "")
		all = append(all, decoys{finding: f, spot: around.Spot, column: i, header: header, binding: binding, refusal: byHeader(t.env.Hide.Redact(header), around.Marked)})
	}
	return all
}

// affirms reports whether the sentence plainly asks for text to be there.
func (t *trial) affirms(text string) bool {
	return slices.ContainsFunc(t.sentence.Values, func(v value) bool { return v.Text == text && v.Polarity == sentence.Affirmed })
}

func byHeader(header string, marked bool) error {
	how := "Write ui.cell({ row, column: %s }), or row.locator(ui.column(%[2]s))"
	if !marked { // it is no table, as far as the words know
		how = "Look it up when the code runs: const column = (await headers.allInnerTexts()).indexOf(%s); expect(column).toBeGreaterThan(-1);"
	}
	return refuse("the code does not find the column %q by its header, so it would take another column's value when they move. "+how, header, op.Quote(header))
}

// rowDecoys are for the words of the sentence that only the row of f has.
func (t *trial) rowDecoys(f finding, around surroundings) (all []decoys) {
	for _, key := range around.Keys {
		if has(f.text, key) || t.sentence.CountsRows() || slices.ContainsFunc(all, func(d decoys) bool { return strings.EqualFold(d.key, key) }) {
			continue
		}
		// What the sentence says of one row, or the old check found together in it, may not be found anywhere in the list.
		held := t.env.Assertion && f.text != "" && slices.ContainsFunc(around.Holds, func(term string) bool { return has(f.text, term) })
		said := t.sentence.SpeaksOfOneThing() && slices.Contains(t.sentence.Names(), key) && t.affirms(f.text) && !t.rulesOut(key)
		together := t.Heals() && t.old.calls.any(func(old *call) bool { return !old.Local && len(old.list()) == 0 && old.wants(key) && old.wants(f.text) })
		binding := held && (said || together) && (!around.InRow || !f.wants(key)) && !f.inRowOf(key)
		all = append(all, decoys{finding: f, spot: around.Spot, key: key, binding: binding, refusal: byKey(key)})
	}
	return all
}

func byKey(key string) error {
	return refuse("the code does not find the row of %q by that text, so it would take another row when they move. "+
		"Find it with ui.row(%s) or ui.item(%[2]s), and go on from there", key, op.Quote(key))
}

// picksRowByName refuses an input that picks one of several same-named controls by position, when the sentence names the row. The
// input has not been sent yet, so the only evidence is whether the code contains the row's name.
func (t *trial) picksRowByName(c *call) error {
	if !c.element.Twin || !c.counts() || t.sentence.CountsRows() {
		return nil
	}
	keys := t.surroundingsOf(finding{call: c}, t.sentence.Names()).Keys
	uses := func(key string) bool {
		return t.code.spells(key) || slices.ContainsFunc(t.sentence.Values, func(v value) bool { return v.Param != "" && v.Text == key })
	}
	if len(keys) == 0 || slices.ContainsFunc(keys, uses) {
		return nil
	}
	return byKey(keys[0])
}

// counting finds the locators, CSS and XPath that go by position.
var counting = regexp.MustCompile(`\.(nth|first|last)\(|:(nth|first|last)-|nth=|(row|col)index|\[\s*(\d|last\(|position\()|sibling|[+~]\s*[^=\s]`)

func (c *call) counts() bool { return counting.MatchString(c.place) }

// mayCount reports whether the code could be going by position at all. If not, no copy needs to be tried.
func (t *trial) mayCount() bool {
	return t.calls.onPage().any(func(c *call) bool {
		several := len(c.list()) > 0 || len(c.seen()) > 1 || strings.ContainsAny(strings.Join(c.seen(), ""), "\t\n")
		return several || c.calls("all", "textContent") || c.counts()
	})
}

// sameOnCopy reports whether the code passes, and captures what it did, on a copy of the page with decoys.
func (t *trial) sameOnCopy(blank op.Driver, d decoys, fill string, swap bool) bool {
	plan := map[string]any{"text": d.text, "spot": d.spot, "key": d.key, "column": d.column, "within": d.within, "fill": fill, "swap": swap}
	content, _ := t.ask(d.call, "inspectCopy", nil, plan).(string)
	t.show(blank, cmp.Or(content, "[]"))
	frame, asked := d.Op.Locator.Root(), atomic.Bool{}
	run := t.playback(func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		everywhere := len(frame) == 0 && o.Meaning().Seen
		if len(o.Locator) <= len(frame) && !everywhere || changesPage(o) || o.Class == op.Scroll || o.Tab != d.Op.Tab || o.Locator.Root().String() != frame.String() {
			return op.Do(ctx, next, o)
		}
		asked.Store(true)
		o.Tab, o.Locator = "", o.Locator[len(frame):]
		return op.Do(ctx, blank, o)
	})
	return asked.Load() && run.Err == nil && reflect.DeepEqual(run.Value, t.returned)
}

func (t *trial) show(blank op.Driver, content string) {
	_, err := op.Do(context.WithoutCancel(t.ctx), blank, op.Op{Method: "inspectShowCopy", Class: op.Read, Locator: op.Locator{root}, Args: []any{content}})
	t.note(err)
}
