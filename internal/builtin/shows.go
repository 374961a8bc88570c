package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// needsQuotes declines a check on words that may be a description, unless the page
// shows those very words.
func needsQuotes(s span) error {
	return misreading{fmt.Errorf("the page does not say %s; if that is its wording and not a description, put it in quotes", textOf(s).js())}
}

// absenceProves reports whether s is surely literal text, so that not finding it means something. It is if it is quoted or written
// like a name, or if this page or an earlier one has it.
func (l *look) absenceProves(s span) bool {
	return s.Verbatim() && !s.Trails() || l.wasShown(s) || s[0].Capitalised() && l.count(by(op.ByText, textOf(s).loosely())) > 0
}

// mayBeDescription reports whether wording may be a description ("a friendly greeting"), which c cannot check as literal text.
func (l *look) mayBeDescription(wording span, c check, not bool) bool {
	if not {
		return !l.absenceProves(wording)
	}
	return !l.holds(c) && (!l.isWording(wording) || l.showsOnlyTheNames(c.loc, wording))
}

// showsOnlyTheNames reports whether loc shows the name that s starts with, such as the "Urgent" of "Urgent priority".
func (l *look) showsOnlyTheNames(loc locator, s span) bool {
	prose := slices.IndexFunc(s, func(t sentence.Token) bool { return t.Word != "" && t.Word == t.Text.String() && hasLetters(t.Word) })
	return prose > 0 && !l.wasShown(s) && l.holds(showing(loc, textOf(s[:prose]), false))
}

// subject returns the thing whose text is checked. If it is missing but can be
// named without looking, the check is written anyway, and fails when it runs.
func (l *look) subject(s span) (thing, error) {
	h, err := l.value(s)
	if errors.Is(err, errNothing) {
		known := !slices.ContainsFunc(sentence.Phrases(s), func(p sentence.Phrase) bool { return p.Kind == "" && p.Word != "" && p.Name != nil })
		if loc, _, ok := l.locatorEvenIfAbsent(s, wantSome); ok && known && l.count(loc.and(anyRole("columnheader"))) == 0 && l.count(loc.shown()) == 0 {
			l.cost = unseenCost
			return thing{loc: loc}, nil
		}
	}
	return h, err
}

// checkText reads `X shows "Y"`, where X may be the page.
func (l *look) checkText(r reading) (answer, error) {
	not, part := r.Negated() != r.Has("gone"), r.Has("part")
	if names := namesOfKind(r.Target(), "heading"); r.Has("under") && names != nil { // what is under a heading is not in it
		r = r.About(names[0])
	}
	if r.SaysAvailable() && l.column(nil, plain("Available")) != nil {
		return answer{}, errors.New(`the page has a column "Available"; say what it shows, as in: the Available of "Tea" is "yes"`)
	}
	if name := sentence.Scoped(r.Slot("quotes"), r.Target()); r.SaysAvailable() && !not && l.isControlsName(name) { // it is a control
		return l.checkState(r.About(name).With("state", sentence.Words("enabled")))
	}
	if cells := l.columnNamed(r.Target()); cells != nil {
		return l.checkColumn(cells, r, not)
	}
	if a, decided, err := l.checkChoiceOrOption(r, not); decided {
		return a, err
	}
	var h thing
	if target := r.Target(); target != nil {
		if target.Quantified() && !not && len(r.Wordings()) == 1 && target.Single() {
			return l.presence(slices.Concat(target[1:], sentence.Words("with"), r.Wordings()[0]), false, true)
		}
		var err error
		// In `"Tea" is under Drinks`, Drinks is the section with that title, not a value beside the title.
		if best := l.peek(target, match.Place); (r.Has("quotes") || r.Form == "within") && len(best) > 0 && (r.Has("under") || slices.Contains([]string{"heading", "label"}, best[0].Name.Source)) && !l.has(target, match.Field) {
			h, err = l.placeAt(map[bool]sentence.Nearness{true: sentence.Under}[r.Has("under")], target)
		} else {
			h, err = l.holder(target, r.Wordings(), not)
			h = h.entered()
		}
		if err != nil {
			return answer{}, err
		}
		if not && isOnlyItsName(h, r.Wordings()[0]) {
			return answer{}, nothingFits("nothing tells how much of the page belongs to %s", target)
		}
	}
	if err := l.fitsIntroduction(h, r, not); err != nil {
		return answer{}, err
	}
	if a, ok := l.checkValueAndMessages(h, r, not); ok {
		return a, nil
	}
	var checks []check
	if there := l.isThere(h.loc); not && h.loc.isRoot() && len(there.loc) > len(h.loc) { // on an element, not.toShow already fails if the element is missing
		checks = append(checks, there)
	}
	for _, wording := range r.Wordings() {
		c := showing(h.loc, textOf(wording), part)
		if !not && h.Node.Is("group, radiogroup, cell, gridcell") && h.Phrase.Kind == "" && len(l.rank(h, phraseOf(wording, "radio"), match.Tick)) > 0 { // it shows every choice, but one is meant
			c = reads(h.loc, textOf(wording))
		}
		for _, frame := range l.framesIn(h) {
			if c = l.firstHolding(c, showing(frame, textOf(wording), part)); not {
				checks = append(checks, l.lacks(thing{loc: frame}, textOf(wording), part))
			}
		}
		if len(r.Slot("quotes")) == 1 && !l.holds(c) && l.isControlsName(sentence.Scoped(wording, r.Target())) {
			return l.presence(sentence.Scoped(wording, r.Target()), not, true) // the name of an icon, not text
		}
		if l.mayBeDescription(wording, c, not) {
			each := l.showsEach(h, wording.Parts(), part)
			if not || each == nil || !l.holds(each...) {
				return answer{}, needsQuotes(wording)
			}
			checks = append(checks, each...)
			continue
		}
		if not {
			if err := l.drawsAll(h.Node, wording); err != nil {
				return answer{}, err
			}
			checks = append(checks, l.lacks(h, textOf(wording), part))
		} else {
			checks = append(checks, c)
			l.guessed = l.guessed || !l.holds(c) && (l.seemsToShow(h, wording.Text().String()) || l.drawsAll(l.nodeOf(h), wording) != nil)
		}
	}
	return l.writeChecks(checks...)
}

