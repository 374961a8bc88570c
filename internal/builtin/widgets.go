package builtin

// This file finds the widgets that are no plain form controls. The code for one
// is the plain call (fill, selectOption, check), which package effect carries
// out as a person would.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// opener is a button that stands for a dropdown or a date picker.
var opener = &noun{roles: roles("button")}

const opensPopup = "@aria-haspopup != 'false' or @aria-expanded and not(@aria-controls)"

// widget returns the one control that s names: a thing of one of the kinds, else whatever its caption stands before.
func (l *look) widget(s span, kinds ...*noun) (hit, error) {
	if len(s) == 0 {
		return hit{}, fmt.Errorf("%w: the page", errNothing)
	}
	var found hit
	err := fmt.Errorf("%w: %s", errNothing, s)
	for _, k := range kinds {
		h, failure := l.find(s, k)
		switch {
		case failure == nil && k == opener && !l.is(h.loc, opensPopup):
		case failure == nil && (err != nil || h.rank < found.rank) && !errors.Is(err, errSeveral):
			found, err = h, nil
		case errors.Is(err, errNothing) && k != opener:
			err = failure
		}
	}
	if errors.Is(err, errNothing) && slices.Contains(kinds, opener) && !l.checking && slices.ContainsFunc(phrasesOf(s), isMenu) {
		if h, missing := l.find(s, clickable); missing == nil { // a button that does not say what it opens
			found, err = h, nil
		}
	}
	if err == nil && found.rank < partial || errors.Is(err, errNothing) && l.tolerance < indirect {
		return found, err
	}
	if h, ok := l.captioned(s, errors.Is(err, errSeveral)); ok {
		return h, nil
	}
	return found, err
}

func isMenu(p phrase) bool { return p.Name != nil && (p.Kind == "menu" || p.Kind == "dropdown") }

// captioned finds a widget by the one caption that says s. With tied set, only a <label> or the like will do.
func (l *look) captioned(s span, tied bool) (hit, bool) {
	var hits []hit
	for _, p := range phrasesOf(s) {
		if p.Name == nil || p.Ordinal != 0 || p.noun != nil && p.noun.inputs == "" && p.noun != nouns["menu"] && p.noun != nouns["list"] {
			continue
		}
		for _, scope := range l.scopes(p) {
			for _, m := range []match{textOf(p.Name).exactly(), textOf(p.Name).loosely()} {
				captions := scope.loc.inside(by(op.ByText, m)).visible()
				found := l.widgetsAfter(captions, tied)
				if hits = append(hits, found...); len(found) > 0 {
					break
				}
			}
		}
	}
	hits = l.distinct(hits)
	if len(hits) != 1 {
		return hit{}, false
	}
	return hits[0], true
}

// mostCaptions bounds how many elements with a caption's text are looked at.
const mostCaptions = 6

func (l *look) widgetsAfter(captions locator, tied bool) (hits []hit) {
	n := l.count(captions)
	for i := 0; i < n && n <= mostCaptions; i++ {
		caption := captions.nth(i)
		if path, _ := l.read(caption, "inspectCaptioned", tied).(string); path != "" {
			if n == 1 {
				caption = captions
			}
			hits = append(hits, hit{loc: caption.find(path), n: 1, rank: indirect})
		}
	}
	return hits
}

// shownValue is how a widget that is no plain field shows its value.
type shownValue struct {
	// attribute has the value, if any does. Else it is the text, with icons and a label besides.
	attribute string
	besides   []string
}

// widgetValue returns where the widget that s names shows its value, if it is no plain field.
func (l *look) widgetValue(s span) (hit, bool) {
	plainly, err := l.find(s, readable)
	isText := err == nil && !l.is(plainly.loc, "descendant-or-self::*[self::input or self::select or self::textarea or self::button or @role or @aria-haspopup]")
	if isText && plainly.rank < indirect {
		return hit{}, false
	}
	h, err := l.widget(s, typable, opener)
	if err != nil || h.rank == partial && !l.is(h.loc, opensPopup) {
		return hit{}, false
	}
	where, ok := l.read(h.loc, "inspectShownValue").(map[string]any)
	if !ok {
		return h, !isText && h.rank == indirect && (l.isField(h.loc) || l.isChoice(h.loc) || l.is(h.loc, "@contenteditable"))
	}
	h.shown = &shownValue{}
	h.shown.attribute, _ = where["attribute"].(string)
	besides, _ := where["besides"].([]any)
	for _, text := range besides {
		h.shown.besides = append(h.shown.besides, escape(fmt.Sprint(text)))
	}
	if path, _ := where["path"].(string); path != "" {
		h.loc = h.loc.find(path)
	}
	return h, true
}

// equals is the check that the widget at loc shows t and no other value.
func (v *shownValue) equals(loc locator, t text) check {
	if v.attribute != "" {
		return check{loc: loc, matcher: "toHaveAttribute", args: []argument{plain(v.attribute).argument(), t.regexp(`^`, `(\.0+)?$`, "").argument()}}
	}
	signs := `[\s×✕✖▼▾▲▴⌄˅\u200b\ue000-\uf8ff]`
	if len(v.besides) > 0 {
		signs = `(?:` + signs + `|` + strings.Join(v.besides, "|") + `)`
	}
	return check{loc: loc, matcher: "toHaveText", args: []argument{t.regexp(`^`+signs+`*`, signs+`*$`, "i").argument()}, rendered: true}
}

