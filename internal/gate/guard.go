package gate

// This file watches an action as it runs. It notes the element of each input,
// and stops an input that a heal may not make before it reaches the page.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// guarded is what the guard made of an input.
type guarded struct {
	sighted bool
	element sighting
	// is holds the old effects that this input may stand for.
	is []*effect
	// helps says that the input only assists another; see [guard.helps]. clears holds the later inputs whose elements were out of
	// reach before this one, and which it may have made reachable.
	helps  bool
	clears trace
	// early says that the inputs after it were not known yet.
	early bool
	// aliases are the locators of [Gate.Follows] that found its element too.
	aliases []string
	// passedOver are the quoted texts that the code lacks, and that named a control of the same role.
	passedOver []string
	// resumed says that failed code had sent it, and it was not sent again.
	resumed bool
}

func (c *call) standsFor(e *effect) bool { return slices.Contains(c.is, e) }

// guardable reports whether c is an input to an element. A file chooser has none.
func (c *call) guardable() bool { return c.Does.Works() && c.method() != "setFiles" }

// guard follows the run of one candidate.
type guard struct {
	*Gate
	code source
	// ahead holds the inputs that a rehearsal says the code will make, and hidden those whose elements were out of reach at the
	// start. unseen says that the code may make more inputs than the rehearsal showed.
	rehearsed     sync.Once
	ahead, hidden trace
	unseen        bool
}

// Guard returns the driver on which the candidate last given to [Gate.Admit] runs.
func (g *Gate) Guard(ctx context.Context, d op.Driver) op.Driver {
	if g.env.Assertion {
		return d
	}
	w := &guard{Gate: g, code: g.admitted}
	return w.resuming(ctx, op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		c := callOf(o)
		switch {
		case o.Class != op.Read && !o.Understood(): // the engine asks questions of its own by this driver
			return answer(nil, stop(unknownMethod(o)))
		case g.Heals() && c.Does == op.Navigating && !g.old.navigates(c):
			return answer(nil, stop(newNavigation(o.Method)))
		case !c.guardable():
			return d.Start(ctx, o)
		}
		if branches.MatchString(w.code.text) {
			g.conditionHeld.Store(true)
		}
		return func() (any, error) {
			if err := w.inspect(ctx, d, c); err != nil {
				return nil, err
			}
			v, err := op.Do(ctx, d, o)
			if err == nil {
				g.record(c)
			}
			return v, err
		}
	}))
}

// stop makes a refusal, if there is one, the error of an operation.
func stop(refusal error) error {
	if refusal == nil {
		return nil
	}
	return &op.Error{Cause: op.Refused, Message: refusal.Error()}
}

func (g *Gate) record(c *call) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c.sighted, g.worked = true, append(g.worked, c)
}

func (g *Gate) recorded() trace {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.worked)
}

// traceOf returns the trace of the last run, with what the guard made of its inputs.
func (g *Gate) traceOf(run script.Result) trace {
	calls, worked := traceOf(run.Trace), g.recorded()
	for _, c := range slices.Backward(calls.inputs()) {
		if i := worked.last(c.same); i >= 0 {
			c.guarded, worked = worked[i].guarded, worked[:i]
		}
	}
	return calls
}

// inspect looks at the element of an input that is about to be sent. Its error stops the input.
func (w *guard) inspect(ctx context.Context, d op.Driver, c *call) error {
	s, err := sight(ctx, d, c.written())
	if err != nil {
		return err
	}
	t := &trial{Gate: w.Gate, ctx: ctx, code: w.code}
	c.element, c.aliases = *s, t.aliases(c, *s)
	c.passedOver = slices.DeleteFunc(t.unspelled(), func(text string) bool {
		named := op.Part{Kind: op.ByRole, Value: s.Role, Text: &op.Pattern{Text: text, Reads: op.WholeText}}
		return !isControl(s.Role) || !t.exists(c.at(c.Op.Locator.Root()...), named)
	})
	return t.apply(func() error { return w.permit(t, c) })
}

// permit lets an input through if it is one of the old effects, or helps one along.
func (w *guard) permit(t *trial, c *call) error {
	if w.old == nil {
		return stop(t.picksRowByName(c))
	}
	w.rehearsed.Do(func() { w.lookAhead(t) })
	before := w.recorded()
	if c.element.Layer != "" && len(before) > 0 {
		c.element.Item += " " + before[len(before)-1].element.Item // a row's menu is about that row
	}
	c.is = slices.DeleteFunc(slices.Clone(w.old.effects), func(e *effect) bool { return !w.hasEffect(c, e, before) })
	rest := w.ahead[1+slices.IndexFunc(w.ahead, c.same):]
	var layers []string // of the inputs that are in reach
	for _, later := range rest {
		if s := t.look(later); s.free() {
			layers = append(layers, s.Layer)
		} else {
			c.clears = append(c.clears, later)
		}
	}
	c.helps, c.early = w.helps(c, before, layers), w.unseen
	if len(c.is) > 0 || c.helps || !w.misplaces(c) && (c.early || len(c.clears) > 0 && w.old.leftFor(rest, before)) {
		return stop(t.picksRowByName(c))
	}
	return stop(w.mismatch(c))
}

// maxAhead bounds the later inputs whose elements are looked at before each one.
const maxAhead = 20

