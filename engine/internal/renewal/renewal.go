// Package renewal compares the code of a v1 step file with the code that is to replace it.
// The new code must make the same inputs, and lose nothing that a person may have added.
package renewal

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

func answerWith(v any, err error) func() (any, error) { return func() (any, error) { return v, err } }

// mustNotRepeat reports whether o is an input that would do more a second time, unlike scrolling to an element.
func mustNotRepeat(o op.Op) bool {
	return judge.IsInput(o) && (o.Plain().Method != "scrollIntoViewIfNeeded" || len(o.Args) > 0)
}

// answersEvent reports whether an input goes to a dialog, a file chooser or a popup, which no rehearsal brings up.
func answersEvent(o op.Op) bool {
	object, _, _ := strings.Cut(o.Method, ".")
	return slices.Contains([]string{"dialog", "filechooser", "download", "bringToFront"}, object)
}

// maxRehearsed ends a loop that waits for its inputs to work.
const maxRehearsed = 50

// rehearse returns the inputs that code means to make, and makes none.
func rehearse(ctx context.Context, code string, env script.Env) (inputs []op.Op) {
	program, err := script.Compile(code)
	if err != nil {
		return nil
	}
	page := env.Driver
	env.NoWait, env.Driver = true, op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		switch {
		case o.Class == op.Read || o.Class == "":
			return page.Start(ctx, o)
		case len(inputs) == maxRehearsed:
			return answerWith(nil, &op.Error{Cause: op.Refused, Message: "too many inputs"})
		case mustNotRepeat(o):
			inputs = append(inputs, o)
		}
		return answerWith(nil, nil)
	})
	program.Run(ctx, env)
	return inputs
}

// Inputs lets new code make the old code's inputs, in their order, and no others.
type Inputs struct {
	methods map[string]int // of the old code

	mu sync.Mutex
	// Left and Made are the old inputs that are still to come, and those that new code has made.
	Left, Made []op.Op
	// Spoilt says that an input was sent and then failed, and Resumed that the old code has made one after all.
	Spoilt, Resumed bool
}

// InputsOf finds out which inputs old code would make, without making any. A check has none.
func InputsOf(ctx context.Context, code string, env script.Env) *Inputs {
	inputs := &Inputs{methods: script.OutlineOf(code).Methods}
	if !env.Assertion {
		inputs.Left = rehearse(ctx, code, env)
	}
	return inputs
}

// Only returns d, except that it refuses any other input.
func (s *Inputs) Only(d op.Driver) op.Driver {
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if !mustNotRepeat(o) || answersEvent(o) && s.methods[o.Method[strings.IndexByte(o.Method, '.')+1:]] > 0 {
			return d.Start(ctx, o)
		}
		return func() (any, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if len(s.Left) == 0 || !sameKind(s.Left[0], o) || !sameElements(ctx, d, s.Left[0], o) {
				return nil, &op.Error{Cause: op.Refused, Message: o.String() + " is not the old code's next input"}
			}
			v, err := op.Do(ctx, d, o)
			if err == nil {
				s.Made, s.Left = append(s.Made, s.Left[0]), s.Left[1:]
			} else {
				s.Spoilt = s.Spoilt || len(gate.Sent([]script.Call{{Op: o, Err: err}})) > 0
			}
			return v, err
		}
	})
}

// Skipping returns d, except that the inputs which new code has made are only pretended.
func (s *Inputs) Skipping(d op.Driver) op.Driver {
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if !mustNotRepeat(o) {
			return d.Start(ctx, o)
		}
		if len(s.Made) > 0 && s.Made[0].String() == o.String() {
			s.Made = s.Made[1:]
			return answerWith(nil, nil)
		}
		s.Resumed = true
		return d.Start(ctx, o)
	})
}

// AwaitFirst waits, as the old code would, for the element of its first input.
func (s *Inputs) AwaitFirst(ctx context.Context, env script.Env) (found bool) {
	first := s.Left[0]
	first.Timeout = env.Settings.ActionTimeout
	return len(first.Locator) == 0 || elementKey(ctx, env.Driver, first) != ""
}

