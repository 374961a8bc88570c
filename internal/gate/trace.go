package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// trace is the calls of a run, without the rounds that toPass and poll tried again.
type trace []*call

// call is an operation, its answer, and what it does or expects.
type call struct {
	script.Call
	op.Meaning
	// text is the operation as code, and place its locator, if it has one.
	text, place string
	// word is the ui word as the code wrote it, if it used one. Op then holds the Playwright call that the word stands for.
	word op.Op
	// everywhere says that the call is a matcher of the whole page. Its Op is given the locator :root.
	everywhere bool
	// none says that it passes when its locator finds nothing.
	none bool
	// present and absent are the texts that it looks for, in its locator and its
	// arguments. Titles are those by which it picks a frame.
	present, absent, titles []string
	// states are those that it requires of its element.
	states []string
	guarded
	// paired says that the alignment has found it to be an old effect.
	paired bool
}

func traceOf(run []script.Call) (tr trace) {
	run = slices.DeleteFunc(slices.Clone(run), func(c script.Call) bool { return c.Retried })
	for i, c := range run {
		var judge op.Op
		if i+1 < len(run) && run[i+1].Local {
			judge = run[i+1].Op
		}
		tr = append(tr, readCall(c, judge))
	}
	return tr
}

func callOf(o op.Op) *call { return readCall(script.Call{Op: o}, op.Op{}) }

// readCall reads a call, given the value matcher that follows it, if one does.
func readCall(raw script.Call, judge op.Op) *call {
	c := &call{Call: raw, text: raw.Op.String(), none: raw.Op.FindsNone() || judgedNone(raw.Op, judge)}
	if !raw.Local {
		c.Meaning = raw.Op.Meaning()
	}
	if c.Op.Acts() {
		c.word, c.Op = c.Op, c.Op.Plain()
	}
	if c.everywhere = c.Seen && len(c.Op.Locator) == 0; c.everywhere {
		c.Op.Locator = op.Locator{root}
	}
	o := c.Op
	if len(o.Locator) > 0 {
		c.place = o.Locator.String()
	}
	if o.Options["trial"] == true {
		c.Does = op.Resting
	}
	c.readLocator(o.Locator, c.none)
	for _, mask := range o.Masks() {
		c.readLocator(mask, false)
	}
	if c.Topic != op.Amount { // a limit is not on the page
		c.looksFor(o.Not, c.args()...)
	}
	c.readStates()
	return c
}

// judgedNone reports whether o is a read, and the value matcher after it wants it to have found nothing.
func judgedNone(o, judge op.Op) bool {
	m := o.Meaning()
	none := judge.Method == "toBeFalsy" || len(judge.Args) == 1 && empty(judge.Args[0]) && !strings.Contains(judge.Method, "Than")
	return o.Class == op.Read && (m.Several || m.Topic == op.Presence) && judge.Method != "" && (none != judge.Not) != m.Missing
}

func (c *call) looksFor(absent bool, texts ...string) {
	if absent {
		c.absent = append(c.absent, texts...)
	} else {
		c.present = append(c.present, texts...)
	}
}

func (c *call) readLocator(l op.Locator, absent bool) {
	for i, p := range l {
		if i+1 < len(l) && l[i+1].Kind == op.Frame {
			c.titles = append(c.titles, textsIn(p)...)
			continue
		}
		if p.Kind == op.BySelector {
			c.looksFor(absent != strings.Contains(p.Value, ":not("), selectorText.FindAllString(p.Value, -1)...)
		} else if p.Kind != op.ByTestID && !p.Is(op.Any) {
			c.looksFor(absent, texts([]any{p.Text, p.HasText, p.Options["column"]})...)
		}
		c.looksFor(!absent, texts(p.HasNotText)...)
		c.readLocator(p.Has, absent)
		c.readLocator(p.HasNot, !absent)
		c.readLocator(p.Other, absent)
	}
}

// textsIn returns the texts by which some parts of a locator find an element.
func textsIn(parts ...op.Part) []string {
	var c call
	c.readLocator(parts, false)
	return c.present
}

