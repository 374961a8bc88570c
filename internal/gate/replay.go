package gate

// This file keeps a replay to the elements that its code was written for.
//
// The attempt that aims an input also compares the element's name with the fingerprint,
// which costs no round trip. Only an element with another name is looked at more closely.

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Saved is the code of an action as it was accepted, and what [Gate.Targets] gave for it.
type Saved struct {
	Code    string
	Targets []string
	// HasWays says that the step's v1 file replaces some inputs of Code with blocks of its own; see effect.HasWays.
	HasWays bool
	// Edited reports whether a person has changed the code since, so that Targets may be of other elements.
	Edited func() bool
}

// replay follows one run of saved code.
type replay struct {
	*Gate
	page     op.Driver
	code     source
	hasWays  bool
	recorded []*effect
	// made has the inputs to elements so far, each once. It and repeats are guarded by mu.
	made    trace
	repeats bool
}

// Replay returns d, except that an input waits and then fails if its locator now finds another element than the one in its fingerprint.
func (g *Gate) Replay(saved Saved, d op.Driver) op.Driver {
	r := &replay{Gate: g, page: d, code: readCode(saved.Code), hasWays: saved.HasWays, recorded: g.recordedEffects(saved.Targets)}
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if o.Class != op.Input || len(o.Locator) == 0 {
			return d.Start(ctx, o)
		}
		c := callOf(o)
		if !c.guardable() {
			return d.Start(ctx, o)
		}
		targets, quick := r.targetsOf(c), o
		if quick.Known = r.known(c, targets); quick.Known == nil {
			return d.Start(ctx, o)
		}
		deadline, wait := time.Now().Add(o.Timeout), d.Start(ctx, quick)
		return func() (any, error) {
			v, err := wait()
			if op.CauseOf(err) != op.Renamed {
				return v, err
			}
			if !saved.Edited() {
				if err := r.awaitTarget(ctx, c, targets, deadline); err != nil {
					return nil, err
				}
			}
			return op.Do(ctx, d, o)
		}
	})
}

// targetsOf returns the fingerprints of which the element of c must fit one. An input
// that the code makes only sometimes, such as closing a banner, has none.
func (r *replay) targetsOf(c *call) (targets []target) {
	for _, e := range r.recorded {
		if e.Does.Like(c.Does) || r.hasWays {
			targets = append(targets, e.target)
		}
	}
	// An input that is a statement of the step's function is under no condition.
	head, _, _ := strings.Cut(c.text, c.place)
	statement := func(rests ...string) bool {
		return slices.ContainsFunc(script.Statements(r.code.text), func(s string) bool {
			rest, ok := strings.CutPrefix(s, "await "+head+c.place)
			return ok && slices.ContainsFunc(rests, func(want string) bool { return strings.HasPrefix(rest, want) })
		})
	}
	turn, inOrder := r.turnOf(c)
	runsStraight := inOrder && r.code.inputs() == len(r.recorded) && !branches.MatchString(r.code.text)
	switch {
	case len(r.recorded) >= maxTargets:
		return nil
	case r.hasWays: // the first input of such a block may change what the element shows
		if turn > 0 || !statement(".") {
			return nil
		}
	case r.code.count(c.Does.Like) > len(targets) && !statement("."+c.method()+"(", ",", ")"): // the first run skipped some input, perhaps this one
		return nil
	case runsStraight && turn < len(r.recorded) && r.recorded[turn].Does.Like(c.Does):
		return []target{r.recorded[turn].target}
	}
	return targets
}

// turnOf counts the other inputs that came before c. Once one has come twice, as when polling runs the code again, the order tells nothing.
func (r *replay) turnOf(c *call) (turn int, inOrder bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.repeats = r.repeats || r.made.any(c.same)
	if !r.made.any(c.same) {
		r.made = append(r.made, c)
	}
	return len(r.made) - 1, !r.repeats
}

