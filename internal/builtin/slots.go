package builtin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer"
)

// slots says which tokens each slot of a pattern accepts.
var slots = map[string]func(span) bool{
	"target": isPhrase,
	"other":  isPhrase,
	"scope":  isPhrase,
	"things": func(s span) bool { return len(phrases(singular(s))) > 0 },
	"value":  func(s span) bool { return valueOf(s) != nil },
	"values": func(s span) bool { return listOf(s, valueOf) != nil },
	"text":   func(s span) bool { return wordingOf(s) != nil },
	"texts":  func(s span) bool { return listOf(s, wordingOf) != nil },
	"quotes": func(s span) bool {
		return listOf(s, wordingOf) != nil && (s[len(s)-1].word == "" || len(unwrapped(s)) < len(s))
	},
	"url":     isURL,
	"key":     func(s span) bool { return keyOf(s) != "" },
	"number":  func(s span) bool { _, ok := numberOf(s); return ok },
	"state":   func(s span) bool { _, ok := states[s.words()]; return ok && !s[0].capitalised() },
	"capture": func(s span) bool { return len(s) == 1 && len(s[0].text) == 1 && s[0].text.has(renderer.Capture) },
}

func (b bindings) valid() bool {
	for name, s := range b {
		t := s.text()
		if t.has(renderer.Capture) && name != "capture" {
			return false
		}
		if t.has(renderer.Secret) && (name != "value" || len(valueOf(s).text()) != 1) {
			return false
		}
		if accepts, isSlot := slots[name]; isSlot && !accepts(s) {
			return false
		}
	}
	return true
}

func isPhrase(s span) bool { return len(phrases(s)) > 0 }

const articles = "the a an"

// unwrapped drops the words that only introduce a quotation: the text "Saved".
func unwrapped(s span) span {
	rest := s.without(articles).without("error success").without("text message word words value string option file files notice error")
	if len(rest) == 2 && rest[1].is("text message") {
		rest = rest[:1]
	}
	if len(rest) == 1 && rest[0].word == "" {
		return rest
	}
	return s
}

// valueOf returns the tokens to type or choose, or nil if s describes a value
// ("a valid address") and does not give one.
func valueOf(s span) span {
	s = unwrapped(s)
	describes := s[0].is("something anything nothing") ||
		len(s) > 1 && s[0].is(articles+" some any my your his her their our its valid invalid random today's in")
	if !s.single() || describes || s.goesOn() {
		return nil
	}
	return s
}

// goesOn reports whether s runs into a second instruction: "ada and click Login",
// "Ada and Age with 3", "Ada if it is empty".
func (s span) goesOn() bool {
	const verbs = "click double-click tap press hit type enter fill set select choose pick check uncheck tick untick " +
		"submit save open go wait search clear upload hover scroll reload verify expect"
	for i := 1; i < len(s)-1; i++ {
		if s[i].is("and then ,") && s[i+1].is(verbs) && !s[i+1].capitalised() || s[i].is("if unless") ||
			s[i].is("and ,") && slices.ContainsFunc(s[1:len(s)-1], func(t token) bool { return t.is("into in with to from") }) {
			return true
		}
	}
	return false
}

// wordingOf returns the tokens to look for on the page, or nil.
func wordingOf(s span) span {
	if s.without(articles)[0].is("value") && len(unwrapped(s)) < len(s) { // `has the value "x"` asks for all of it
		return nil
	}
	if s = unwrapped(s); !s.single() || s.text().blank() {
		return nil
	}
	return s
}

