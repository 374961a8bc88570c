package sentence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer"
)

// slots says which tokens each slot of a pattern accepts.
var slots = map[string]func(Span) bool{
	"target": isPhrase,
	"other":  isPhrase,
	"scope":  isPhrase,
	"spared": func(s Span) bool { return isPhrase(s) || s.Things() != nil },
	"things": func(s Span) bool { return len(Phrases(Singular(s))) > 0 },
	"value":  func(s Span) bool { return ValueOf(s) != nil },
	"values": func(s Span) bool { return listOf(s, ValueOf) != nil },
	"text":   func(s Span) bool { return wordingOf(s) != nil },
	"texts":  func(s Span) bool { return listOf(s, wordingOf) != nil },
	"quotes": func(s Span) bool {
		return listOf(s, wordingOf) != nil && (s[len(s)-1].Word == "" || len(Unwrapped(s)) < len(s))
	},
	"name":    func(s Span) bool { return s.Single() && !IsURL(s) && !s[0].is(articles) },
	"names":   func(s Span) bool { return s.Single() || joined(s) != nil },
	"file":    func(s Span) bool { return len(s) == 1 && (s[0].Word == "" || strings.Contains(s[0].Word, ".")) },
	"method":  func(s Span) bool { return len(s) == 1 && s[0].is("get post put patch delete head options") },
	"status":  func(s Span) bool { n, ok := numberOf(s); return ok && n >= 100 && n < 600 },
	"figure":  func(s Span) bool { return len(s) == 1 && (s[0].Word == "" || isLimit(s) || s[0].Capitalised()) },
	"what":    func(s Span) bool { return len(s) <= 3 && s.Words() != "" && !s.has("by with using") },
	"class":   func(s Span) bool { return len(s) == 1 && (IsWholeThing(Stem(s[0].Word)) || s[0].is("tag tags")) },
	"proper":  func(s Span) bool { return len(s) == 1 && (s[0].Quoted || s[0].Capitalised()) },
	"reply":   func(s Span) bool { return ValueOf(s) != nil },
	"label":   func(s Span) bool { return len(s) <= 3 && s.Words() != "" && !s.has(placeWords+" into to as") },
	"purpose": func(s Span) bool { return !s.has("by with using via and then ,") && !s.Text().HasParam() },
	"control": namesControl,
	"word":    func(s Span) bool { return len(s) == 1 && s[0].isNoun() && KindOf(s) == "" },
	"participle": func(s Span) bool {
		return len(s) == 1 && strings.HasSuffix(s[0].Word, "ed") && StateOf(s) == "" && !s[0].is("prefilled filled sorted ordered")
	},
	"first":    isName,
	"second":   isName,
	"several":  func(s Span) bool { return len(joined(s)) > 1 },
	"password": func(s Span) bool { return ValueOf(s) != nil },
	"limit":    isLimit,
	"upper":    isLimit,
	"menu":     func(s Span) bool { return len(pathOf(s)) > 1 },
	"url":      IsURL,
	"size":     func(s Span) bool { _, _, ok := SizeOf(s); return ok },
	"key":      func(s Span) bool { return KeyOf(s) != "" },
	"number":   func(s Span) bool { _, ok := numberOf(s); return ok },
	"state":    func(s Span) bool { return StateOf(s) != "" && !s[0].Capitalised() },
	"capture":  func(s Span) bool { return len(s) == 1 && len(s[0].Text) == 1 && s[0].Text.Has(renderer.Capture) },
}

func (b bindings) valid() bool {
	for name, s := range b {
		t := s.Text()
		if t.Has(renderer.Capture) && name != "capture" {
			return false
		}
		if t.Has(renderer.Secret) && (name != "value" && name != "password" && name != "reply" || len(ValueOf(s).Text()) != 1) {
			return false
		}
	}
	return b.fitSlots()
}

func (b bindings) fitSlots() bool {
	for name, s := range b {
		if accepts, isSlot := slots[name]; isSlot && !accepts(s) {
			return false
		}
	}
	return true
}

