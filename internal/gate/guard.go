package gate

// This file watches an action as it runs. It notes the element of each input,
// and stops an input that a heal may not make before it reaches the page.

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// candidate is the code that was last admitted, and what its run has shown so far.
type candidate struct {
	code source
	// ahead are the inputs that it means to make, and hidden those of them whose
	// elements were out of reach when it began. Unseen says that it may have more.
	rehearsed sync.Once
	ahead     []script.Call
	hidden    map[string]bool
	unseen    bool
}

// input is one input of a candidate.
type input struct {
	op   op.Op
	seen sighting
	// is has the old effects that it may stand for.
	is []*effect
	// helps says that it only goes with another input. Clears has the later
	// inputs that were out of reach before it, and which it may have brought in.
	helps  bool
	clears []string
	// early says that the inputs after it were not known yet.
	early bool
}

// Guard returns the driver on which the candidate last given to [Gate.Admit] runs.
func (g *Gate) Guard(d op.Driver) op.Driver {
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if g.old != nil && slices.Contains(navigations, o.Method) && !g.old.allows(o) {
			return answer(nil, stop(newNavigation(o.Method)))
		}
		if kindOf(o) == nothing || g.env.Assertion || method(o) == "setFiles" {
			return d.Start(ctx, o)
		}
		return func() (any, error) {
			seen, err := sight(ctx, d, o)
			if err != nil {
				return nil, err
			}
			in := input{op: o, seen: seen}
			if g.plan != nil {
				if err := g.permit(ctx, &in); err != nil {
					return nil, err
				}
			}
			v, err := op.Do(ctx, d, o)
			if err == nil {
				g.mu.Lock()
				defer g.mu.Unlock()
				g.worked = append(g.worked, in)
			}
			return v, err
		}
	})
}

func stop(refusal error) error { return &op.Error{Cause: op.Refused, Message: refusal.Error()} }

// permit lets an input through if it is one of the old effects, or helps one along.
func (g *Gate) permit(ctx context.Context, in *input) error {
	g.mu.Lock()
	c, before := g.candidate, slices.Clone(g.worked)
	g.mu.Unlock()
	t := &trial{Gate: g, ctx: ctx}
	c.rehearsed.Do(func() { t.lookAhead(c) })
	if in.seen.Layer != "" && len(before) > 0 {
		in.seen.Item += " " + before[len(before)-1].seen.Item // a row's menu is about that row
	}
	for _, e := range g.plan.effects {
		if g.standsFor(*in, e, before) {
			in.is = append(in.is, e)
		}
	}
	rest := c.ahead[1+slices.IndexFunc(c.ahead, func(a script.Call) bool { return a.Op.String() == in.op.String() }):]
	var next []sighting
	for _, later := range rest {
		if s, free := t.reach(later.Op); free {
			next = append(next, s)
		} else {
			in.clears = append(in.clears, later.Op.String())
		}
	}
	in.helps, in.early = g.helps(*in, before, next), c.unseen
	switch {
	case t.fault != nil:
		return t.fault
	case len(in.is) > 0 || in.helps:
		return nil
	case !g.misplaces(*in) && (in.early || len(in.clears) > 0 && g.plan.leftFor(rest, before)):
		return nil
	}
	return stop(g.mismatch(*in))
}

// helps reports whether an input merely goes with those before it, or with the next, which are in reach.
func (g *Gate) helps(in input, before []input, next []sighting) bool {
	s, k := in.seen, kindOf(in.op)
	fills := func(e *effect) bool { return kindOf(e.op) >= entering && g.isTarget(e, s) }
	switch {
	case g.plan.open, k == pointing, k == keying && quietKey.MatchString(op.Source(in.op.Args)):
		return true
	case g.old == nil && len(in.op.Locator) == 0: // borrowed code is its lender's, and the keyboard has no fingerprint
		return true
	case k >= entering: // a field that the form now requires
		return s.Wanted && len(in.is) == 0 && !g.misplaces(in)
	case s.Entry && !isBox(s) && slices.ContainsFunc(g.plan.effects, fills): // a click into a field, or a key that picks its suggestion
		return !submits(in.op)
	}
	// What is left is the answer to a popup, or to something that the step itself has brought up.
	acted, left := false, false
	for _, b := range before {
		if left = left || b.seen.Role == "link" && b.seen.To != ""; len(b.is) > 0 {
			acted, next = true, append(next, b.seen)
		}
	}
	begun := slices.ContainsFunc(g.plan.effects, func(e *effect) bool { return e.done })
	popup := s.Layer != "" && !slices.ContainsFunc(next, func(o sighting) bool { return o.Layer == s.Layer })
	return acted && !left && g.candidate.hidden[in.op.String()] || popup && (len(next) > 0 || begun)
}

