package gate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer"
)

// sentence is what the gate can tell from a sentence without understanding it.
type sentence struct {
	text string
	// values are its quoted and substituted values, params and numbers, in order.
	values []value
	// prose is the author's words outside those values, in lower case.
	prose string
}

// value is something that a sentence names and a check must depend on.
type value struct {
	text  string // for a param, its value today
	param string
	// optional values, such as bare numbers, matter only if the code has them.
	optional bool
	// before is the prose between the previous value and this one.
	before string
}

func (v value) String() string {
	if v.param != "" {
		return "params." + v.param
	}
	return `"` + v.text + `"`
}

// closers maps each opening quote to the characters that may close it.
var closers = map[rune]string{
	'"': `"`, '\'': `'`, '`': "`", '“': "”", '„': "“”", '”': "”", '‘': "’", '‚': "‘’",
	'«': "»", '»': "«", '‹': "›", '「': "」", '『': "』",
}

// token is one character of the author's, or one whole substituted part.
type token struct {
	r    rune
	part *renderer.Part
}

func (t token) wordy() bool { return t.part != nil || unicode.IsLetter(t.r) || unicode.IsDigit(t.r) }

func readSentence(step renderer.Prepared) sentence {
	var tokens []token
	for _, part := range step.Parts {
		if part.Kind != renderer.Text {
			tokens = append(tokens, token{part: &part})
			continue
		}
		for _, r := range part.Text {
			tokens = append(tokens, token{r: r})
		}
	}
	r := sentenceReader{params: step.Params}
	for i := 0; i < len(tokens); i++ {
		if end := closingQuote(tokens, i); end > 0 {
			r.quoted(tokens[i+1 : end])
			i = end
		} else if tokens[i].part != nil {
			r.quoted(tokens[i : i+1])
		} else {
			r.pending += string(tokens[i].r)
		}
	}
	r.numbers()
	return sentence{text: step.AddressingText, values: r.values, prose: strings.ToLower(r.prose + r.pending)}
}

// closingQuote returns where the quotation that opens at i ends, or 0.
func closingQuote(tokens []token, i int) int {
	ends, ok := closers[tokens[i].r]
	apostrophe := tokens[i].r == '\'' || tokens[i].r == '‘'
	inches := tokens[i].r == '"' && i > 0 && unicode.IsDigit(tokens[i-1].r)
	if !ok || inches || apostrophe && i > 0 && tokens[i-1].wordy() {
		return 0
	}
	for j := i + 1; j < len(tokens); j++ {
		inWord := apostrophe && j+1 < len(tokens) && tokens[j+1].wordy()
		if tokens[j].part == nil && strings.ContainsRune(ends, tokens[j].r) && !inWord {
			return j
		}
	}
	return 0
}

type sentenceReader struct {
	params         map[string]string
	values         []value
	prose, pending string
}

func (r *sentenceReader) add(v value) {
	v.before = strings.ToLower(r.pending)
	r.prose, r.pending = r.prose+r.pending+" ", ""
	r.values = append(r.values, v)
}

// numbers takes the bare numbers out of the prose read so far.
func (r *sentenceReader) numbers() {
	text, end := r.pending, 0
	for _, at := range numberSpans(text) {
		r.pending = text[end:at[0]]
		r.add(value{text: text[at[0]:at[1]], optional: true})
		end = at[1]
	}
	r.pending = text[end:]
}

// quoted takes a quotation, which params and secrets split into pieces.
func (r *sentenceReader) quoted(tokens []token) {
	r.numbers()
	piece := ""
	flush := func(whole bool) {
		text := strings.TrimSpace(piece)
		if !whole { // the punctuation that joins a piece to a param is no value
			text = strings.TrimFunc(text, func(c rune) bool { return !wordRune(c) })
		}
		if text != "" {
			r.add(value{text: text})
		}
		piece = ""
	}
	whole := true
	for _, t := range tokens {
		switch {
		case t.part == nil:
			piece += string(t.r)
		case t.part.Kind == renderer.Value:
			piece += t.part.Text
		default:
			whole = false
			flush(false)
			if t.part.Kind == renderer.Param {
				r.add(value{text: r.params[t.part.Text], param: t.part.Text})
			}
		}
	}
	flush(whole)
}

