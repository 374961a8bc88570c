package builtin

// This file adds to a refusal the sentences that would have worked.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	mostSuggestions = 3
	mostTrials      = 8 // each suggestion is resolved before it is offered, so their number is limited

	advice = `Or set provider and model in prettyplay.toml (or PRETTYPLAY_PROVIDER): a model reads any sentence.`
)

// declined adds what to do next to a refusal: sentences like the author's that do resolve on this page.
func (l *look) declined(refusal error, readings []reading, assertion bool) error {
	var lines []string
	var codes []code
	for _, ways := range l.nearest(refusal, readings, assertion) {
		for _, candidate := range ways {
			if len(lines) == mostSuggestions {
				break
			}
			if a, ok := l.resolves(candidate, assertion); ok {
				if !slices.ContainsFunc(codes, func(c code) bool { return slices.Equal(c, a.code) }) {
					lines, codes = append(lines, candidate.String()), append(codes, a.code)
				}
				break
			}
		}
	}
	return &Decline{refusal, lines}
}

// Decline is a refusal, with the sentences that would work.
type Decline struct {
	Reason error
	Offers []string
}

func (d *Decline) Unwrap() error { return d.Reason }

func (d *Decline) Error() string {
	if len(d.Offers) == 0 {
		return fmt.Sprintf("%v\nReword the step; docs/builtin.md shows the forms.\n%s", d.Reason, advice)
	}
	return fmt.Sprintf("%v\nThese would work on this page:\n%s\n%s", d.Reason, strings.Join(code(d.Offers).Indented(), "\n"), advice)
}

// verbsOfForms gives what the commonest forms do to their target.
var verbsOfForms = map[string]match.Verb{
	"type": match.Set, "type here": match.Set, "clear": match.Type, "search": match.Type, "select": match.Choose, "check": match.Tick, "upload": match.Upload,
	"hover": match.Point, "read": match.Read, "value": match.Field, "field error": match.Field, "equality": match.Read, "comparison": match.Read, "text": match.Read,
}

// nearest returns, for each node that the author may have meant, sentences that name it. The author's own, corrected, comes first.
func (l *look) nearest(refusal error, readings []reading, assertion bool) (all [][]span) {
	words := sentence.Tokens(l.step)
	verbs := []match.Verb{map[bool]match.Verb{false: match.Click, true: match.Look}[assertion]}
	var target span
	if len(readings) > 0 {
		if target = readings[0].Slot("target"); verbsOfForms[readings[0].Form] != "" {
			verbs = slices.Insert(verbs, 0, verbsOfForms[readings[0].Form])
		}
	} else if !assertion {
		verbs = append(verbs, match.Set)
	}
	t, isTie := errors.AsType[tie](refusal)
	offer := func(n *match.Node, v match.Verb) {
		var ways []span
		if own, described := words.Find(target), l.seen().Describe(n, v); own >= 0 && described != nil && (isTie || v == verbs[0] && !assertion) {
			ways = append(ways, phraseOf(words[:own], described, words[own+len(target):]))
		}
		if plain := l.seen().Sentence(n, v); plain != nil && !slices.ContainsFunc(readings, func(r reading) bool { return r.Has("value") && !assertion }) {
			ways = append(ways, plain)
		}
		all = append(all, ways)
	}
	if isTie {
		for _, r := range readings {
			if r.Target().String() == t.words.String() {
				target = r.Slot("target")
			}
		}
		for _, m := range t.leaders[:min(len(t.leaders), mostSuggestions)] {
			offer(m.Node, t.verb)
		}
		return all
	}
	// A check may only have the wrong word for its place.
	for _, p := range sentence.Phrases(target) {
		if own := words.Find(target); assertion && own >= 0 && p.Name != nil && p.Word != "" && p.Scope == nil {
			var ways []span
			for _, place := range []span{phraseOf("the row with", p.Name), phraseOf("the card with", p.Name), phraseOf("the", p.Name, "section"), p.Name} {
				ways = append(ways, phraseOf(words[:own], place, words[own+len(target):]))
			}
			all = append(all, ways)
		}
	}
	about := words
	if target != nil && !assertion {
		about = readings[0].Target()
	}
	for _, v := range verbs {
		for _, n := range l.seen().Nearest(about.Text().String(), v, mostTrials/len(verbs)) {
			offer(n, v)
		}
	}
	return all
}
