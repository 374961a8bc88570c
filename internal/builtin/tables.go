package builtin

import (
	"github.com/prettyplay/prettyplay/internal/op"
)

// ofRole returns everything with a role that a person would count as such.
func (l *look) ofRole(scope locator, role string) locator {
	loc := anyRole(role)
	switch role {
	case "row":
		return dataRows
	case "list", "listitem":
		// The test is written only where today's page calls for it, which keeps the code short.
		if own := loc.and(selector(":not(nav *, [role=navigation] *, footer *)")); scope.isRoot() && l.count(scope.inside(own)) < l.count(scope.inside(loc)) {
			return own
		}
	case "table":
		// A table that scrolls may be two: one for its header, one for its body.
		split := loc.hasNot(selector("tbody td")).find("xpath=ancestor::*[.//tbody//td][1][count(.//thead) = 1][count(.//table) = 2]")
		if l.count(scope.inside(split)) == 0 {
			break
		}
		if split = l.chosenForAll(scope, split); split == nil {
			return loc.has(selector("tbody td"))
		}
		if own := loc.has(selector("thead")).has(selector("tbody td")); l.count(scope.inside(own)) > 0 {
			return own.or(split)
		}
		return split
	}
	return loc
}

// emptyNotice matches what a list says in place of its items.
var emptyNotice = expression("i", `^\s*(no|nothing) .*\b(found|yet|here|available|data|items|records|results|to show)[^a-z]*$`)

// withoutNotices keeps a notice that there is nothing from being counted, on a later day too.
func withoutNotices(items locator) locator {
	return items.then(op.Part{Kind: op.Filter, HasNotText: &emptyNotice.pattern})
}

// cellUnder returns the cell of the rows at loc in the column that is headed name, or nil.
func (l *look) cellUnder(rows locator, name text) locator {
	cell := word(op.Column, name.loosely())
	if rows.isRoot() || !l.is(rows, "self::tr or @role = 'row'") || l.count(rows.inside(cell)) == 0 {
		return nil
	}
	return cell
}

// column returns the cells under a header in scope, or nil.
func (l *look) column(scope locator, name text) locator {
	if cells := scope.inside(word(op.Column, name.loosely())); l.count(cells) > 0 {
		return cells
	}
	return nil
}

// rowsWhere finds the rows that have a value in a column.
func (l *look) rowsWhere(scope locator, header, value text, r rank) []finder {
	if r != exact || l.column(scope, header) == nil {
		return nil
	}
	return []finder{{loc: word(op.Row, value.loosely()).option("column", header.anywhere().pattern)}}
}
