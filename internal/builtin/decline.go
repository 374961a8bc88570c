package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	mostSuggestions = 3
	mostTrials      = 12 // of sentences to suggest, since each is resolved first

	advice = `Or set provider and model in prettyplay.toml (or PRETTYPLAY_PROVIDER): a model reads any sentence.`
)

// declined adds what to do next to a refusal: sentences like the author's that do resolve on this page.
func (l *look) declined(refusal error, readings []reading, assertion bool) error {
	words := sentence.Tokens(l.step)
	candidates := slices.Concat(l.narrower(words, readings), l.offered(words, readings, assertion))
	var lines []string
	var codes []code
	for _, candidate := range candidates[:min(len(candidates), mostTrials)] {
		parsed, err := sentence.ParseWords(candidate, assertion)
		if err != nil || len(lines) == mostSuggestions {
			continue
		}
		a, err := l.choose(parsed.Whole)
		if err == nil && (!assertion || !a.provisional) && !slices.ContainsFunc(codes, func(c code) bool { return slices.Equal(c, a.code) }) {
			lines, codes = append(lines, candidate.String()), append(codes, a.code)
		}
	}
	if len(lines) == 0 {
		return fmt.Errorf("%w\nReword the step; docs/builtin.md shows the forms.\n%s", refusal, advice)
	}
	return fmt.Errorf("%w\nThese would work on this page:\n%s\n%s", refusal, strings.Join(code(lines).Indented(), "\n"), advice)
}

// offer is something on the page that a sentence could be about.
type offer struct {
	Role, Name string
	// Value is an option of a list, or the text of a field.
	Value string
	// Place is the word for what it is in, and Key the text that tells that place from its like.
	Place, Key string
}

func (o offer) place() span {
	switch {
	case o.Place == "":
		return nil
	case o.Key == "":
		return sentence.Words("in the " + o.Place)
	case o.Place == "form" || o.Place == "section":
		return phraseOf("in the", sentence.Quotation(o.Key), o.Place)
	}
	return phraseOf("in the "+o.Place+" with", sentence.Quotation(o.Key))
}

// phraseOf joins plain words and spans.
func phraseOf(parts ...any) span {
	var s span
	for _, part := range parts {
		more, isSpan := part.(span)
		if !isSpan {
			more = sentence.Words(part.(string))
		}
		if len(more) > 0 {
			s = append(s, more...)
			s[len(s)-len(more)].Glued = false
		}
	}
	return s
}

// narrower returns the author's sentence with a target that fitted several things made to fit each of them.
func (l *look) narrower(words span, readings []reading) []span {
	var all []span
	for _, r := range readings {
		target := r.Slot("target")
		at := -1
		for i := 0; len(target) > 0 && i+len(target) <= len(words); i++ {
			if words[i:i+len(target)].String() == target.String() {
				at = i
			}
		}
		if at < 0 || l.unclear.words.String() != r.Target().String() {
			continue
		}
		instead := func(parts ...any) {
			all = append(all, phraseOf(slices.Concat([]any{words[:at]}, parts, []any{words[at+len(target):]})...))
		}
		var offers []offer
		for _, h := range l.unclear.hits {
			offers = append(offers, inspect[[]offer](l, h.loc, "inspectOffersAt")...)
		}
		for _, o := range offers[:min(len(offers), mostSuggestions)] {
			if slices.ContainsFunc(offers, func(other offer) bool { return other.Name != o.Name }) && o.Name != "" {
				instead(sentence.Quotation(o.Name))
			} else if slices.ContainsFunc(offers, func(other offer) bool { return other.Role != o.Role }) {
				instead("the", target.WithoutArticle(), o.Role)
			}
			if o.Place != "" {
				instead(target, o.place())
			}
		}
		instead("the first", target.WithoutArticle())
		instead("the second", target.WithoutArticle())
		break
	}
	return all
}

// offered returns a sentence for each thing on the page, those most like the author's first.
func (l *look) offered(words span, readings []reading, assertion bool) []span {
	value, form := sentence.Quotation("text"), ""
	if i := slices.IndexFunc(readings, func(r reading) bool { return r.Has("value") }); i >= 0 {
		value = sentence.Quotation("")
		value[0].Text = readings[i].Value().Text()
	}
	if len(readings) > 0 {
		form = readings[0].Form
	}
	type scored struct {
		words span
		score float64
	}
	var all []scored
	for _, o := range inspect[[]offer](l, nil, "inspectOffers") {
		name := phraseOf(sentence.Quotation(o.Name), o.place())
		var s span
		var forms string // that the author may have written for such a thing
		switch typed := slices.Contains(typable.roles, o.Role); {
		case assertion && o.Role == "heading":
			s, forms = phraseOf("the heading is", sentence.Quotation(o.Name)), "heading page title"
		case assertion && o.Role == "text":
			s, forms = phraseOf("the page shows", sentence.Quotation(o.Name)), "text equality"
		case assertion && o.Value != "":
			s, forms = phraseOf(name, "has the value", sentence.Quotation(o.Value)), "value equality"
		case assertion && (o.Role == "button" || o.Role == "link"):
			s, forms = phraseOf("the", sentence.Quotation(o.Name), o.Role, o.place(), "is visible"), "state presence"
		case assertion:
			s, forms = phraseOf(name, "is visible"), "state presence"
		case o.Role == "heading" || o.Role == "text":
			continue
		case o.Role == "select":
			s, forms = phraseOf("select", sentence.Quotation(o.Value), "from", name), "select choose sort filter"
		case typed && form == "search":
			s, forms = phraseOf("type", value, "into", name, "and press Enter"), "search"
		case typed:
			s, forms = phraseOf("type", value, "into", name), "type clear"
		case slices.Contains(checkable.roles, o.Role):
			s, forms = phraseOf("check", name), "check choose"
		default:
			s, forms = phraseOf("click", name), "click follow move dismiss menu press"
		}
		score := likeness(o.Name, words.Text().String()) + likeness(o.Key, words.Text().String())/2
		if slices.Contains(strings.Fields(forms), form) {
			score += 0.4
		}
		all = append(all, scored{s, score})
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	sentences := make([]span, len(all))
	for i, s := range all {
		sentences[i] = s.words
	}
	return sentences
}

// likeness is the share of a name's runs of three characters that the sentence has too.
func likeness(name, written string) float64 {
	chars, shared := []rune(" "+strings.ToLower(name)+" "), 0
	written = " " + strings.ToLower(written) + " "
	for i := 0; i+3 <= len(chars); i++ {
		if strings.Contains(written, string(chars[i:i+3])) {
			shared++
		}
	}
	return float64(shared) / float64(len(chars)-1)
}
