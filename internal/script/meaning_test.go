package script

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestEveryMethodHasItsMeaning(t *testing.T) {
	// These send another method's operation, or none.
	indirect := append(namesOf(slices.Concat(recordMatchers(), valueMatchers())), "toPass", "all", "response.json")
	for _, rows := range methods {
		for _, m := range rows {
			if m.class == "" || slices.Contains(indirect, m.sentAs) {
				continue
			}
			o := op.Op{Method: m.sentAs, Class: m.class}
			assert.True(t, o.Understood(), "the row of %s lacks a column, or its meaning does not suit its class", o.Method)
			meaning, takesFiles := o.Meaning(), len(m.params) > 0 && m.params[0].name == "paths"
			if meaning.Does >= op.Entering && !takesFiles {
				assert.True(t, op.Op{Method: meaning.SavedAs}.Acts(), "%s sets a value, so a word must check its effect", o.Method)
			}
			if meaning.Undoes != "" {
				assert.Equal(t, m.name, op.MeaningOf(meaning.Undoes).Undoes, "%s and its opposite undo each other", o.Method)
			}
			if meaning.Topic == op.State || meaning.State != "" {
				assert.NotEmpty(t, meaning.Opposite, "%s needs a state and its opposite", o.Method)
			}
		}
	}
	require.Subset(t, op.Methods(), []string{"toRead", "goto", "ui.type", "keyboard.press", "dialog.accept", "innerText"})
}

// LeavingOutEachColumn defines each row anew with one column left out, and calls try with the row's operation meanwhile.
func LeavingOutEachColumn(try func(column string, o op.Op)) {
	for on, rows := range methods {
		for _, m := range rows {
			if m.means == nil {
				continue
			}
			row := *m
			for column, leaveOut := range omissions(row) {
				leaveOut(m)
				op.Define(m.sentAs, op.Meaning{})
				m.define(on)
				try(column, op.Op{Method: m.sentAs, Class: m.class, Args: []any{"a"}})
				*m = row
				m.define(on)
			}
		}
	}
}

// omissions returns, by column, what leaves it out of a row. It finds the columns by reflection, so that a new one is tried too.
func omissions(row method) map[string]func(*method) {
	all := map[string]func(*method){"means": func(m *method) { m.means = nil }}
	if row.class != "" {
		all["class"] = func(m *method) { m.class = "" }
	}
	if row.subject != "" {
		all["subject"] = func(m *method) { m.subject = "" }
	}
	if is[standsFor](row.means) {
		all["standsFor"] = func(m *method) { m.means = standsFor("") }
		return all
	}
	for column := range reflect.TypeOf(row.means).Fields() {
		all[column.Name] = func(m *method) {
			means := reflect.New(reflect.TypeOf(row.means))
			means.Elem().Set(reflect.ValueOf(row.means))
			reflect.NewAt(column.Type, unsafe.Add(means.UnsafePointer(), column.Offset)).Elem().SetZero()
			m.means = means.Elem().Interface().(meaning)
		}
	}
	return all
}

// Replay has no gate, so the language refuses by itself.
func TestARowWithAColumnLeftOutIsNotSent(t *testing.T) {
	calls := map[string]string{
		"goto":           `page.goto('/')`,
		"check":          `page.locator('a').check()`,
		"keyboard.press": `page.keyboard.press('a')`,
		"ui.type":        `ui.type(page.locator('a'), 'b')`,
		"textContent":    `page.locator('a').textContent()`,
		"toHaveText":     `expect(page.locator('a')).toHaveText('b')`,
	}
	run := func(call string) Result {
		p, err := Compile("async function step({ page, expect, ui }) { try { await " + call + "; } catch {} }")
		require.NoError(t, err)
		return p.Run(t.Context(), testEnv())
	}
	for _, call := range calls {
		require.NoError(t, run(call).Err)
	}
	LeavingOutEachColumn(func(column string, o op.Op) {
		if call, tried := calls[o.Method]; tried {
			assert.ErrorContains(t, run(call).Err, "does not say in full what it means", "%s without %s", o.Method, column)
		}
	})
}