// known returns patterns for the names that the targets have, or nil if one of them may have any name.
func (r *replay) known(c *call, targets []target) *op.Known {
	var names, fields []string
	for _, t := range targets {
		name, field := ".*", ".*"
		chosen := r.chosenByName(c, t)
		if chosen {
			name = r.wildcard(t.Name)
		}
		if t.Field != "" && (t.Twin || !chosen && t.takesText()) {
			field = r.wildcard(t.Field)
		}
		if name == ".*" && field == ".*" {
			return nil
		}
		names, fields = append(names, name), append(fields, field)
	}
	if len(names) == 0 {
		return nil
	}
	return &op.Known{Name: "^(" + strings.Join(names, "|") + ")$", Field: "^(" + strings.Join(fields, "|") + ")$"}
}

// chosenByName reports whether the sentence or the locator has a word of the target's name.
// If not, the name may be data: "open the account menu" works a button with the user's name.
func (r *replay) chosenByName(c *call, t target) bool {
	name := r.today(t.Name)
	says := func(term string) bool { return has(name, unquoted(term)) && !anyHas(c.args(), term) }
	spelled := letters.FindAllString(patternSyntax.ReplaceAllString(strings.Join(textsIn(c.Op.Locator...), " "), " "), -1)
	return slices.ContainsFunc(slices.Concat(r.sentence.Terms(), spelled), says) || has(r.step.Instruction, name) && says(name)
}

// masks finds what stands for any text in a fingerprint, once that is quoted as a pattern.
var masks = regexp.MustCompile(`\\\*|…|` + secret.Mask + `|\\\{\\\{ secrets[^}]*\}\\\}`)

// wildcard returns a pattern for the texts that give this part of a fingerprint.
func (r *replay) wildcard(text string) string {
	return strings.ReplaceAll(masks.ReplaceAllString(regexp.QuoteMeta(unquoted(r.today(text))), ".*"), "’", "['’]")
}

// lookAgainAfter is the pause between two looks at an element that is not the step's.
const lookAgainAfter = 100 * time.Millisecond

// awaitTarget waits until the locator of c finds one of the targets. A button may well say "Loading" first.
func (r *replay) awaitTarget(ctx context.Context, c *call, targets []target, deadline time.Time) error {
	for first := true; ; first = false {
		late := time.Now().After(deadline) || !first && op.AtRest(ctx, r.page, time.Until(deadline))
		s, err := sight(ctx, r.page, c.written())
		if err != nil {
			return err
		}
		now := r.steady(*s)
		if slices.ContainsFunc(targets, func(old target) bool { return old.stillIs(now, r.chosenByName(c, old)) }) {
			return nil
		}
		if late {
			var lines []string
			for _, old := range targets {
				lines = append(lines, "before: "+old.String())
			}
			return &op.Error{
				Cause: op.NotFound, Hints: append(lines, "now:    "+now.String()),
				Message: r.env.Hide.Redact(fmt.Sprintf("%s: this is not the element that the step was written for", c.text)),
			}
		}
		select {
		case <-time.After(lookAgainAfter):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// stillIs reports whether now, which the saved locator has found, is the element that t describes. Since the locator still
// matches, the element may have moved or have a new id. But the same position alone is not enough.
func (t target) stillIs(now target, chosenByName bool) bool {
	if now.ID != t.ID {
		now.ID = ""
	}
	agree, conflict := t.handles(now)
	switch was, is := letterKey(t.Name), letterKey(now.Name); {
	case !chosenByName && was != "" && was != is:
		return !conflict || !t.takesText()
	case was == "" || is == "":
		return !conflict
	case was != is && !agree && !sentence.NamesOverlap(t.Name, now.Name):
		return false
	}
	if !t.Twin {
		now.Place = t.Place
	}
	t.At, t.Of, now.At, now.Of = 1, 1, 1, 1
	return t.same(now)
}

func (t target) takesText() bool {
	return slices.Contains([]string{"textbox", "searchbox", "spinbutton", "combobox", "input"}, t.Role)
}