// ariaStates are those that a role's options and the attributes of ARIA have in common.
var ariaStates = []string{"checked", "disabled", "expanded", "invalid", "pressed", "selected"}

func (c *call) readStates() {
	o := c.Op
	switch opposite := o.Negated() || o.Class == op.Read && c.Value == false; {
	case c.Topic == op.Message && len(o.Args) > 0: // its words say more than a state
	case c.State != "" && opposite:
		c.states = []string{c.Opposite}
	case c.State != "":
		c.states = []string{c.State}
	case c.none:
		c.states = []string{"absent"}
		return
	}
	add := func(state string, holds bool) {
		if !holds {
			state = op.OppositeState(state)
		}
		c.states = append(c.states, state)
	}
	for _, p := range o.Locator {
		for _, state := range ariaStates {
			if holds, given := p.Options[state].(bool); given {
				add(state, holds)
			}
		}
	}
	switch args := c.args(); {
	case o.Method != "toHaveAttribute":
	case args[0] == "open":
		add("expanded", !o.Not)
	case len(args) == 2 && (args[1] == "true" && !o.Not || (args[1] == "true" || args[1] == "false") && strings.HasPrefix(args[0], "aria-")):
		add(strings.TrimPrefix(args[0], "aria-"), (args[1] == "true") != o.Not)
	}
}

// requires reports whether c requires a state of its element. A negated check of a visible text or message counts as "absent".
func (c *call) requires(state string) bool {
	return slices.Contains(c.states, state) || state == "absent" && c.Op.Not && c.Seen && (c.Topic == op.Message || c.Topic == op.Text && !c.Whole)
}

// args returns the texts that the call enters or expects.
func (c *call) args() []string {
	switch {
	case c.Topic == op.Order, c.Topic == op.Looks:
		return nil
	case c.Topic == op.Amount:
		var limits []string
		for _, l := range c.limits() {
			limits = append(limits, l.text)
		}
		return limits
	case c.word.Method == "ui.remove":
		return texts(c.word.Args)
	}
	return texts(c.Op.Args)
}

// sameArgs reports whether two calls have the same arguments. { label: 'Red' } counts as 'Red'.
func (c *call) sameArgs(other *call) bool {
	return op.Source(c.Op.Args) == op.Source(other.Op.Args) || c.sets() && len(c.args()) > 0 && slices.Equal(c.args(), other.args())
}

// plural reports whether c judges each of several elements.
func (c *call) plural() bool {
	each := c.Several && (c.Op.Class == op.Read || c.Topic == op.Count || c.Topic == op.Order) || c.Op.Options["every"] == true
	return (each || c.calls("all") || len(c.list()) > 0) && !headers.MatchString(c.place)
}

// written returns the operation as the code has it.
func (c *call) written() op.Op {
	if c.word.Method != "" {
		return c.word
	}
	return c.Op
}

// method returns the operation's name as code writes it: press for keyboard.press.
func (c *call) method() string { return c.Op.Method[strings.LastIndexByte(c.Op.Method, '.')+1:] }

func (c *call) calls(methods ...string) bool { return slices.Contains(methods, c.Op.Method) }
func (c *call) same(other *call) bool        { return c.text == other.text }
func (c *call) acts() bool                   { return c.Does > op.Pointing }
func (c *call) sets() bool                   { return c.Does >= op.Entering }
func (c *call) awaits() bool                 { return c.Op.Class == op.Check || c.Op.Class == op.Wait }
func (c *call) wants(text string) bool       { return anyHas(c.present, text) }
func (c *call) denies(text string) bool      { return anyHas(c.absent, text) }

// mentions returns every text that the call looks for.
func (c *call) mentions() []string { return slices.Concat(c.present, c.absent, c.titles) }

// seen returns the texts that the call read from the page.
func (c *call) seen() []string {
	if c.Local || c.Op.Class != op.Read {
		return nil
	}
	return texts(c.Value)
}