func isWording(s Span) bool { return s.Single() && s.Verbatim() }

// isName is isWording, but one word in lower case will do as well.
func isName(s Span) bool {
	return isWording(s) || len(s) == 1 && KindOf(s) == "" && StateOf(s) == "" && !s[0].is("it "+articles)
}

// isLimit reports whether s is a number, an amount such as "10 KB", or a date such as "14 March 2027".
func isLimit(s Span) bool {
	hasDigit := func(i int) bool { return strings.ContainsAny(s[i:i+1].Text().String(), "0123456789") }
	return len(s) > 0 && len(s) <= 2 && hasDigit(0) || len(s) == 3 && hasDigit(2) && hasDigit(0) != hasDigit(1)
}

// pathOf cuts "File > Export > PDF" into its names.
func pathOf(s Span) []Span {
	names := s.split("> -> → › »")
	if slices.ContainsFunc(names, func(name Span) bool { return !name.Single() }) {
		return nil
	}
	return names
}

// isPhrase reports whether s could name a thing. An article names none, nor does the "there" of "there is".
func isPhrase(s Span) bool {
	isGrammar := s.Words() == "there" || s.endsWith(articles+" has have") && s[len(s)-1].Text.String() == s[len(s)-1].Word
	return !isGrammar && len(Phrases(s)) > 0
}

// namesControl reports whether s plainly names something to click: "the tools icon".
func namesControl(s Span) bool {
	return slices.ContainsFunc(Phrases(s), func(p Phrase) bool {
		return p.Name != nil && (p.Kind == "button" || p.Kind == "link" || p.Kind == "icon")
	})
}

const (
	articles = "the a an"
	joining  = "in inside within on under from for beside next near above below among at as with after before when while once"
	adverbs  = "the any anymore longer again yet now still here there anywhere either twice too"
)

// Unwrapped drops the words that only introduce a quotation: the text "Saved".
func Unwrapped(s Span) Span {
	rest := s.without(articles).without("error success validation warning").without("text message word words value string option file files notice error warning")
	rest = rest.without("saying")
	if len(rest) == 2 && rest[1].is("text message") {
		rest = rest[:1]
	}
	if len(rest) == 1 && rest[0].Word == "" {
		return rest
	}
	return s
}

// Introduction returns the words that say what a quotation is: "error" of `the error "Too short"`.
func Introduction(s Span) Span {
	if len(s) < 2 || len(Unwrapped(s)) == len(s) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s), func(t Token) bool { return t.Word == "" || t.is(articles+" saying") })
}

// ValueOf returns the tokens to type or choose, or nil if s describes a value
// ("a valid address") and does not give one.
func ValueOf(s Span) Span {
	s = Unwrapped(s)
	describes := s[0].is("something anything nothing") ||
		len(s) == 1 && s[0].is("today tomorrow yesterday spaces whitespace") && !s[0].Capitalised() ||
		len(s) > 1 && (s[0].is(articles+" some any my your his her their our its valid invalid random today's tomorrow's yesterday's in") || s.endsWith("characters letters digits spaces"))
	if !s.Single() || describes || s.goesOn() {
		return nil
	}
	return s
}

const verbs = "click double-click tap press hit type enter fill set select choose pick check uncheck tick untick " +
	"submit save open go wait search clear upload hover scroll reload verify expect"

// goesOn reports whether s runs into a second instruction: "ada and click Login",
// "Ada and Age with 3", "Ada if it is empty".
func (s Span) goesOn() bool {
	for i := 1; i < len(s)-1; i++ {
		if s[i].is(joints) && s[i+1].is(verbs) && !s[i+1].Capitalised() || s[i].is("if unless") ||
			s[i].is("and , ;") && s[1:len(s)-1].has("into in with to from") {
			return true
		}
	}
	return false
}

