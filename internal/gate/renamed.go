package gate

// This file reports a control that a heal worked under other words. Fingerprints
// cannot tell "Pay" renamed "Buy" from "Pay" replaced by "Print"; the app's answer can.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

type renaming struct {
	was, now   string
	sameHandle bool
}

// Renamed reports a button, link, menu item or tab that the last accepted heal worked under a new name. was is empty if there is
// none, and now is empty if the new control has no name. sameHandle says that their link target, field name, test id or id agree.
// If there are several, one without such a match is reported.
func (g *Gate) Renamed() (was, now string, sameHandle bool) {
	return g.renamed.was, g.renamed.now, g.renamed.sameHandle
}

func (t *trial) noteRenamed() error {
	t.renamed = renaming{}
	for _, c := range t.calls.where(func(c *call) bool { return t.Heals() && c.paired && !c.resumed }) {
		if r := t.renamingBy(c); r.was != "" && (t.renamed.was == "" || t.renamed.sameHandle) {
			t.renamed = r
		}
	}
	return nil
}

// renamingBy returns the old and new names of the control that c works. It is empty if c may work an old control of that name.
func (t *trial) renamingBy(c *call) (r renaming) {
	s := c.element
	if c.presses(enter) && s.Submit != nil {
		s = *s.Submit
	}
	now := t.steady(s)
	for _, e := range c.is {
		switch old := e.target; {
		case s.Entry || !isCommand(old.Role) && !isCommand(now.Role) || letterKey(old.Name) == "":
		case e.finds(s) && old.guessed, letterKey(old.Name) == letterKey(now.Name), sentence.NamesOverlap(old.Name, now.Name):
			return renaming{}
		case r.was == "" || e.required:
			agree, _ := old.handles(now)
			r = renaming{old.Name, now.Name, agree}
		}
	}
	return r
}

// isCommand reports whether a control of this role does something, as opposed to holding a value.
func isCommand(role string) bool {
	return slices.Contains([]string{"button", "link", "menuitem", "tab"}, role)
}

var articles = strings.NewReplacer(" a ", " ", " an ", " ", " the ", " ")

// letterKey is the same for "Check out" and "checkout", and for "Add expense" and "Add an expense".
func letterKey(name string) string {
	return strings.Join(sentence.NameWords(articles.Replace(name)), "")
}