// scroll brings a thing into view, or goes to the top or bottom of one.
func (l *look) scroll(r reading) (answer, error) {
	target := sentence.Scoped(r.Target(), r.Slot("other"))
	if rest := target.Without("the").Without("very"); len(rest) > 0 && rest[0].Is("top bottom end") && (len(rest) == 1 || rest[1].Is("of in")) {
		return l.scrollToEnd(rest[min(2, len(rest)):], rest[0].Is("top"))
	}
	a, err := l.on(target, anything, "scrollIntoViewIfNeeded")
	if !errors.Is(err, errNothing) || l.tolerance < partial {
		return a, err
	}
	// A long list holds only what is in sight, so the run has to search it.
	for _, p := range phrasesOf(target) {
		if scopes := l.scopes(p); p.Name.Single() && p.Name.Verbatim() && p.Ordinal == 0 && len(scopes) > 0 {
			sought := scopes[0].loc.inside(by(op.ByText, textOf(p.Name).asWords())).nth(0)
			return answer{code: act(sought, "scrollIntoViewIfNeeded"), provisional: true}, nil
		}
	}
	return a, err
}

// scrollToEnd turns the wheel as far as it goes. A feed may then load more: its end is where it was.
func (l *look) scrollToEnd(place span, top bool) (answer, error) {
	wheel := "await page.mouse.wheel(0, 1e7);"
	if top {
		wheel = "await page.mouse.wheel(0, -1e7);"
	}
	if !sentence.IsPage(place) {
		h, err := l.find(place, container)
		if errors.Is(err, errNothing) && l.tolerance == partial {
			h, err = l.find(place, anything)
		}
		if err != nil {
			return answer{}, err
		}
		if path, ok := l.read(h.loc, "inspectScrollerOf").(string); ok {
			if path != "" {
				h.loc = h.loc.find(path)
			}
			return answer{code: append(act(h.loc, "hover"), wheel)}, nil
		}
		edge := h.loc.find("*").visible().nth(map[bool]int{true: 0, false: -1}[top])
		return answer{code: act(edge, "scrollIntoViewIfNeeded")}, nil
	}
	// The page comes last. In an app whose page does not scroll, its longest part does.
	scrollers, _ := l.read(selector("html"), "inspectScrollers").([]any)
	x, y := any(1), any(1)
	for i, s := range scrollers {
		if s, _ := s.(map[string]any); i == 0 || s["locator"] == "" {
			x, y = s["x"], s["y"]
		}
	}
	return answer{code: code{fmt.Sprintf("await page.mouse.move(%v, %v);", x, y), wheel}}, nil
}

// trees returns the one tree that has a name or stands under it as a caption, or the only one if there is no name.
func (l *look) trees(name span) []hit {
	tree := anyRole("tree")
	if len(name) > 0 && !name[0].Is("the") {
		m := textOf(name).loosely()
		if tree = byRole("tree", m); l.count(tree) == 0 {
			tree = by(op.ByText, m).visible().find("xpath=following::*[@role = 'tree'][1]")
		}
	}
	if l.count(tree) != 1 {
		return nil
	}
	return []hit{{loc: tree, n: 1}}
}

// expandNode opens or closes a node of a tree by its arrow, if s names one.
func (l *look) expandNode(s span, off bool) (answer, bool) {
	for _, p := range phrasesOf(s) {
		scopes := l.scopes(p)
		if n := len(p.Scope); len(scopes) == 0 && n > 0 && p.Scope[n-1].Is("tree") {
			scopes = l.trees(p.Scope[:n-1].WithoutArticle())
		}
		if p.Name == nil || p.Ordinal != 0 || len(scopes) == 0 {
			continue
		}
		name := scopes[0].loc.inside(anyRole("treeitem").or(anyRole("treegrid"))).inside(by(op.ByText, textOf(p.Name).loosely())).visible()
		if l.count(name) == 0 { // its text runs on into its children's
			name = scopes[0].loc.inside(byRole("treeitem", textOf(p.Name).regexp(`^\W*`, `(\s|$)`, "i")))
		}
		where, ok := l.read(name, "inspectTreeNode").(map[string]any)
		if !ok {
			continue
		}
		toggle, wanted := "name", op.Quote(fmt.Sprint(!off))
		if path, _ := where["toggle"].(string); path != "" {
			toggle += ".locator(" + op.Quote(path) + ")"
		}
		return answer{code: append(chain("const name = ", name),
			"const node = name.locator('xpath=ancestor-or-self::*[@aria-expanded][1]');",
			"if ((await node.getAttribute('aria-expanded')) !== "+wanted+") {",
			"  await "+toggle+".click();",
			"}",
			"await expect(node).toHaveAttribute('aria-expanded', "+wanted+");",
		)}, true
	}
	return answer{}, false
}
