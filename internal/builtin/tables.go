package builtin

import (
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/renderer"
)

// ofRole returns everything with a role that a person would count as such.
func (l *look) ofRole(scope locator, role string) locator {
	loc := anyRole(role)
	// narrowed applies a test only where today's page calls for it, which keeps the code short.
	narrowed := func(css string) locator {
		if own := loc.and(selector(css)); l.count(scope.inside(own)) < l.count(scope.inside(loc)) {
			return own
		}
		return loc
	}
	switch role {
	case "row":
		loc = loc.hasNot(anyRole("columnheader"))
		loc = narrowed(":not(thead > *, tfoot > *)")
		if l.count(scope.inside(loc.has(l.loneCell(scope)))) > 0 {
			return loc.hasNot(l.loneCell(scope))
		}
	case "list", "listitem":
		if scope.isRoot() {
			return narrowed(":not(nav *, [role=navigation] *, footer *)")
		}
	case "table":
		// A table that scrolls may be two: one for its header, one for its body.
		split := loc.hasNot(selector("tbody td")).find("xpath=ancestor::*[.//tbody//td][1][count(.//thead) = 1][count(.//table) = 2]")
		if l.count(scope.inside(split)) > 0 {
			if own := loc.has(selector("thead")).has(selector("tbody td")); l.count(scope.inside(own)) > 0 {
				return own.or(split)
			}
			return split
		}
	}
	return loc
}

// loneCell finds the cell of a row that is a notice ("No records found") or a spacer, and no data.
func (l *look) loneCell(scope locator) locator {
	rows := scope.inside(anyRole("row"))
	if l.is(rows, "self::tr[count(*) > 1]") && !l.is(rows, "self::tr[not(ancestor::table[1]/*/tr[count(*) > 1])][not(*/@colspan)]") {
		return selector(":scope > td:only-child")
	}
	return selector(`:scope > :is([colspan], [aria-colspan]):not([colspan="1"]):only-child`)
}

// emptyNotice matches what a list says in place of its items.
var emptyNotice = expression("i", `^\s*(no|nothing) .*\b(found|yet|here|available|data|items|records|results|to show)[^a-z]*$`)

// withoutNotices keeps a notice that there is nothing from being counted, on a later day too.
func (l *look) withoutNotices(scope, things locator, n *noun) locator {
	notice := op.Part{Kind: op.Filter, HasNotText: &emptyNotice.pattern}
	switch lone := l.loneCell(scope); {
	case n != row || l.count(scope.inside(anyRole("row"))) > 0 && !l.is(scope.inside(anyRole("row")), "self::tr[count(*) > 1]"):
		return things.then(notice)
	case !strings.Contains(things.String(), lone.String()):
		return things.hasNot(lone)
	}
	return things
}

// headerPaths lead from a row to the headers of its columns: in its own table,
// or else in the nearest one that has headers and no data.
var headerPaths = []string{
	"ancestor::table[1]/*/tr[1]/th",
	"ancestor::table[1]/thead/tr[last()]/*",
	"ancestor::*[.//*[@role='columnheader']][1]//*[@role='columnheader']",
	"ancestor::*[.//thead][1][count(.//thead) = 1]//thead[not(../tbody//td)]/tr[last()]/*",
}

// cellUnder returns the cell of the rows at loc in the column that is headed name, or nil.
// It counts columns when the code runs, so that they can move.
func (l *look) cellUnder(rows locator, name text) locator {
	if rows.isRoot() || name.has(renderer.Param) || !l.is(rows, "self::tr or @role = 'row'") {
		return nil
	}
	for _, headers := range headerPaths {
		header := l.headerNamed(rows, headers, name)
		switch {
		case header == "":
		case l.is(rows, ".//*/@aria-colindex = "+header+"/@aria-colindex"):
			return selector("xpath=.//*[@aria-colindex = " + header + "/@aria-colindex]")
		// Cells that span others upset the count. A header may have one more, above the scroll bar.
		case l.is(rows, fmt.Sprintf("count(*) = count(%s/../*) or count(*) = count(%[1]s/../*[position() < last() or normalize-space()]) and not(*[@colspan > 1])", header)):
			return selector(fmt.Sprintf("xpath=*[%s][count(preceding-sibling::*) = count(%[1]s/preceding-sibling::*)]", header))
		}
	}
	return nil
}

// headerNamed returns the path to the one of the headers that says name, whatever arrow it shows, or "".
func (l *look) headerNamed(rows locator, headers string, name text) string {
	const arrows = "▲▼△▽↑↓↕⇅▴▾"
	// A header may hold more than its caption, now or once it is clicked: a hidden "sorted ascending", a filter.
	own := fmt.Sprintf(`%s[.//text()[normalize-space() = "%s"]]`, headers, name)
	if !strings.ContainsAny(name.String(), `">`) && l.count(rows.find("xpath="+own)) == 1 && l.count(rows.find("xpath="+own+"[*]")) == 1 {
		return own
	}
	all := rows.find("xpath=" + headers)
	for _, written := range l.texts(all, "allTextContents") {
		written = strings.Join(strings.Fields(written), " ")
		bare := strings.Trim(written, " "+arrows)
		if !strings.EqualFold(bare, name.String()) || strings.ContainsAny(written, `">`) {
			continue
		}
		if bare != written {
			return fmt.Sprintf(`%s[normalize-space(translate(., "%s", "")) = "%s"]`, headers, arrows, bare)
		}
		return fmt.Sprintf(`%s[normalize-space() = "%s"]`, headers, bare)
	}
	return ""
}

// column returns the cells under a header in scope, or nil.
func (l *look) column(scope locator, name text) locator {
	rows := scope.inside(l.ofRole(scope, "row"))
	cell := l.cellUnder(rows, name)
	if cell == nil {
		return nil
	}
	return rows.inside(cell)
}

// rowsWhere finds the rows that have a value in a column.
func (l *look) rowsWhere(scope locator, header, value text, r rank) []finder {
	rows := l.ofRole(scope, "row")
	cell := l.cellUnder(scope.inside(rows), header)
	if cell == nil || r != exact {
		return nil
	}
	return []finder{{loc: rows.has(cell.hasText(value.loosely())), simpler: anyRole("row").has(cell.hasText(value.loosely()))}}
}

// placedRow is a row that a grid moves by its style, so that only its index tells its place.
const placedRow = "@aria-rowindex and (contains(@style, 'translate') or contains(@style, 'top:'))"

// ordinal returns the nth of some things as a person counts them, from 1. The last is -1.
func (l *look) ordinal(things locator, n int) locator {
	test := fmt.Sprintf("@aria-rowindex = ../*[@aria-rowindex][not(@aria-rowindex > ../*/@aria-rowindex)]/@aria-rowindex + %d", n-1)
	if n < 0 {
		test = "not(@aria-rowindex < ../*/@aria-rowindex)"
	}
	whole := l.is(things, placedRow) && l.count(things) == l.count(things.find("xpath=../*[@aria-rowindex]"))
	if placed := things.find("xpath=self::*[" + test + "]"); whole && l.count(placed) == 1 {
		return placed
	}
	return things.nth(max(n-1, -1))
}

// outOfOrder reports whether things are in rows that show in another order than the markup's.
func (l *look) outOfOrder(things locator) bool {
	return l.is(things, "ancestor-or-self::*["+placedRow+"][@aria-rowindex > following-sibling::*/@aria-rowindex]")
}
