package script

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// The gate refuses a method that has no row in package op.
func TestEveryMethodHasItsMeaning(t *testing.T) {
	sentAs := map[string]string{"all": "count", "response.json": "response.text"}
	local := append(namesOf(slices.Concat(recordMatchers(), valueMatchers())), "toPass")
	var names []string
	for object, rows := range methods {
		for _, m := range rows {
			if m.class == "" || object == checksObject && slices.Contains(local, m.name) {
				continue
			}
			o := op.Op{Method: m.name, Class: m.class}
			if !slices.Contains([]string{"page", "locator", string(checksObject)}, string(object)) {
				o.Method = string(object) + "." + m.name
			}
			if other, ok := sentAs[o.Method]; ok {
				o.Method = other
			}
			names = append(names, o.Method)
			assert.True(t, o.Understood(), "%s needs a row in op/meaning.go", o.Method)
			meaning, takesFiles := o.Meaning(), len(m.params) > 0 && m.params[0].name == "paths"
			assert.NotEqual(t, meaning.Does == op.NoAct, meaning.Topic == op.Unknown, "%s either acts or looks", o.Method)
			if meaning.Does >= op.Entering && !takesFiles {
				assert.True(t, op.Op{Method: meaning.SavedAs}.Acts(), "%s sets a value, so a word must check its effect", o.Method)
			}
		}
	}
	require.Subset(t, names, []string{"toRead", "goto", "ui.type", "keyboard.press", "dialog.accept", "innerText"})
}