// misplaces reports whether an input that stands for no effect enters the value of one, other than to search for it.
func (g *Gate) misplaces(in input) bool {
	searches := in.seen.Role == "combobox" && kindOf(in.op) == entering || in.seen.Layer != "" && in.seen.Field == ""
	return kindOf(in.op) >= entering && !searches && slices.ContainsFunc(g.plan.effects, func(e *effect) bool {
		return kindOf(e.op) == kindOf(in.op) && len(e.op.Args) > 0 && op.Source(e.op.Args) == op.Source(in.op.Args)
	})
}

// leftFor reports whether the rest of a candidate's inputs are enough for the effects that are
// still to come. If not, the input before them is meant as one of those, and not to clear the way.
func (p *plan) leftFor(rest []script.Call, before []input) bool {
	n := len(rest) + len(made(rest, choosing))
	for _, e := range p.effects {
		if e.required && !e.done && len(e.op.Locator) > 0 && !slices.ContainsFunc(before, func(b input) bool { return slices.Contains(b.is, e) }) {
			n--
		}
	}
	return n >= 0
}

// quietKey finds the keys that close a popup, move the focus or scroll.
var quietKey = regexp.MustCompile(`^\['(Escape|(Shift\+)?Tab|Page(Up|Down)|Home|End|(Control|Meta|ControlOrMeta)\+[aA])'\]$`)

func (t *trial) lookAhead(c *candidate) {
	run := t.rehearse(c.code.text, nil, nil)
	c.hidden = map[string]bool{}
	for _, call := range run.Trace {
		wanted := kindOf(call.Op) > nothing || len(t.step.Captures) > 0 && call.Op.Class == op.Read
		if wanted && len(call.Op.Locator) > 0 && len(c.ahead) < maxAhead {
			c.ahead = append(c.ahead, call)
			_, free := t.reach(call.Op)
			c.hidden[call.Op.String()] = !free
		}
	}
	c.unseen = script.IsPart(c.code.text) || run.Err != nil && c.code.inputs() > max(1, len(made(run.Trace)))
}

// maxAhead bounds the later inputs whose elements are looked at before each one.
const maxAhead = 20

// reach looks at the element of o, and reports whether it could be worked now.
func (t *trial) reach(o op.Op) (sighting, bool) {
	o.Timeout = 0
	s, err := sight(t.ctx, t.page.Driver(), o)
	if !absent(err) && causeOf(err) != op.Invalid {
		t.note(err)
	}
	return s, err == nil && s.Free
}

// mismatch shows the element that an input is aimed at beside those of the old code.
func (g *Gate) mismatch(in input) error {
	var lines strings.Builder
	for _, e := range g.plan.effects {
		switch {
		case e.blocked:
			fmt.Fprintf(&lines, "\nbefore: %s, which is there but could not be worked; a heal may clear the way, but must still run that", e)
		case e.target != nil:
			fmt.Fprintf(&lines, "\nbefore: %s %s", e.op.Method, e.target)
		default:
			fmt.Fprintf(&lines, "\nbefore: %s", e)
		}
	}
	now := g.fingerprint(g.candidate.code, in.op, in.seen).String()
	if !in.seen.Control {
		now += ", which is no control"
	} else if in.seen.Listed {
		now += fmt.Sprintf(", beside %.60q", g.env.Hide.Redact(in.seen.Item))
	}
	return refuse("%s does not work the same element in the same way as the step did, nor bring it into reach%s\nnow:    %s %s", in.op, &lines, in.op.Method, now)
}

var navigations = []string{"goto", "goBack", "goForward", "reload"}

func (g *Gate) noNewNavigation(c source) error {
	for _, m := range navigations {
		if c.Methods[m] > g.old.code.Methods[m] {
			return newNavigation(m)
		}
	}
	return nil
}

func newNavigation(method string) error {
	return refuse("the old code worked the page's own controls, and a heal may not jump past them with %s()", method)
}

// allows reports whether the old code had this navigation. An address may change
// only if the old one was not reached, or did not answer well.
func (b *baseline) allows(o op.Op) bool {
	open := b.code.Methods[o.Method]
	for _, c := range b.calls {
		if c.Op.Method == o.Method && op.Source(c.Op.Args) == op.Source(o.Args) {
			return true
		}
		if response, ok := c.Value.(map[string]any); c.Op.Method == o.Method && ok && response["ok"] == true {
			open--
		}
	}
	return open > 0
}

// noOpposite keeps a box ticked, and a dialog answered, the same way. It reads
// the code, since no dialog opens while the old code is rehearsed.
func (g *Gate) noOpposite(c source) error {
	for was, opposite := range map[string]string{"check": "uncheck", "uncheck": "check", "accept": "dismiss", "dismiss": "accept"} {
		if old := g.old.code.Methods; old[was] > 0 && old[opposite] == 0 && c.Methods[was] == 0 && c.Methods[opposite] > 0 {
			return refuse("the old code called %s(), and a heal may not do the opposite", was)
		}
	}
	return nil
}
