package renderer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestInstructionTakesNamesOutOfQuotes(t *testing.T) {
	const order = `params.order (for example "A-1042")`
	for sentence, want := range map[string]string{
		`open {{ params.order }}`:                             `open ` + order,
		`type "{{ params.order }}" into "Order"`:              `type ` + order + ` into "Order"`,
		`type '{{ secrets.password }}' into Password`:         `type secrets.password into Password`,
		`ввести «{{ secrets.password }}»`:                     `ввести secrets.password`,
		`输入“{{ secrets.password }}”并提交`:                       `输入secrets.password并提交`,
		`it shows "Order {{ params.order }} placed"`:          `it shows "Order " + ` + order + ` + " placed"`,
		`it shows "{{ vars.user }}: {{ params.order }}"`:      `it shows "ada: " + ` + order,
		`it shows 'Ada's {{ params.order }}'`:                 `it shows 'Ada's ' + ` + order,
		`click "a"{{ params.order }}"b"`:                      `click "a"` + order + `"b"`,
		`in "Orders" type {{ params.order }} into "Find"`:     `in "Orders" type ` + order + ` into "Find"`,
		`Ada's {{ params.order }} is in the users' list`:      `Ada's ` + order + ` is in the users' list`,
		`the 15" laptop {{ params.order }} is "new"`:          `the 15" laptop ` + order + ` is "new"`,
		`an open "quote {{ params.order }}`:                   `an open "quote ` + order,
		`{{ '"' }}{{ params.order }}{{ '"' }}`:                `"` + order + `"`,
		`"{{ params.order }}" and "{{ params.order }}" again`: order + ` and params.order again`,
		`type {{ params['first-name'] }}`:                     `type params["first-name"] (for example "Ada")`,
	} {
		assert.Equal(t, want, mustRender(t, sentence, bound()).Instruction)
	}
}

func TestAnExampleIsQuotedAndNeverCut(t *testing.T) {
	in := Input{Params: map[string]string{"odd": "a\"\n", "long": strings.Repeat("é", 201)}}
	got := mustRender(t, "{{ params.odd }}, {{ params.long }}", in)
	assert.Equal(t, `params.odd (for example "a\"\n"), params.long (a text of 201 characters today)`, got.Instruction)
	assert.Equal(t, in.Params, got.Params)
}
