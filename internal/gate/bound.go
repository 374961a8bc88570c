package gate

// This file holds the rules for what is bound when the code runs: params,
// secrets and captures.

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

func (g *Gate) noSecretInCode(c source) error {
	holds := func(text string) bool { return g.env.Hide.Redact(text) != text }
	if holds(g.sentence.Text) {
		return nil // the author wrote it out, so the step file has it anyway
	}
	if slices.ContainsFunc(c.Literals, func(l script.Literal) bool { return l.Of != "getByRole" && holds(l.Text) }) {
		return refuse("the code spells out the value of a secret; type secrets.NAME, and find elements by other text")
	}
	return nil
}

// hardCodes reports whether the code spells out a value that the sentence does
// not. One or two characters could be there for any reason.
func (g *Gate) hardCodes(c source, text string) bool {
	return utf8.RuneCountInString(text) > 2 && len(c.written(text)) > 0 && !has(g.sentence.Text, text)
}

// names reports whether the code has name as an identifier or a property.
func names(c source, name string) bool {
	return regexp.MustCompile(`(^|[^\pL\d_])` + regexp.QuoteMeta(name) + `([^\pL\d_]|$)`).MatchString(c.text)
}

// skipsInput reports whether the code has more inputs than this run made.
func (t *trial) skipsInput() bool { return len(Sent(t.calls)) < t.code.inputs() }

func (g *Gate) paramsInCode(c source) error {
	for _, name := range slices.Sorted(maps.Keys(g.step.Params)) {
		if !names(c, name) {
			return refuse("the code does not use params.%s; its value changes from run to run", name)
		}
		if g.hardCodes(c, g.step.Params[name]) {
			return refuse("the code spells out today's value of params.%s; use params.%[1]s everywhere instead", name)
		}
	}
	return nil
}

// paramsAct refuses an action that does the same whatever a param holds.
func (t *trial) paramsAct() error {
	pageOps := func(r script.Result) (ops []string) {
		for _, c := range r.Trace {
			if !c.Local {
				ops = append(ops, c.Op.String())
			}
		}
		return ops
	}
	for _, v := range t.sentence.Values {
		skipped := anyHas(entered(t.halfRun), v.Text) && !anyHas(entered(t.calls), v.Text)
		if v.Param == "" || skipped && t.skipsInput() {
			continue
		}
		same, altered := t.playback(t.code.text, nil), t.with([]value{v}, func(v value) string { return others(v.Text)[0] })
		if altered.Err == nil && slices.Equal(pageOps(altered), pageOps(same)) {
			return refuse("the code does the same whatever %s holds; use it", v)
		}
	}
	return nil
}

func (t *trial) usesSecrets() error {
	for _, name := range t.step.Secrets {
		calls := t.calls
		if t.skipsInput() && names(t.code, name) {
			calls = slices.Concat(calls, t.halfRun)
		}
		typed := slices.ContainsFunc(calls, func(c script.Call) bool {
			return c.Err == nil && slices.ContainsFunc(c.Op.Args, func(a any) bool {
				s, ok := a.(op.Secret)
				return ok && s.Name == name
			})
		})
		if !typed {
			return refuse("the code does not type secrets.%s, and typing is the only use of a secret", name)
		}
	}
	return nil
}

func (t *trial) capturesAreRead() error {
	if len(t.step.Captures) == 0 {
		return nil
	}
	captured, err := t.step.Accept(t.run.Value)
	if err != nil {
		return &Refusal{err.Error()}
	}
	for _, name := range t.step.Captures {
		today := strings.TrimSpace(captured[name])
		if t.hardCodes(t.code, today) && !t.code.offers(today) {
			return refuse("the code spells out %s, today's value of %s; find the element by its label or place, and read it", op.Quote(today), name)
		}
		if !t.followsPage(name, today) {
			return refuse("%s does not come from the page: it stays the same when the page says something else", name)
		}
	}
	return nil
}

// followsPage reports whether a capture changes with the page's answers, and only with them.
func (t *trial) followsPage(name, today string) bool {
	capture := func(edit func(any) any) string {
		result := t.playback(t.code.text, edit)
		captured, err := t.step.Accept(result.Value)
		if result.Err != nil || err != nil {
			return ""
		}
		return strings.TrimSpace(captured[name])
	}
	// The value alone is changed first, which keeps the words that the code parses it by.
	inPlace := func(shift func(string) string) func(any) any {
		return editText(func(s string) string { return spelling(today).ReplaceAllStringFunc(s, shift) })
	}
	longer := func(s string) string { return s + "q" }
	pages := append([]func(any) any{inPlace(shiftDigits), inPlace(shiftLetters), inPlace(longer), editText(longer)}, otherPages...)
	follows := slices.ContainsFunc(append(pages, t.oneTextChanged()...), func(edit func(any) any) bool {
		other := capture(edit)
		return other != "" && other != today
	})
	return follows && capture(nil) == today
}

// maxSingleChanges bounds the probes that change one text at a time.
const maxSingleChanges = 1000

// oneTextChanged returns the pages that differ in a single text, which becomes
// nonsense or a word of the code. A count of the rows that say "Tea" follows
// those, where changing every text would lose the column's header too.
func (t *trial) oneTextChanged() (pages []func(any) any) {
	words := []string{"zq"}
	for _, l := range t.code.Literals {
		if l.Kind == script.StringLiteral && (l.Of == "" || l.Of == "includes") {
			words = append(words, l.Text)
		}
	}
	for _, word := range words {
		for _, c := range t.calls {
			for _, text := range seen(c) {
				pages = append(pages, editText(func(s string) string {
					if s == text {
						return word
					}
					return s
				}))
			}
		}
	}
	return pages[:min(len(pages), maxSingleChanges)]
}
