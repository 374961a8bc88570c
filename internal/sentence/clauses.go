package sentence

import (
	"slices"
	"strconv"
)

// maxJoints is the most joints (commas, semicolons, "and", "then") that a sentence may have and still be cut into clauses.
const maxJoints = 16

// clausesOf returns the readings of each of several actions or checks in one sentence, or nil.
func clausesOf(tokens Span, whole []Reading, assertion bool) [][]Reading {
	if len(tokens.split(joints))-1 > maxJoints {
		return nil
	}
	clauses := (&cutter{assertion, readingsAsWritten, map[string]bool{}}).cut(tokens, nil)
	if clauses == nil {
		clauses = (&cutter{assertion, readingsOf, map[string]bool{}}).cut(tokens, nil)
	}
	if clauses == nil {
		clauses = [][]Reading{whole}
	}
	var all [][]Reading
	for _, readings := range clauses {
		all = append(all, stepsOf(readings)...)
	}
	if len(all) < 2 {
		return fromMenu(whole)
	}
	return all
}

// stepsOf makes a clause of each name of a menu path.
func stepsOf(readings []Reading) [][]Reading {
	var names []Span
	var path Reading
	for _, r := range readings {
		if r.Form == "menu" && (names == nil || len(r.slots["menu"]) < len(path.slots["menu"])) {
			path, names = r, pathOf(r.slots["menu"])
		}
	}
	if names == nil {
		return [][]Reading{readings}
	}
	return menuSteps(names)
}

// fromMenu reads "choose Archive from the Actions menu" as a path of two names, or returns nil.
func fromMenu(readings []Reading) [][]Reading {
	for _, r := range readings {
		target := r.slots["target"]
		switch {
		case r.Form == "select" && len(target) > 1 && target.endsWith("menu") && r.slots["values"].Single():
			steps := menuSteps([]Span{Scoped(target, r.slots["scope"]), r.slots["values"]})
			for _, answer := range []string{"accept", "dismiss", "reply"} { // to the browser's dialog
				steps[1][0].slots = steps[1][0].slots.with(answer, r.slots[answer])
			}
			return steps
		case r.Form == "click" && len(r.slots) == 1:
			for _, p := range Phrases(target) {
				if menu := p.Scope.WithoutArticle(); p.Kind == "" && p.Word == "" && p.Ordinal == 0 && p.Sides == nil && len(menu) > 1 && menu.endsWith("menu") {
					return menuSteps([]Span{p.Scope, p.Name})
				}
			}
		}
	}
	return nil
}

func menuSteps(names []Span) [][]Reading {
	steps := make([][]Reading, len(names))
	for i, name := range names {
		slots := bindings{"target": name}
		if i > 0 {
			slots["previous"] = names[i-1]
		}
		if i+1 < len(names) {
			slots["next"] = names[i+1]
		}
		steps[i] = []Reading{{Form: "menu", slots: slots, read: map[string]bool{}}}
	}
	return steps
}

const joints = ", ; and then"

type cutter struct {
	assertion bool
	readings  func(Span, bool) []Reading
	dead      map[string]bool // the remainders that are known not to read
}

// clause is a part of a sentence, with what the next part may borrow from it.
type clause struct {
	readings []Reading
	// place is the scope that opens the clause: "in the Billing form". It applies to later clauses too.
	place Span
	// verb is the verb of an action, or the subject and the verb of a check.
	verb Span
	// then says that the word "then" follows it.
	then bool
}

// cut returns the shortest first clause that leaves a readable rest, and the clauses of that rest.
func (c *cutter) cut(s Span, before *clause) [][]Reading {
	key := s.String()
	if before != nil {
		key += "|" + before.verb.String() + "|" + before.place.String() + "|" + strconv.FormatBool(before.then)
	}
	if c.dead[key] {
		return nil
	}
	for i := 1; i <= len(s); i++ {
		if i < len(s) && (!s[i].is(joints) || s[i-1].is(joints)) || i == len(s) && before == nil {
			continue
		}
		head := c.clause(s[:i], before)
		if head == nil {
			continue
		}
		if i == len(s) {
			return [][]Reading{head.readings}
		}
		rest := s[i:]
		for len(rest) > 0 && rest[0].is(joints) {
			head.then, rest = rest[0].is("then"), rest[1:]
		}
		// A clause that captures a value must be the last.
		if len(rest) == 0 || head.readings[0].Form == "read" {
			continue
		}
		if tail := c.cut(rest, head); tail != nil {
			return append([][]Reading{head.readings}, tail...)
		}
	}
	c.dead[key] = true
	return nil
}