// wordingOf returns the tokens to look for on the page, or nil.
func wordingOf(s Span) Span {
	// `has the value "x"` asks for all of it, and an option is not what a list shows.
	if len(s) > 1 && s.WithoutArticle()[0].is("value option options") && s[len(s)-1].Word == "" {
		return nil
	}
	if s = Unwrapped(s); !s.Single() || s.Text().Blank() {
		return nil
	}
	return s
}

// literal is a word that cannot be a description, such as a file name or an address.
var literal = regexp.MustCompile(`\w[._@/]\w`)

// Verbatim reports whether s is surely literal text: quoted, or short and written like a name. Other words may be a description ("a
// friendly greeting"), and not finding those on the page would prove nothing.
func (s Span) Verbatim() bool {
	if s.Words() == "" && len(s) == 1 {
		return true
	}
	if len(s) == 1 && literal.MatchString(s[0].Word) {
		return true
	}
	const short = 5
	first := []rune(s.Text().String() + " ")[0]
	counts := len(s) > 1 && unicode.IsDigit(first) // "3 products"
	// The capital of "The spinner" or "Error message" only opens the sentence.
	describes := len(s) > 1 && (s[0].is(articles) || KindOf(s) != "")
	return len(s) <= short && !unicode.IsLower(first) && !counts && !describes && !s.has("and or")
}

// Trails reports whether s may be a literal text followed by words that only describe it: "Milk in the cart", "Delete button", "Bob
// anymore", "Bob's email".
func (s Span) Trails() bool {
	for i, t := range s {
		last := i == len(s)-1
		kind := last && (kinds[t.Word] != "" || kinds[strings.TrimSuffix(t.Word, "s")] != "")
		if i > 0 && !t.Capitalised() && (kind || owner(s[:i]) != nil || t.is(adverbs) || !last && t.is(joining)) {
			return true
		}
	}
	return false
}

// listOf reads `"a", "b" and "c"`, or else one item.
func listOf(s Span, item func(Span) Span) []Span {
	var list []Span
	for i, t := range s.without(articles).without("files options texts words") {
		switch {
		case t.Word == "" && item(Span{t}) != nil && (i == 0 || list[len(list)-1] == nil):
			list = append(list, Span{t})
		case t.is(", and") && i > 0:
			list = append(list, nil)
		default:
			if one := item(s); one != nil {
				return []Span{one}
			}
			return nil
		}
	}
	if list[len(list)-1] == nil {
		return nil
	}
	return slices.DeleteFunc(list, func(s Span) bool { return s == nil })
}

var urlShape = regexp.MustCompile(`(?i)^(https?://|\.{0,2}/|[?#]\S|[\w/-]+\.(html?|php|aspx?)\b)`)

// IsURL reports whether s is a URL or a path.
func IsURL(s Span) bool { return len(s) == 1 && urlShape.MatchString(s.Text().String()) }

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

// numberOf reads a count, in digits or in words.
func numberOf(s Span) (int, bool) {
	if s.Words() == "no" {
		return 0, true
	}
	if n := slices.Index(numberWords, s.Words()); n >= 0 {
		return n, true
	}
	n, err := strconv.Atoi(s.Text().String())
	return n, err == nil && n >= 0
}

var sizeShape = regexp.MustCompile(`(?i)^(\d{1,9})(?: ?px)? ?(?:x|×|by) ?(\d{1,9})(?:px)?$`)

// SizeOf reads a width and a height: "375x667", "375 by 667".
func SizeOf(s Span) (width, height int, ok bool) {
	sides := sizeShape.FindStringSubmatch(s.Text().String())
	if sides == nil || s.Text().HasParam() {
		return 0, 0, false
	}
	width, _ = strconv.Atoi(sides[1])
	height, _ = strconv.Atoi(sides[2])
	return width, height, true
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

// KeyOf returns the key or chord that s names, or "".
func KeyOf(s Span) string {
	if !s.Single() {
		return ""
	}
	chord := strings.Split(strings.ReplaceAll(s.Text().String(), " ", ""), "+")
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