var optionLabel = regexp.MustCompile(`\{ label: ('(?:\\.|[^'\\])*') \}`)

// sameKind reports whether two inputs do the same, to whichever element.
func sameKind(old, now op.Op) bool {
	what := func(o op.Op) string {
		o = o.Plain()
		if slices.Contains([]string{"selectOption", "pressSequentially"}, o.Method) {
			o.Method = "fill"
		}
		args := slices.DeleteFunc(slices.Clone(o.Args), func(arg any) bool { _, is := arg.(op.Locator); return is })
		return o.Method + optionLabel.ReplaceAllString(op.Source(args), "$1") + op.Source(o.Options)
	}
	return what(old) == what(now)
}

// sameElements reports whether two inputs go to the very same element, and drop it on the same one.
func sameElements(ctx context.Context, d op.Driver, old, now op.Op) bool {
	same := func(a, b op.Locator) bool {
		if a.String() == b.String() {
			return true
		}
		key := elementKey(ctx, d, op.Op{Tab: now.Tab, Locator: b, Timeout: now.Timeout})
		return key != "" && key == elementKey(ctx, d, op.Op{Tab: old.Tab, Locator: a})
	}
	if old.Method == "dragTo" && !same(old.Args[0].(op.Locator), now.Args[0].(op.Locator)) {
		return false
	}
	return same(old.Locator, now.Locator)
}

// elementKey identifies the one element of an operation, and is empty if there is none.
func elementKey(ctx context.Context, d op.Driver, o op.Op) string {
	if len(o.Locator) == 0 {
		return ""
	}
	found, _ := op.Do(ctx, d, op.Op{Method: "inspectTarget", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Timeout: o.Timeout})
	element, _ := op.Decode[struct{ Key string }](found)
	return element.Key
}

var (
	// patternSyntax is what a regular expression has besides its words.
	patternSyntax = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|.)|\[(?:\\.|[^\]\\])*\]`)
	longWord      = regexp.MustCompile(`[\pL\d]{3,}`)
	ownSelector   = regexp.MustCompile(`^[^/]*(?:[#.][A-Za-z]|\[data-)`)
	matcherCall   = regexp.MustCompile(`\.to[A-Z]\w+\(`)
	// anchorCall finds the checks that the resolver added to the sentence's own: that a place or a value is there, and an absence said twice.
	anchorCall = regexp.MustCompile(`getByRole\('\w+'\)\)\.toBeVisible\(|\(scope\)\.toBeVisible\(|\.to\w+Text\(/\\S/|\.toHaveCount\(0\);? await expect\(subject\)\.not`)
)

// SaysMore reports whether old code has something that the resolver could not have taken from the
// sentence, and that its new code lacks: another text, a selector of its own, a time-out or a further check.
func SaysMore(old, said, code string) bool {
	known := sentence.Letters(said + code)
	unknown := func(word string) bool { return !strings.Contains(known, sentence.Letters(word)) }
	for _, l := range script.OutlineOf(old).Literals {
		switch {
		case l.Of == "timeout":
			return true
		case l.Of == "locator" || l.Of == "frameLocator":
			if ownSelector.MatchString(l.Text) && unknown(l.Text) {
				return true
			}
		case l.Of == "getByRole" || l.Kind == script.NumberLiteral:
		case slices.ContainsFunc(longWord.FindAllString(patternSyntax.ReplaceAllString(l.Text, " "), -1), unknown) && l.Start < stepEnd(old):
			return true
		}
	}
	checks := func(code string) int {
		return len(matcherCall.FindAllString(anchorCall.ReplaceAllString(script.OneLine(code), ""), -1))
	}
	return checks(old) > checks(code)
}

// stepEnd returns where the step function ends and its helpers begin.
func stepEnd(code string) int {
	if end := strings.Index(code, "\n}"); end >= 0 {
		return end
	}
	return len(code)
}
