package gate

// This file holds fingerprints: what is noted about the element that an input
// works, and when two such notes mean the same element.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
)

// target is the fingerprint of an element. Any field may be empty.
type target struct {
	Role, Name string
	// Field is the name in its form, To where a link leads or a button submits.
	Field, ID, TestID, To string
	// Place is the kind of the part of the page that holds it, and then that part's name.
	Place string
	// At and Of say that it is the At'th of Of such controls there.
	At, Of int
	// Twin says that another control had the same name.
	Twin bool
	// keys are the values of the sentence that its row or card holds.
	keys []string
}

// sighting is an element as inspect/target.js finds it, just before an input.
type sighting struct {
	target
	// Key is the same for one and the same element, and Layer for all in one popup.
	Key, Layer string
	// Item is the text around it. Listed says that this is one row or card of several.
	Item   string
	Listed bool
	// Control: it is meant to be worked. Entry: it takes a value. Filled: it has one.
	// Wanted: its form requires one. Free: it is shown, enabled and not covered.
	Control, Entry, Filled, Wanted, Free bool
	// Submit is the button that Enter in this field presses.
	Submit *sighting
}

// sight looks at the element that o is aimed at, waiting for it as long as o would.
func sight(ctx context.Context, d op.Driver, o op.Op) (seen sighting, err error) {
	look := op.Op{Method: "inspectTarget", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Timeout: o.Timeout}
	switch {
	case len(o.Locator) > 0:
	case strings.HasPrefix(o.Method, "keyboard."):
		look.Args = []any{"focus"}
	case len(o.Args) == 2:
		look.Args = []any{map[string]any{"x": o.Args[0], "y": o.Args[1]}}
	default:
		look.Args = []any{"pointer"}
	}
	found, err := op.Do(ctx, d, look)
	if e, ok := err.(*op.Error); ok { //nolint:errorlint // the driver's own error
		own := *e // it is o that has failed, as far as anyone else is concerned
		own.Message = strings.Replace(e.Message, look.String(), o.String(), 1)
		return seen, &own
	}
	if err != nil {
		return seen, err
	}
	text, err := json.Marshal(found)
	if err == nil {
		err = json.Unmarshal(text, &seen)
	}
	return seen, err
}

// recognises reports whether s is the element that old was taken from.
func (g *Gate) recognises(old target, s sighting) bool {
	return g.inRow(old.keys, s) && (s.Control || !isControl(old.Role)) && old.same(g.steady(s))
}

// inRow reports whether the row or card of s holds the keys.
func (g *Gate) inRow(keys []string, s sighting) bool {
	around := strings.ReplaceAll(s.Item+" "+s.Name, "'", "’")
	for _, key := range keys {
		if name, ok := strings.CutPrefix(key, "{{ params."); ok {
			key = strings.ReplaceAll(g.step.Params[strings.TrimSuffix(name, " }}")], "'", "’")
		}
		if !has(around, key) {
			return false
		}
	}
	return true
}

func isControl(role string) bool {
	return slices.Contains(strings.Fields(`button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio
		switch combobox treeitem textbox searchbox`), role)
}

// same weighs two fingerprints. An element is known by its name; under another
// name, by what the app's own code calls it; and failing that, by its position.
func (t target) same(now target) bool {
	agree, conflict := t.handles(now)
	was, is := wordsOf(t.Name), wordsOf(now.Name)
	if len(was) > 0 && strings.Join(was, "") == strings.Join(is, "") {
		moved := !samePlace(t.Place, now.Place)
		alike := t.Twin || strings.Contains(t.Name, "*") // so the name alone never told which
		other := moved && (conflict || t.Twin) || alike && conflict
		return agree || !other
	}
	entry := !slices.Contains([]string{"button", "link", "menuitem", "tab"}, t.Role)
	senses := slices.Concat(opposites, variants)
	if agree {
		senses = opposites
	}
	switch {
	case len(was) > 0 && len(is) > 0 && differ(senses, t.Name, now.Name) && (!agree || !entry):
		return false
	case agree || conflict:
		return agree
	case entry && t.Role != now.Role && !overlap(was, is), !samePlace(t.Place, now.Place) && !overlap(was, is):
		return false
	case t.Of == 0: // one of a list, whose position is for the code to say
		return len(was) == 0 || overlap(was, is)
	case entry && qualifies(is, was):
		return false
	}
	// Where a control has gone, its neighbour must not pass for it.
	return t.At == now.At && t.Of == now.Of || now.Of >= t.Of && overlap(was, is)
}

