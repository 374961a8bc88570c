package record

// This file finds the words for what a gesture was aimed at.

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// view is the page, with the nodes that a gesture was aimed at or in, the innermost first.
type view struct {
	*builtin.Survey
	marked []*match.Node
	digest string
}

// look reads the page, or reuses the last look of this gesture if the page has not changed. Most clicks look twice, with and
// without the pointer on the target, and on most pages that makes no difference.
func (r *Recorder) look(ctx context.Context, g browser.Gesture, part string) (v view, err error) {
	r.hands.Mark(ctx, g, part)
	if v.digest = r.hands.Digest(ctx); v.digest != "" && v.digest == r.seen.digest {
		return r.seen, nil
	}
	if v.Survey, err = r.trial.Survey(ctx); err != nil {
		return v, err
	}
	for _, n := range slices.Backward(v.Nodes) {
		if n.Has("marked") {
			v.marked = append(v.marked, n)
		}
	}
	r.seen = v
	return v, nil
}

func (v view) innermost(fits func(*match.Node) bool) *match.Node {
	if i := slices.IndexFunc(v.marked, fits); i >= 0 {
		return v.marked[i]
	}
	return nil
}

// describe returns the words for the innermost node that fits and has any.
func (v view) describe(verb match.Verb, fits func(*match.Node) bool) (words sentence.Span, err error) {
	if v.innermost(func(n *match.Node) bool {
		if fits(n) {
			words = v.Describe(n, verb)
		}
		return words != nil
	}) == nil {
		return nil, errNoWords
	}
	return words, nil
}

// tallestField is the height, in pixels, of the largest box that is still only the face of a field.
const tallestField = 80

// takesAway finds the icons in a dropdown that do not open it.
var takesAway = regexp.MustCompile(`(?i)\b(remove|clear|close|cancel|delete)\b`)

// field returns the dropdown whose closed box was aimed at, or nil.
func (v view) field() *match.Node {
	isList := func(n *match.Node) bool {
		return n.Is("combobox, stood in for, list opener") && n.Shown() && !n.Has("disabled")
	}
	if v.innermost(func(n *match.Node) bool { return n.Is("option, floating list") }) != nil {
		return nil
	}
	for _, n := range v.marked {
		if !isList(n) && slices.ContainsFunc(n.Names, func(name page.Name) bool { return n.Text == "" && takesAway.MatchString(name.Text) }) {
			return nil
		}
		inside := slices.DeleteFunc(slices.Clone(n.Inside()), func(inner *match.Node) bool { return !isList(inner) })
		switch {
		case isList(n):
			return n
		case n.Box.Height > tallestField || n.Is("button, link, checkbox, radio, switch, field, row, tab") || len(inside) > 2:
			return nil
		case len(inside) > 0 && len(n.Select("field, button, link")) <= len(inside)+2:
			return inside[0]
		}
	}
	return nil
}

// saysAnything reports whether the gesture was on more than the page's background.
func (v view) saysAnything() bool {
	return len(v.marked) > 0 && (v.marked[0].Text != "" || v.innermost(func(n *match.Node) bool { return n.Control || n.Is("<canvas>, <svg>, img") }) != nil)
}

// way is a sentence for a gesture, and the node that it has to mean.
type way struct {
	sentence string
	node     *match.Node
}