// list returns the texts that a matcher expects of several elements, in order.
func (c *call) list() []string {
	if c.Op.Class != op.Check || c.Local || c.Op.Not || len(c.Op.Args) != 1 {
		return nil
	}
	items, _ := c.Op.Args[0].([]any)
	return texts(items)
}

// found reports whether the call found text on the page.
func (c *call) found(text string) bool {
	read := strings.Join(c.seen(), " ")
	return !c.Local && c.Err == nil && (c.wants(text) || has(read, text) || has(unjoined(read), text))
}

// innermost is an input without the row or position that a loop changes from round to round.
func (c *call) innermost() string {
	o := c.Op
	o.Locator = slices.DeleteFunc(slices.Clone(o.Locator), func(p op.Part) bool { return p.Kind == op.Nth })
	o.Locator = o.Locator[max(len(o.Locator)-1, 0):]
	return o.String()
}

func (tr trace) any(f func(*call) bool) bool { return slices.ContainsFunc(tr, f) }
func (tr trace) where(f func(*call) bool) trace {
	return slices.DeleteFunc(slices.Clone(tr), func(c *call) bool { return !f(c) })
}

// last returns the index of the last call that f picks, or -1.
func (tr trace) last(f func(*call) bool) int {
	i := len(tr) - 1
	for i >= 0 && !f(tr[i]) {
		i--
	}
	return i
}

func (tr trace) wants(text string) bool  { return tr.any(func(c *call) bool { return c.wants(text) }) }
func (tr trace) denies(text string) bool { return tr.any(func(c *call) bool { return c.denies(text) }) }

func (tr trace) seen() (all []string) {
	for _, c := range tr {
		all = append(all, c.seen()...)
	}
	return all
}

// witnesses returns the calls that found text on the page.
func (tr trace) witnesses(text string) trace {
	return tr.where(func(c *call) bool { return c.found(text) })
}

// onPage returns the calls that went to the page.
func (tr trace) onPage() trace { return tr.where(func(c *call) bool { return !c.Local }) }

// inputs returns the inputs that succeeded.
func (tr trace) inputs() trace {
	return tr.where(func(c *call) bool { return c.Err == nil && c.Does.Works() })
}

// entered returns the texts with which the calls worked the page.
func (tr trace) entered() (all []string) {
	for _, c := range tr {
		if changesPage(c.Op) && c.Err == nil {
			all = append(append(all, c.args()...), c.place)
		}
		if c.calls("dragTo") {
			all = append(all, op.Source(c.Op.Args))
		}
	}
	return all
}

func changesPage(o op.Op) bool { return o.Class == op.Input || o.Class == op.Navigation }

func sent(c script.Call) bool {
	e, failed := c.Err.(*op.Error) //nolint:errorlint // a trace holds the driver's own errors
	return changesPage(c.Op) && c.Op.Method != "hover" && (!failed || e.Sent)
}

func (c *call) sent() bool { return sent(c.Call) }

// Sent returns the calls that changed the page, or may have.
func Sent(run []script.Call) []script.Call {
	return slices.DeleteFunc(slices.Clone(run), func(c script.Call) bool { return !sent(c) })
}

// texts returns the strings, patterns and numbers in an argument or an answer.
func texts(v any) (all []string) {
	switch v := v.(type) {
	case string:
		return []string{v}
	case op.Pattern:
		return []string{v.Text}
	case *op.Pattern:
		if v != nil {
			return []string{v.Text}
		}
	case op.Dialog:
		return []string{v.Message}
	case float64, int64, []op.File:
		return []string{op.Source(v)}
	case op.Locator:
		return textsIn(v...)
	case []any:
		for _, item := range v {
			all = append(all, texts(item)...)
		}
	case map[string]any:
		for _, item := range v {
			all = append(all, texts(item)...)
		}
	}
	return all
}

// empty reports whether an answer says that nothing was there.
func empty(v any) bool {
	return v == nil || slices.Contains([]string{"0", "false", "[]"}, fmt.Sprint(v)) && v != "0"
}