// handles compares the first of the names for machines that both have.
func (t target) handles(now target) (agree, conflict bool) {
	// Every button of a form has its address, so there it can only tell them apart.
	link := t.Role == "link" || now.Role == "link"
	if !link && t.To != "" && now.To != "" && t.To != now.To && t.Field+t.TestID+t.ID == "" {
		return false, true
	}
	pairs := [][2]string{{t.Field, now.Field}, {t.TestID, now.TestID}, {t.ID, now.ID}}
	if link {
		pairs = slices.Insert(pairs, 0, [2]string{t.To, now.To})
	}
	for _, p := range pairs {
		if p[0] == "" || p[1] == "" || p[0] == p[1] && strings.Contains(p[0], "*") {
			continue
		}
		// A select that has become radio buttons keeps its field: size, size=large.
		agree = p[0] == p[1] || strings.HasPrefix(p[1], p[0]+"=") || strings.HasPrefix(p[0], p[1]+"=")
		return agree, !agree
	}
	return false, false
}

func samePlace(a, b string) bool {
	kindA, nameA, _ := strings.Cut(a, " ")
	kindB, nameB, _ := strings.Cut(b, " ")
	if nameA == "" || nameB == "" {
		// Forms and sections come and go in the main part of a page.
		apart := []string{"dialog", "alertdialog", "header", "footer", "nav", "navigation", "aside"}
		return kindA == kindB || !slices.Contains(apart, kindA) && !slices.Contains(apart, kindB)
	}
	return has(nameA, nameB) || has(nameB, nameA)
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !wordRune(r) })
}

// overlap reports whether two names have half the words of the shorter in common.
func overlap(a, b []string) bool {
	common := slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
	return len(common) > 0 && 2*len(common) >= min(len(a), len(b))
}

// qualifies reports whether a field's new name begins with a word that makes it
// another field of the kind: "Work phone" for "Phone" or "Home phone".
func qualifies(is, was []string) bool {
	is = slices.DeleteFunc(slices.Clone(is), func(word string) bool {
		return slices.Contains(strings.Fields("a an the your my enter choose select full i"), word)
	})
	return overlap(was, is) && !slices.Contains(was, is[0])
}

// These are meanings that a control does not gain or lose by being reworded. They are English only.
var (
	opposites = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(delete|remove|discard|erase|trash|clear|empty|reset)\b`),
		regexp.MustCompile(`(?i)\b(cancel|reject|decline|deny|no|not|don.t|never|later|skip|dismiss|close|back|previous)\b`),
		regexp.MustCompile(`(?i)\b((log|sign|opt|turn) ?(out|off)|disable|deactivate|disconnect|hide|stop|un(do|[^dit\s]\pL{2,}))\b`),
	}
	variants = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(all|everything)\b`),
		regexp.MustCompile(`(?i)\b(draft|wishlist|favou?rites?|backup|recovery|alternat\w+|secondary|confirmation|repeat|again)\b`),
	}
)

func differ(senses []*regexp.Regexp, was, is string) bool {
	return slices.ContainsFunc(senses, func(sense *regexp.Regexp) bool { return sense.MatchString(was) != sense.MatchString(is) })
}

// String returns the fingerprint as a step file holds it:
//
//	button 'Remove' field=remove to=/cart row=Teapot in=main at=2/2 twin
func (t target) String() string {
	parts := []string{cmp.Or(t.Role, "element")}
	if t.Name != "" {
		parts = append(parts, "'"+t.Name+"'")
	}
	add := func(key string, values ...string) {
		for _, v := range values {
			if strings.ContainsFunc(v, unicode.IsSpace) {
				v = "'" + v + "'"
			}
			if v != "" {
				parts = append(parts, key+"="+v)
			}
		}
	}
	add("field", t.Field)
	add("id", t.ID)
	add("testid", t.TestID)
	add("to", t.To)
	add("row", t.keys...)
	add("in", t.Place)
	if t.Of > 0 {
		add("at", fmt.Sprintf("%d/%d", t.At, t.Of))
	}
	if t.Twin {
		parts = append(parts, "twin")
	}
	return strings.Join(parts, " ")
}

var targetToken = regexp.MustCompile(`(?:(\w+)=)?(?:'([^']*)'|(\S+))`)

// parseTarget reads a line of [Gate.Targets]: a method, and a fingerprint. What it does not know, it skips.
func parseTarget(line string) (method string, t target, ok bool) {
	tokens := targetToken.FindAllStringSubmatch(line, -1)
	if len(tokens) < 2 {
		return "", t, false
	}
	t.Role = tokens[1][0]
	fields := map[string]*string{"field": &t.Field, "id": &t.ID, "testid": &t.TestID, "to": &t.To, "in": &t.Place}
	for _, token := range tokens[2:] {
		switch key, text := token[1], token[2]+token[3]; {
		case fields[key] != nil:
			*fields[key] = text
		case key == "row":
			t.keys = append(t.keys, text)
		case key == "at":
			_, _ = fmt.Sscanf(text, "%d/%d", &t.At, &t.Of) // a position that does not parse is none
		case token[0] == "twin":
			t.Twin = true
		case key == "" && token[2] != "":
			t.Name = text
		}
	}
	return tokens[0][0], t, true
}