// seemsToShow reports whether a place has the words as a field's value or placeholder, or as the name of an icon. Those are no text
// of the page, but a sentence's author may well take them for one.
func (l *look) seemsToShow(place thing, words string) bool {
	return slices.ContainsFunc(l.nodeOf(place).Select("field, button, link, tab, menuitem"), func(n *match.Node) bool {
		isIcon := !n.Is("field") && !n.Worded() && n.Called("label", "title").Text == words
		return !n.Holds(place.Node) && (isIcon || slices.Contains([]string{n.Value, n.Called("placeholder").Text}, words))
	})
}

// framesIn returns the documents of the frames in a thing that show something. Their text is not the thing's own.
func (l *look) framesIn(h thing) (frames []locator) {
	for _, frame := range h.Node.Select("iframe") {
		if root := l.roots[strconv.Itoa(frame.Index())]; root != nil && l.holds(sees(root, "toShow", expression("", `\S`).argument())) {
			frames = append(frames, root)
		}
	}
	return frames
}

func (l *look) showsEach(h thing, wordings []span, part bool) (checks []check) {
	for _, wording := range wordings {
		checks = append(checks, showing(h.loc, textOf(wording), part))
	}
	return checks
}

// isControlsName reports whether s is the whole name of a control, which need not show it.
func (l *look) isControlsName(s span) bool {
	return slices.ContainsFunc(l.peek(s, match.Click), func(m match.Match) bool { return m.Closeness.Whole() && m.Name.CSS == "" })
}

// holder returns the value, place, row or card that should show the wordings. For "the cart shows Tea" it prefers a place named Cart
// to a link named Cart, which does not hold the cart's items.
func (l *look) holder(s span, wordings []span, not bool) (thing, error) {
	h, err := l.subject(s)
	if all := l.allAlike(err); all != nil {
		return thing{loc: all}, nil
	}
	if err == nil && (h.Node.Is("tab") || h.Phrase.Kind == "tab" && h.Node.Control) && (not || !l.holds(showing(h.loc, textOf(wordings[0]), true))) {
		return l.withPanel(h, s)
	}
	if err == nil && (h.Phrase.Kind == "menu" || h.Phrase.Kind == "dropdown") && h.Node.Is("button, link") && sentence.Letters(h.Node.Text) == sentence.Letters(h.Phrase.Name.Text().String()) && (not || !l.holds(showing(h.loc, textOf(wordings[0]), true))) {
		return thing{}, nothingFits("only the button of %s is shown; click it first", s)
	}
	leadsThere := err == nil && h.Phrase.Kind == "" && !h.Node.Is("opener") && h.Node.Closest("link, button, tab") != nil && hasLetters(wordings[0].Text().String())
	// The element after a caption is only a guess. If the words are elsewhere on the page, decline and do not report a defect.
	if t := textOf(wordings[0]); err == nil && h.Name.Source == "caption" && !h.Node.Is("field, opener, radiogroup, listbox") && !l.holds(showing(h.loc, t, true)) && l.holds(showing(nil, t, false)) {
		return thing{}, nothingFits("the page shows %s, but nothing tells how much of the page belongs to %s", wordings[0], s)
	}
	if !leadsThere && !errors.Is(err, errNothing) {
		return h, err
	}
	if l.has(s, match.Place) {
		return l.find(s, match.Place)
	}
	if leadsThere && (not || !l.holds(showing(h.loc, textOf(wordings[0]), true))) {
		return thing{}, nothingFits("%s is only a link or a button here", s)
	}
	return h, err
}