// clause reads s by itself, or with the verb of the clause before: "... and City with Leeds".
func (c *cutter) clause(s Span, before *clause) *clause {
	// The "Close" of "Save and Close" is a name, and no verb.
	if before == nil || c.assertion || !s[0].Capitalised() {
		if own := c.read(s, before); own != nil {
			return own
		}
	}
	switch {
	case before == nil || before.verb == nil:
		return nil
	case c.assertion && s[0].is(finiteVerbs): // "Save is visible and has the focus"
		return c.read(slices.Concat(before.verb[:len(before.verb)-1], s), before).borrowed()
	case c.assertion && (before.readings[0].slots["not"] != nil || s.has(placeWords) || before.then): // a "not" or a place may be meant for both, and "then" is an order
		return nil
	case c.assertion:
		return c.read(slices.Concat(before.verb, s), before).borrowed()
	case s[0].is(verbs) && !s[0].Capitalised():
		return nil
	}
	borrowed := c.read(slices.Concat(before.verb, s), before)
	if borrowed == nil || borrowed.readings[0].Form != before.readings[0].Form {
		return nil
	}
	// "Terms and Conditions" is one thing to click, and so is "Red and Blue" to choose.
	if form := borrowed.readings[0].Form; form == "click" && !s[0].Quoted && !before.then || form == "choose" {
		return nil
	}
	return borrowed
}

// borrowed adds a detour to each reading of a check that took its subject from the clause before.
func (cl *clause) borrowed() *clause {
	for i := 0; cl != nil && i < len(cl.readings); i++ {
		cl.readings[i].Detours++
	}
	return cl
}

func (c *cutter) read(s Span, before *clause) *clause {
	opensWithPlace := s[0].is("in inside within on under for")
	if before != nil && before.place != nil && !opensWithPlace {
		if placed := c.read(slices.Concat(before.place, s), nil); placed != nil {
			return placed
		}
	}
	if readings := c.readings(s, c.assertion); len(readings) == 0 || len(readings) > maxReadings {
		return nil
	}
	cl := &clause{readings: readingsOf(s, c.assertion)}
	if verb := slices.IndexFunc(s, func(t Token) bool { return t.is(finiteVerbs) }); c.assertion && verb > 0 {
		cl.verb = s[:verb+1]
	}
	verb := slices.IndexFunc(s, func(t Token) bool { return t.is(verbs + " add remove") })
	if verb < 0 || c.assertion {
		return cl
	}
	if opensWithPlace {
		cl.place = s[:verb]
	}
	if cl.verb = s[verb : verb+1]; verb+1 < len(s) && s[verb].is("fill") && s[verb+1].is("in out") {
		cl.verb = s[verb : verb+2]
	}
	return cl
}

// onNamedPage matches a check that says which page it is about.
var onNamedPage = compile(`the <name> page <b>|on the <name> page [,] <a>|<a> on the <name> page`)

// pageAndCheck reads `the Users page shows "Bob"` as two checks: that this is the Users page, and that it shows Bob. Or it returns nil.
func pageAndCheck(s Span, whole []Reading) (clauses [][]Reading) {
	if slices.ContainsFunc(whole, func(r Reading) bool { return r.Form == "page" }) {
		return nil
	}
	matchAll(slices.Concat(assertionOpening, onNamedPage), s, bindings{}, func(rest Span, b bindings) {
		check := b["a"]
		if b["b"].opensWith(finiteVerbs) {
			check = slices.Concat(Words("the page"), b["b"])
		}
		if len(rest) > 0 || clauses != nil || check == nil || b["name"].has("first last next previous current same") {
			return
		}
		if page, own := readingsAsWritten(b.fill("I am on the <name> page"), true), readingsOf(check, true); len(page) > 0 && len(own) > 0 && len(own) <= maxReadings {
			clauses = [][]Reading{page, own}
		}
	})
	return clauses
}