// verbatim reports whether s is surely the page's own wording. Other unquoted
// words may be a description ("a friendly greeting"), whose absence from the
// page would prove nothing.
func (s span) verbatim() bool {
	if s.words() == "" && len(s) == 1 {
		return true
	}
	const short = 5
	first := []rune(s.text().String() + " ")[0]
	counts := len(s) > 1 && unicode.IsDigit(first) // "3 products"
	// The capital of "The spinner" or "Error message" only opens the sentence.
	describes := len(s) > 1 && (s[0].is(articles) || nouns[s.words()] != nil)
	return len(s) <= short && !unicode.IsLower(first) && !counts && !describes &&
		!slices.ContainsFunc(s, func(t token) bool { return t.is("and or") })
}

// trails reports whether s may be wording and then words about it: "Milk in the
// cart", "Delete button", "Bob anymore", "Bob's email".
func (s span) trails() bool {
	const (
		joining = "in inside within on under from for beside next near above below among at as with after before when while once"
		adverbs = "the any anymore longer again yet now still here there anywhere either twice too"
	)
	for i, t := range s {
		last := i == len(s)-1
		kind := last && (nouns[t.word] != nil || nouns[strings.TrimSuffix(t.word, "s")] != nil)
		if i > 0 && !t.capitalised() && (kind || owner(s[:i]) != nil || t.is(adverbs) || !last && t.is(joining)) {
			return true
		}
	}
	return false
}

// listOf reads `"a", "b" and "c"`, or else one item.
func listOf(s span, item func(span) span) []span {
	var list []span
	for i, t := range s.without(articles).without("files options texts words") {
		switch {
		case t.word == "" && item(span{t}) != nil && (i == 0 || list[len(list)-1] == nil):
			list = append(list, span{t})
		case t.is(", and") && i > 0:
			list = append(list, nil)
		default:
			if one := item(s); one != nil {
				return []span{one}
			}
			return nil
		}
	}
	if list[len(list)-1] == nil {
		return nil
	}
	return slices.DeleteFunc(list, func(s span) bool { return s == nil })
}

var urlShape = regexp.MustCompile(`(?i)^(https?://|\.{0,2}/|[?#]\S|[\w/-]+\.(html?|php|aspx?)\b)`)

func isURL(s span) bool { return len(s) == 1 && urlShape.MatchString(s.text().String()) }

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

func numberOf(s span) (int, bool) {
	if s.words() == "no" {
		return 0, true
	}
	if n := slices.Index(numberWords, s.words()); n >= 0 {
		return n, true
	}
	n, err := strconv.Atoi(s.text().String())
	return n, err == nil && n >= 0
}

// keys gives Playwright's name for what people call a key, written without spaces.
var keys = map[string]string{
	"enter": "Enter", "return": "Enter", "escape": "Escape", "esc": "Escape", "tab": "Tab",
	"space": "Space", "spacebar": "Space", "backspace": "Backspace", "delete": "Delete", "del": "Delete",
	"insert": "Insert", "home": "Home", "end": "End", "pageup": "PageUp", "pagedown": "PageDown",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	"ctrl": "Control", "control": "Control", "shift": "Shift", "alt": "Alt", "option": "Alt",
	"cmd": "Meta", "command": "Meta", "meta": "Meta", "controlormeta": "ControlOrMeta",
}

var functionKey = regexp.MustCompile(`^f([1-9]|1[0-2])$`)

// keyOf returns the key or chord that s names, or "".
func keyOf(s span) string {
	if !s.single() {
		return ""
	}
	chord := strings.Split(strings.ReplaceAll(s.text().String(), " ", ""), "+")
	for i, written := range chord {
		name := strings.ToLower(written)
		switch known := keys[strings.TrimSuffix(strings.TrimPrefix(name, "arrow"), "arrow")]; {
		case known != "":
			chord[i] = known
		case functionKey.MatchString(name):
			chord[i] = strings.ToUpper(name)
		case len(name) != 1 || name[0] <= ' ' || name[0] > '~':
			return ""
		case len(chord) > 1 && !slices.Contains(chord, "Shift"):
			chord[i] = name // Ctrl+A is written with a capital, but typed without Shift
		}
	}
	return strings.Join(chord, "+")
}