var (
	orWord = regexp.MustCompile(`(^|[^\pL])(or|otherwise|else|oder|ou|o|u|oppure|eller|lub|albo|nebo|tai|veya|или|либо|або|чи)([^\pL]|$)|または|或|또는|^\s*[/|]\s*$`)
	// negation finds the English words that may turn a check round.
	negation = regexp.MustCompile(`(?i)n['’]t\b|\b(no|not|non|none|nor|neither|never|nothing|nowhere|without|cannot|absent|missing|gone|hidden|removed|deleted|longer|only|except|unless|but|instead|rather|zero|stops?|stopped|if|when)\b`)
	// affirmation finds the verbs that, just before a value, ask for its presence.
	affirmation = regexp.MustCompile(`\b(shows?|displays?|contains?|says?|reads?|includes?|lists?|see|sees|is|are|has|have|equals?|costs?)( the| a| an)?( (text|value|message|words?))?[\s\p{Sc}#]*$`)
	// harmless is what may follow a value without turning it round: nothing, or a place.
	harmless = regexp.MustCompile(`^[\s.!%\p{Sc}]*((in|on|at|inside|under|next to) .*)?$`)
	denial   = regexp.MustCompile(`(n['’]t|\bnot|\bno longer) \w+( the)?( (text|message))?\s*$`)
	unseen   = regexp.MustCompile(`(n['’]t|\bnot|\bno longer) (shows?|displays?|contains?|says?|includes?|lists?|sees?)( the)?( (text|message))?\s*$`)
	duration = regexp.MustCompile(`^\s*(ms|s|secs?|(milli)?seconds?|minutes?)\b`)
	anyOf    = regexp.MustCompile(`\b(one|any|either) of\b`)
	sight    = regexp.MustCompile(`\b(shows?|shown|displays?|displayed|visible|appears?|see|sees)\b`)
)

// alternatives returns values[i] and the values that the sentence offers in its
// place: "A", "B" or "C".
func (s sentence) alternatives(i int) []value {
	joined := func(j int) bool { // is values[j] an alternative to the one before it?
		for ; j < len(s.values) && strings.TrimSpace(s.values[j].before) == ","; j++ {
			if anyOf.MatchString(s.prose) {
				return true
			}
		}
		return j < len(s.values) && isOr(s.values[j].before)
	}
	from, to := i, i+1
	for from > 0 && joined(from) {
		from--
	}
	for to < len(s.values) && joined(to) {
		to++
	}
	return s.values[from:to]
}

func isOr(between string) bool {
	return orWord.MatchString(between) && !strings.Contains(between, " and ")
}

// affirms reports whether the sentence plainly asks for v to be there. It says
// no whenever it is unsure, and so in every language but English.
func (s sentence) affirms(v value) bool {
	none := slices.ContainsFunc(s.values, func(o value) bool { return o != v && o.text == "0" })
	return affirmation.MatchString(v.before) && !none && !negation.MatchString(s.prose) && (v.optional || harmless.MatchString(s.after(v)))
}

// forbids is to absence what affirms is to presence: the page does not show v, and that is all.
func (s sentence) forbids(v value) bool {
	return len(s.values) == 1 && unseen.MatchString(v.before) && harmless.MatchString(s.after(v)) &&
		len(negation.FindAllString(strings.Replace(s.prose, "no longer", "not", 1), 2)) == 1
}

var limit = regexp.MustCompile(`\b(?:is|are|has|have|costs?|shows?) (?:(below|under|less than|fewer than|at most)|above|over|more than|greater than|at least) [\p{Sc}]?$`)

// bounds returns, if the sentence plainly sets v as a limit, one that anything meets and one that nothing does.
func (s sentence) bounds(v value) (generous, impossible string, ok bool) {
	const high, low = "987654321987", "-987654321987"
	_, numeric := amount(v.text)
	m := limit.FindStringSubmatch(v.before)
	switch {
	case m == nil || !numeric || len(s.values) > 1 || negation.MatchString(s.prose):
		return "", "", false
	case m[1] != "":
		return high, low, true
	}
	return low, high, true
}

// denies reports whether the sentence plainly asks for v not to be there.
func (s sentence) denies(v value) bool { return denial.MatchString(v.before) }

// after returns the prose that follows v, up to the next value.
func (s sentence) after(v value) string {
	if i := slices.Index(s.values, v); i >= 0 && i+1 < len(s.values) {
		return strings.NewReplacer(" and ", " ", " or ", " ", ",", "").Replace(s.values[i+1].before)
	}
	rest := s.prose
	for _, v := range s.values {
		rest = strings.TrimPrefix(rest, v.before+" ")
	}
	return rest
}

// commonWords say nothing about what a sentence expects.
var commonWords = strings.Fields(`the and are was has have had for with from into that this its their your our now
	not page shows show should there been`)

// words returns the author's words that could name something on a page.
func (s sentence) words() []string {
	words := strings.FieldsFunc(s.prose, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	words = slices.DeleteFunc(words, func(w string) bool { return len(w) < 3 || slices.Contains(commonWords, w) })
	slices.Sort(words)
	return slices.Compact(words)
}

// terms returns the sentence's values and words.
func (s sentence) terms() []string {
	terms := s.words()
	for _, v := range s.values {
		terms = append(terms, v.text)
	}
	return terms
}