// isOnlyItsName reports whether what was found for a place is just the words that name it, which would lack any wording.
func isOnlyItsName(h thing, wording span) bool {
	sure, _, _ := match.Markup(h.Phrase.Kind)
	meansMore := h.Phrase.Word != "" || h.Node.Closest("clickable") != nil && hasLetters(wording.Text().String())
	return meansMore && h.Name.Text != "" && h.Node.Text == h.Name.Text && !h.Node.Is(strings.Join(append(sure, "field, button, link"), ", "))
}

// withPanel returns a tab together with the content that it shows, since a person calls both "the tab".
func (l *look) withPanel(tab thing, s span) (thing, error) {
	own, panel := tab.loc[len(tab.loc.root()):], anyRole("tabpanel")
	if tab.Node.Closest("tabpanel") != nil { // the tab is in the panel of another
		panel = panel.then(op.Part{Kind: op.Filter, HasNot: own.parts()})
	}
	panels := slices.DeleteFunc(l.seen().Root().Select("tabpanel"), func(n *match.Node) bool {
		return n.Holds(tab.Node) || n.Document != tab.Node.Document || n.Parent.Closest("tabpanel") != nil && !n.Parent.Closest("tabpanel").Holds(tab.Node)
	})
	// The panel counts only while this tab is the open one.
	open := tab.loc.root().find(":root").has(own.and(selector("[aria-selected=true], .active, .active > *")))
	if l.count(open) == 0 || len(panels) != 1 {
		return thing{}, fmt.Errorf("it cannot tell which content belongs to %s; open it first, or name a place in it", s)
	}
	return thing{loc: tab.loc.or(open.inside(panel))}, nil
}

// fitsIntroduction checks the "error" in `shows the error "Too short"`. It fails if the page marks the text as something else.
func (l *look) fitsIntroduction(h thing, r reading, not bool) error {
	intro := sentence.Introduction(slices.Concat(r.Slot("texts"), r.Slot("quotes")))
	tone, isMessage := sentence.Tone(intro)
	if isMessage && h.Node.Is("field") {
		return nothingFits("%s is a field, and has no %s of its own", r.Target(), intro) // a field's value is not its message
	}
	if not || !isMessage && tone == "" {
		return nil
	}
	wording, opposite := r.Wordings()[0], map[string]string{"success": "error", "error": "success"}[tone]
	tones := inspect[[]string](l, h.loc.inside(by(op.ByText, textOf(wording).anywhere())).visible(), "inspectTones")
	holders := l.seen().Showing(wording.Text().String(), l.nodeOf(h))
	every := func(test func(*match.Node) bool) bool {
		return len(holders) > 0 && !slices.ContainsFunc(holders, func(n *match.Node) bool { return !test(n) })
	}
	switch {
	case len(tones) > 0 && tone != "" && everyOne(tones, func(each string) bool { return each == opposite }):
		return fmt.Errorf("the page shows %s, but marks it with %q", wording, opposite)
	case tone == "success" && every(func(n *match.Node) bool {
		return n.Closest("any warning, any error") != nil && n.Closest("any success") == nil
	}):
		return fmt.Errorf(`the page shows %s, but marks it with "warning"`, wording)
	case !slices.Contains(tones, "error") && intro.Words() != "message" && every((*match.Node).IsContent):
		return fmt.Errorf(`the page shows %s, but as a part of its content and not as a message; write "the page shows …"`, wording)
	}
	return nil
}

