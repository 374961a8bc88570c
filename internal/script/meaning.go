package script

// This file defines the columns in which a row of the method table says what its method means. None has a default, since either
// value could make the gate too lenient. Rows give them by position, so the compiler insists on each.

import (
	"reflect"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// meaning is an [input], a [look] or a [standsFor]. [op.Meaning] describes the columns.
type meaning interface{ toOp() op.Meaning }

// input is the meaning of a method that does something to the page.
type input struct {
	does    op.Act
	by      device
	savedAs string
	undoes  string
}

// look is the meaning of a read, a wait or a matcher.
type look struct {
	topic  op.Topic
	sight  sight
	takes  elements
	extent extent
	finds  presence
	lasts  duration
	state  string // with its opposite: "checked/unchecked"
}

// standsFor is the meaning of a word that acts: the nearest method of Playwright's.
type standsFor string

type (
	device   string
	sight    string
	elements string
	extent   string
	presence string
	duration string
)

const (
	byPointer, byKeys, directly device   = "by the pointer, at its element", "key by key", "in any other way"
	seen, drawn, blind          sight    = "what a person sees", "what is displayed", "hidden text too"
	single, several             elements = "one element", "any number"
	whole, partial              extent   = "its argument is all of it", "part of it, or no argument"
	present, missing            presence = "passes for what is there", "for what is not"
	lasting, passing            duration = "where the app comes to rest", "also on the way there"

	none                        = "none"
	noWord, noOpposite, noState = none, none, none
)

// Meanings that many methods share.
var (
	navigation   = input{op.Navigating, directly, noWord, noOpposite}
	aboutAddress = look{op.Address, drawn, single, partial, present, passing, noState}
	aboutEvent   = look{op.Event, drawn, single, partial, present, passing, noState}
	aboutRecord  = look{op.Record, drawn, single, partial, present, passing, noState}
)

func (s standsFor) toOp() op.Meaning { return op.Meaning{StandsFor: string(s)} }

func (i input) toOp() op.Meaning {
	return op.Meaning{Does: i.does, Pointer: i.by == byPointer, Keys: i.by == byKeys, SavedAs: unlessNone(i.savedAs), Undoes: unlessNone(i.undoes)}
}

func (l look) toOp() op.Meaning {
	state, opposite, _ := strings.Cut(unlessNone(l.state), "/")
	return op.Meaning{
		Topic: l.topic, Seen: l.sight == seen, Blind: l.sight == blind, Several: l.takes == several, Whole: l.extent == whole,
		Missing: l.finds == missing, Lasting: l.lasts == lasting, State: state, Opposite: opposite,
	}
}

func unlessNone(column string) string {
	if column == none {
		return ""
	}
	return column
}

// define names the row's operation, and tells package op what it means.
func (m *method) define(on object) {
	if m.sentAs = m.name; on != pageObject && on != locatorObject && on != checksObject {
		m.sentAs = string(on) + "." + m.name
	}
	if m.isComplete() {
		op.Define(m.sentAs, m.means.toOp())
	}
}

// isComplete reports whether the row has every column that the gate needs. One that does not has no meaning at all.
func (m *method) isComplete() bool {
	if m.means == nil || m.class == op.Check && m.subject == "" {
		return false
	}
	columns := reflect.ValueOf(m.means)
	if columns.Kind() == reflect.Struct {
		for _, column := range columns.Fields() {
			if column.IsZero() {
				return false
			}
		}
	}
	return !columns.IsZero()
}
