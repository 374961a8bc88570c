package builtin

import (
	"context"
	"errors"
	"fmt"
	"time"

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

	tolerance  rank
	checking   bool // the reading in hand is an assertion
	literal    bool // only whole names match: see [similarNote]
	surveying  bool // looser matches are sought too, to set hasSimilar
	hasSimilar bool
	inRounds   bool // the answer is one action of several
	// unclear is the last name that fitted several things.
	unclear struct {
		words span
		hits  []hit
	}

	knowsListeners bool
	answers        map[string]any
	found          map[string][]hit
	err            error // the first fault of the browser or the context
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

func (l *look) count(loc locator) int {
	n, _ := l.read(loc, "count").(float64)
	return int(n)
}

func (l *look) texts(loc locator, method string) []string {
	values, _ := l.read(loc, method).([]any)
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i], _ = v.(string)
	}
	return texts
}

// is reports whether the element at loc passes an XPath test such as "self::select".
func (l *look) is(loc locator, test string) bool {
	return l.count(loc.find("xpath=self::*["+test+"]")) > 0
}

// place tells elements apart: the driver has no handles, but two things that
// fill the same box are one to a user.
func (l *look) place(loc locator) string { return fmt.Sprint(l.read(loc, "boundingBox")) }

// run tries code that only reads, without waiting.
func (l *look) run(c code) script.Result {
	program, err := script.Compile(c.String())
	if err != nil {
		return script.Result{Err: err}
	}
	return program.Run(l.ctx, script.Env{Driver: l.page.Driver(), Settings: l.settings, Use: 1, Assertion: true, NoWait: true, Params: l.step.Params, Hide: &secret.Set{}})
}

func (l *look) passes(c code) bool { return l.run(c).Err == nil }

// scripted is the answer for a check that takes more than one matcher. It is provisional while it does not hold.
func (l *look) scripted(c code) answer { return answer{code: c, provisional: !l.passes(c)} }

// thaw lets a frozen page run on, which any operation with a time-out does.
func (l *look) thaw() {
	l.ask(op.Op{Method: "textContent", Class: op.Read, Locator: selector("head").nth(0).parts(), Timeout: time.Millisecond})
}

// roots returns the page and its visible frames.
func (l *look) roots() []locator {
	roots := []locator{nil}
	for depth, start := 0, 0; depth < maxFrameDepth; depth++ {
		parents := roots[start:]
		start = len(roots)
		for _, parent := range parents {
			frames := parent.find("iframe").visible()
			for i := 0; i < l.count(frames) && len(roots) <= maxFrames; i++ {
				roots = append(roots, l.nameFrame(parent, frames.nth(i)).contentFrame())
			}
		}
	}
	return roots
}

// nameFrame returns a locator for a frame element that outlives its position.
func (l *look) nameFrame(parent, element locator) locator {
	for _, attribute := range []string{"title", "name", "id"} {
		if value, _ := l.read(element, "getAttribute", attribute).(string); value != "" {
			if named := parent.find("iframe[" + attribute + "=" + cssString(value) + "]"); l.count(named) == 1 {
				return named
			}
		}
	}
	if only := parent.find("iframe"); l.count(only) == 1 {
		return only
	}
	return element
}