// clicks returns the sentences for a click of some kind, the best first.
func (v view) clicks(kind string) (ways []way) {
	add := func(start string, n *match.Node, verb match.Verb) {
		if words := v.Describe(n, verb); words != nil {
			ways = append(ways, way{start + " " + words.String(), n})
		}
	}
	if len(v.marked) > 0 && v.marked[0].Is("<canvas>") { // what counts there is the spot
		return nil
	}
	control := v.innermost(func(n *match.Node) bool { return n.Control && !n.Is("box label") })
	if box := v.innermost(func(n *match.Node) bool { return match.VerbFor(n) == match.Tick }); box != nil && kind == "click" && (box == control || !control.Is("link, button")) {
		if words := v.Sentence(box, match.Tick); words != nil {
			ways = append(ways, way{words.String(), box})
		}
	}
	// In a row or an item, an icon may do something else than the rest.
	if icon := v.innermost(func(n *match.Node) bool { return n.Is("img") && n.Called("label", "alt", "title").Text != "" }); control.Holds(icon) && control.Is("treeitem, "+match.Items) && !control.Is("link, button") {
		add(kind, icon, match.Click)
	}
	if control.Is("treeitem") && control.States["expanded"] != "" && v.marked[0].Text == "" && kind == "click" {
		add(map[bool]string{true: "collapse", false: "expand"}[control.Has("expanded")], control, match.Click)
	}
	if match.VerbFor(control) != "" || control != nil && !control.Shown() {
		add(kind, control, match.Click)
	}
	// What lies in a large clickable thing is named by its own words, so that the click lands on them.
	for _, n := range v.marked {
		if n == control && n.Is("row") && n.Opening() != nil {
			ways = append(ways, way{kind + " the row with " + quoted(n.Opening().Text), n})
		}
		if len(ways) < 3 && n.Shown() && (n.Text != "" && n.Opening() == n || n.Control) && (control == nil || control.Holds(n) || n.Is("box label")) {
			if add(kind, n, match.Click); !n.Control && len(ways) == 0 && len(n.Text) < 80 {
				ways = append(ways, way{kind + " the " + quoted(n.Text) + " text", n})
			}
		}
	}
	return ways
}

// means reports whether the sentence of w picks its node on this page, or a re-rendered copy of it.
func (v view) means(w way) bool {
	picks, ok := v.Resolves(sentence.Words(w.sentence), false)
	return ok && slices.ContainsFunc(picks, func(p builtin.Pick) bool {
		if same := v.innermost(func(n *match.Node) bool { return n.Key == w.node.Key }); same != nil {
			return p.Node.Holds(same) || same.Holds(p.Node) || v.Means(p.Words, p.Verb, same)
		}
		return p.Node.Role == w.node.Role && p.Node.Text == w.node.Text
	})
}

// mostHovers bounds the things that are hovered over to find the one that shows a target.
const mostHovers = 3

// hovers returns sentences that point at what the pointer had crossed, nearest to a target first.
func (v view) hovers(target *match.Node) (all []string) {
	near := slices.DeleteFunc(slices.Clone(v.marked), func(n *match.Node) bool {
		return !n.Shown() || n.Key == target.Key || !n.Control && (n.Text == "" || n.Opening() != n) && !n.Is(match.Items)
	})
	distance := func(n *match.Node) int {
		a, b := n.Box, target.Box
		return max(a.Left-b.Left-b.Width, b.Left-a.Left-a.Width, 0) + max(a.Top-b.Top-b.Height, b.Top-a.Top-a.Height, 0)
	}
	slices.SortStableFunc(near, func(a, b *match.Node) int { return distance(a) - distance(b) })
	for _, n := range near {
		if words := v.Describe(n, match.Point); words != nil && len(all) < mostHovers && !slices.Contains(all, "hover over "+words.String()) {
			all = append(all, "hover over "+words.String())
		}
	}
	return all
}

var needsLiteral = regexp.MustCompile("\\{[{%#]|[\"“”\\\\\\p{Cc}]|\\{$")

// quoted puts text in quotation marks for a sentence. Text with a quotation mark or a template tag becomes "{{ "…" }}".
func quoted(text string) string {
	if !needsLiteral.MatchString(text) {
		return `"` + text + `"`
	}
	var literal strings.Builder
	encoder := json.NewEncoder(&literal)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return `"{{ ` + strings.TrimSpace(literal.String()) + ` }}"`
}

func quotedList(texts []string) string {
	var all []string
	for _, text := range texts {
		all = append(all, quoted(text))
	}
	return strings.Join(all, " and ")
}