func (w *guard) lookAhead(t *trial) {
	run, err := t.rehearse(w.code, nil)
	ahead := run.where(func(c *call) bool {
		return c.place != "" && (c.Does.Works() || len(w.step.Captures) > 0 && c.Op.Class == op.Read)
	})
	w.ahead = ahead[:min(len(ahead), maxAhead)]
	w.hidden = w.ahead.where(func(c *call) bool { return !t.look(c).free() })
	w.unseen = script.IsPart(w.code.text) || err != nil && w.code.inputs() > max(1, len(run.inputs()))
}

// helps reports whether c only assists another input, as a hover or a popup's OK does. layers has the later inputs' popups.
func (w *guard) helps(c *call, before trace, layers []string) bool {
	s := c.element
	switch {
	case w.old.open, c.Does == op.Pointing, c.presses(quietKey):
		return true
	case w.old.origin == lender && c.place == "": // the keyboard has no fingerprint
		return true
	case c.sets(): // a field that the form now requires
		return s.Wanted && len(c.is) == 0 && !w.misplaces(c)
	case s.Entry && !s.isBox() && w.old.any(func(e *effect) bool { return e.sets() && w.isTarget(e, s) }): // a click into a field, or a key that picks its suggestion
		return !c.presses(enter)
	}
	return w.answersWhatCameUp(c, before, layers)
}

// answersWhatCameUp reports whether c's element is in a popup of its own, or was brought up by the step's earlier inputs.
func (w *guard) answersWhatCameUp(c *call, before trace, layers []string) bool {
	own := before.where(func(b *call) bool { return len(b.is) > 0 && !b.resumed })
	for _, b := range own {
		layers = append(layers, b.element.Layer)
	}
	followedLink := before.any(func(b *call) bool { return b.element.Role == "link" && b.element.To != "" })
	wasRevealed := len(own) > 0 && !followedLink && w.hidden.any(c.same)
	stepHasBegun := len(layers) > 0 || w.old.any(func(e *effect) bool { return e.done })
	isInNewPopup := c.element.Layer != "" && !slices.Contains(layers, c.element.Layer)
	return wasRevealed || stepHasBegun && isInNewPopup
}

// misplaces reports whether c enters the value of an old effect into the wrong field. Typing it to search a list is allowed.
func (w *guard) misplaces(c *call) bool {
	searches := c.element.Role == "combobox" && c.Does == op.Entering || c.element.Layer != "" && c.element.Field == ""
	return c.sets() && !searches && w.old.any(func(e *effect) bool { return e.Does == c.Does && len(e.Op.Args) > 0 && e.sameArgs(c) })
}

// leftFor reports whether the candidate's remaining inputs are enough for the effects that are still required. If they are not,
// the current input must be meant as one of those effects, and not as a way to reach them.
func (b *baseline) leftFor(rest, before trace) bool {
	n := len(rest) + len(rest.where(func(c *call) bool { return c.Does == op.Choosing }))
	for _, e := range b.effects {
		if e.required && !e.done && e.place != "" && !before.any(func(c *call) bool { return c.standsFor(e) }) {
			n--
		}
	}
	return n >= 0
}

// mismatch shows the element that an input is aimed at beside those of the old code.
func (w *guard) mismatch(c *call) error {
	var lines strings.Builder
	for _, e := range w.old.effects {
		switch {
		case e.blocked:
			fmt.Fprintf(&lines, "\nbefore: %s, which is there but could not be worked; a heal may clear the way, but must still run that", e)
		case e.target.guessed:
			fmt.Fprintf(&lines, "\nbefore: %s", e)
		default:
			fmt.Fprintf(&lines, "\nbefore: %s %s", e.Op.Method, e.target)
		}
	}
	now := w.fingerprint(w.code, c, c.element).String()
	if !c.element.Control {
		now += ", which is no control"
	} else if c.element.Listed {
		now += fmt.Sprintf(", beside %.60q", w.env.Hide.Redact(c.element.Item))
	}
	return refuse("%s does not work the same element in the same way as the step did, nor bring it into reach%s\nnow:    %s %s", c.text, &lines, c.Op.Method, now)
}

// sameMethods refuses a heal that has a new navigation, or ticks a box or answers a dialog the other way.
func (t *trial) sameMethods() error {
	if !t.Heals() {
		return nil
	}
	old, now := t.old.code.Methods, t.code.Methods
	for _, method := range slices.Sorted(maps.Keys(now)) {
		switch was := op.MeaningOf(method).Undoes; {
		case op.MeaningOf(method).Does == op.Navigating && now[method] > old[method]:
			return newNavigation(method)
		case old[was] > 0 && old[method] == 0 && now[was] == 0:
			return refuse("the old code called %s(), and a heal may not do the opposite", was)
		}
	}
	return nil
}

func newNavigation(method string) error {
	return refuse("the old code worked the page's own controls, and a heal may not jump past them with %s()", method)
}

// navigates reports whether the old code had this navigation. An address may change
// only if the old one was not reached, or did not answer well.
func (b *baseline) navigates(c *call) bool {
	made := b.calls.where(func(old *call) bool { return old.calls(c.Op.Method) })
	answered := made.where(func(old *call) bool { response, _ := old.Value.(map[string]any); return response["ok"] == true })
	return made.any(c.sameArgs) || b.code.Methods[c.Op.Method] > len(answered)
}
