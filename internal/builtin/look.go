package builtin

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/renderer"
)

// The frames that are searched unasked.
const (
	maxFrames     = 8
	maxFrameDepth = 2
)

// look is one look at the page. It remembers what it has read, so that readings
// and tolerances can ask the same question freely.
type look struct {
	ctx      context.Context
	page     Page
	step     renderer.Prepared
	settings config.Settings

	tolerance      rank
	checking       bool // the reading in hand is an assertion
	exactOnly      bool // only whole names match: see [Resolution]
	seekingSimilar bool // looser matches are sought too, to set hasSimilar
	hasSimilar     bool
	inRounds       bool // the answer is one action of several
	// unclear is the last name that fitted several things.
	unclear struct {
		words span
		hits  []hit
	}

	answers map[string]any
	found   map[string][]hit
	err     error // the first fault of the browser or the context
}

func newLook(ctx context.Context, page Page, step renderer.Prepared, s config.Settings) *look {
	return &look{ctx: ctx, page: page, step: step, settings: s, answers: map[string]any{}, found: map[string][]hit{}}
}

// ask carries out o without waiting. What the page does not allow is nil.
func (l *look) ask(o op.Op) any {
	key := o.String()
	value, known := l.answers[key]
	if known || l.err != nil {
		return value
	}
	value, err := op.Do(l.ctx, l.page.Driver(), o)
	var refusal *op.Error
	switch {
	case errors.As(err, &refusal):
		value = nil
	case err != nil:
		value, l.err = nil, err
	case o.Class == op.Check:
		value = true
	}
	l.answers[key] = value
	return value
}

func (l *look) read(loc locator, method string, args ...any) any {
	return l.ask(op.Op{Method: method, Class: op.Read, Locator: loc.parts(), Args: args})
}

// inspect returns what a read, or a function of internal/browser/inpage/inspect, says of the place at loc, or nothing.
func inspect[T any](l *look, loc locator, function string, args ...any) T {
	if loc.isRoot() {
		loc = loc.find(":root")
	}
	answer, _ := op.Decode[T](l.read(loc, function, args...))
	return answer
}

// chosenFor returns the locator that the page chooses for the one element at loc, which does not rest on its position.
func (l *look) chosenFor(loc locator) locator {
	if chosen := inspect[locator](l, loc, "inspectLocator"); chosen != nil {
		return loc.root().then(chosen...)
	}
	return loc
}

func (l *look) count(loc locator) int {
	n, _ := l.read(loc, "count").(float64)
	return int(n)
}

func (l *look) texts(loc locator, method string) []string { return inspect[[]string](l, loc, method) }

// is reports whether the element at loc passes an XPath test such as "self::select".
func (l *look) is(loc locator, test string) bool {
	return l.count(loc.find("xpath=self::*["+test+"]")) > 0
}

// looksClickable reports whether the text at loc, which has no role, is meant to be clicked.
func (l *look) looksClickable(loc locator) bool {
	return l.count(loc) > 0 && inspect[bool](l, loc, "inspectClickable")
}

// box also tells elements apart: the driver has no handles, but two things that fill the same box are one to a user.
type box struct{ X, Y, Width, Height float64 }

func (l *look) boxOf(loc locator) box { return inspect[box](l, loc, "boundingBox") }

func (b box) levelWith(other box) bool { return b.Y < other.Y+other.Height && other.Y < b.Y+b.Height }

// entered returns the document of a frame element, and any other place as it is.
func (l *look) entered(place locator) locator {
	if !place.isRoot() && l.is(place, "self::iframe") {
		return place.contentFrame()
	}
	return place
}

// run tries code that only reads, without waiting.
func (l *look) run(c code) script.Result {
	program, err := script.Compile(c.String())
	if err != nil {
		return script.Result{Err: err}
	}
	return program.Run(l.ctx, script.Env{Driver: l.page.Driver(), Settings: l.settings, Use: 1, Assertion: true, NoWait: true, Params: l.step.Params, Hide: &secret.Set{}})
}

func (l *look) passes(c code) bool { return l.run(c).Err == nil }

// codeAnswer is the answer for a check that takes more than one matcher. It is provisional while it does not hold.
func (l *look) codeAnswer(c code) answer { return answer{code: c, provisional: !l.passes(c)} }

// roots returns the page and its visible frames.
func (l *look) roots() []locator {
	roots := []locator{nil}
	for depth, start := 0, 0; depth < maxFrameDepth; depth++ {
		parents := roots[start:]
		start = len(roots)
		for _, parent := range parents {
			frames := parent.find("iframe").visible()
			for i := 0; i < l.count(frames) && len(roots) <= maxFrames; i++ {
				roots = append(roots, l.chosenFor(frames.nth(i)).contentFrame())
			}
		}
	}
	return roots
}

// chosenForAll returns the page's own locator for the things that a path leads to, or nil. No path goes into step code.
func (l *look) chosenForAll(scope, path locator) locator {
	loc := inspect[locator](l, scope.inside(path), "inspectLocatorForAll")
	if loc == nil || slices.ContainsFunc(loc, func(p op.Part) bool { return p.Kind == op.Nth }) || !l.areSame(scope.inside(loc).visible(), scope.inside(path)) {
		return nil
	}
	return loc
}