// checkEqual reads `X is "Y"`: the whole of its text or value.
func (l *look) checkEqual(r reading) (answer, error) {
	wording := r.Wording()
	if r.Target() == nil {
		return answer{}, needsQuotes(wording)
	}
	if r.Has("cost") && plainNumber.MatchString(wording.Text().String()) {
		return l.compared(priceOf(r), r.Negated(), bound{limit: textOf(wording)})
	}
	h, err := l.subject(priceOf(r))
	if errors.Is(err, errSeveral) && sentence.StateOf(wording) != "" { // one of several may do for a state
		return answer{}, nothingFits("%v", err)
	}
	if err != nil {
		return answer{}, err
	}
	if h.Name.Source == "holds" && h.Node.Text == h.Name.Text || h.Name.Source == "text" {
		return answer{}, nothingFits("%s is only that text, and no caption of a value", r.Target())
	}
	isTitled := h.Node != nil && h.Node.Opening() != nil && !h.Node.Control && h.Node.Opening().Text == h.Name.Text && h.Node.Is("region, <section>, box, <details>")
	if isTitled || h.Node.Is(match.Items) && (h.Phrase.Kind != "" || h.Phrase.Word != "") && isCompound(h.Node) {
		return l.isCalled(h, wording, r.Negated())
	}
	c := l.equals(h, textOf(wording))
	// A number without quotes is an amount, however the page prints it: 1200 is "$1,200.00". So is a date in a date field.
	limit := textOf(wording)
	isMeasure := h.Node != nil && (h.Node.States["type"] == "date" || !wording[0].Quoted && plainNumber.MatchString(limit.String()) && !h.Node.Worded())
	if isMeasure && !r.Negated() && !l.holds(c) {
		if a, err := l.measured(sees(h.loc, "toMeasure"), r.Target(), []bound{{limit: limit}}); err == nil && !a.provisional {
			return a, nil
		}
	}
	// An element found by its id, class, neighbour or column may hold a title, a second line or a control besides the value.
	l.guessed = l.guessed || (h.Name.CSS != "" || isCaptioned(h.Match)) && isCompound(h.Node) && l.holds(showing(h.loc, textOf(wording), false))
	if l.mayBeDescription(wording, c, r.Negated()) {
		return answer{}, needsQuotes(wording)
	}
	return l.writeChecks(c.negated(r.Negated()))
}

// isCalled reads `the first product is "Mug"`, where the product's card shows more than its name.
func (l *look) isCalled(item thing, wording span, not bool) (answer, error) {
	t := textOf(wording)
	c := sees(item.loc, "toShow", t.loosely().argument())
	if name, err := l.findIn(item, phraseOf("name"), match.Read); err == nil && name.Node.Text != item.Name.Text && !name.Node.Is("field, cell, gridcell") {
		c = l.firstHolding(reads(name.loc, t), reads(item.loc, t))
	}
	if l.mayBeDescription(wording, c, not) {
		return answer{}, needsQuotes(wording)
	}
	return l.writeChecks(c.negated(not))
}

// isCompound reports whether n is made of several texts.
func isCompound(n *match.Node) bool {
	return slices.ContainsFunc(n.Inside(), func(part *match.Node) bool { return part.Shown() && part.Text != "" && part.Text != n.Text })
}

// checkValue reads `X has the value "Y"`, and "X is prefilled".
func (l *look) checkValue(r reading) (answer, error) {
	verb := match.Field
	if !l.has(r.Target(), verb) {
		verb = match.Read
	}
	h, err := l.field(r.Target(), verb)
	switch {
	case verb == match.Read && r.SpeaksOfSelecting() && r.Has("value") && (err != nil || !isCaptioned(h.Match)) && l.has(r.Target(), match.Place): // it is one of the things in there
		l.picks, l.rivals = nil, nil
		return l.checkState(r.About(sentence.Scoped(r.Value(), r.Target())).With("state", sentence.Words("selected")))
	case err != nil:
		return answer{}, err
	case !r.Has("value"):
		return l.writeChecks(reads(h.loc, plain("")).negated(!r.Negated()))
	case textOf(r.Value()).has(renderer.Secret):
		return answer{}, errors.New("a secret can only be typed, not checked")
	case r.SpeaksOfSelecting() && (!h.Node.Is("<select>") || h.Node.Is("stood in for")) && l.holds(reads(h.loc, plain("")), reads(h.loc, textOf(r.Value()))): // it is only the placeholder
		return l.writeChecks(reads(h.loc, textOf(r.Value())), reads(h.loc, plain("")).negated(!r.Negated()))
	case h.Node.Is("<select>") && h.Node.Has("multiple") && r.SpeaksOfSelecting(): // others may be too
		chosen := h.loc.find("option:checked").hasText(textOf(r.Value()).loosely())
		return l.writeChecks(expects(h.loc, "toBeAttached"), hasCount(chosen, number(map[bool]int{false: 1}[r.Negated()])))
	}
	return l.writeChecks(l.equals(h, textOf(r.Value())).negated(r.Negated()))
}

// equals returns the check that t is a thing's whole text or value. For a <select>, the option's value attribute counts too.
func (l *look) equals(h thing, t text) check {
	if h.Node.Is("<select>") && !h.Node.Has("multiple") {
		return l.firstHolding(reads(h.loc, t), expects(h.loc, "toHaveValue", t.argument()))
	}
	return l.wholeOrFirstLine(reads(h.loc, t))
}

// wholeOrFirstLine returns a check of whole texts or, if only that holds, of their first lines: the name in a cell that has an address below it.
func (l *look) wholeOrFirstLine(c check) check {
	return l.firstHolding(c, c.with("firstLine", flag(true)))
}
