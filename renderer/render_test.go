package renderer

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
)

func bound() Input {
	return Input{
		Vars:      map[string]string{"user": "ada", "empty": ""},
		Memory:    map[string]string{"order": "A-1042", "email": "captured@example.com"},
		Params:    map[string]string{"email": "ada@example.com", "first-name": "Ada"},
		HasSecret: func(name string) bool { return name == "password" },
	}
}

func mustRender(t *testing.T, sentence string, in Input) Prepared {
	t.Helper()
	p, err := Render(sentence, in)
	require.NoError(t, err, sentence)
	return p
}

func ExampleRender() {
	step, _ := Render(`open order "{{ params.order }}" as {{ vars.user | title }} and read its total into {% var total %}`, Input{
		Vars:   map[string]string{"user": "ada"},
		Memory: map[string]string{"order": "A-1042"},
	})
	fmt.Printf("%s.\n%s\n%s\n", step.Instruction, step.AddressingText, step.Captures)
	// Output:
	// open order params.order (for example "A-1042") as Ada and read its total into .
	// open order "{{ params.order }}" as Ada and read its total into {% var total %}
	// [total]
}

func TestEveryKindOfPart(t *testing.T) {
	got := mustRender(t, `as {# who #}user {{ vars.user }}{{ vars.empty }} type {{params.email}}, {{ secrets['password'] }}{{ secrets.password }} {%-var  id%}`, bound())
	assert.Equal(t, Prepared{
		Instruction:    `as user ada type params.email (for example "ada@example.com"), secrets.passwordsecrets.password`,
		AddressingText: `as user ada type {{ params.email }}, {{ secrets.password }}{{ secrets.password }}{%-var  id%}`,
		Captures:       []string{"id"},
		Params:         map[string]string{"email": "ada@example.com"},
		Secrets:        []string{"password"},
		Parts: []Part{
			{Text, "as user "}, {Value, "ada"}, {Value, ""}, {Text, " type "}, {Param, "email"},
			{Text, ", "}, {Secret, "password"}, {Secret, "password"}, {Capture, "id"},
		},
	}, got)
}

func TestOnlyWhatIsReachedCounts(t *testing.T) {
	got := mustRender(t, `read {% if order %}{% var a %}{% else %}{% var a %}{% var b %}{{ params.nope }}{{ secrets.nope }}{% endif %}`, bound())
	assert.Equal(t, []string{"a"}, got.Captures)
	assert.Empty(t, got.Params)
	assert.Empty(t, got.Secrets)
	assert.Equal(t, "read {% var a %}", got.AddressingText)
}

func TestACaptureLeavesTheEarlierValueReadable(t *testing.T) {
	assert.Equal(t, "read  after A-1042", mustRender(t, "read {% var order %} after {{ order }}", bound()).Instruction)
}

func TestParamsFallBackOnCaptures(t *testing.T) {
	got := mustRender(t, "{{ params.email }} {{ params.order }}", bound())
	assert.Equal(t, map[string]string{"email": "ada@example.com", "order": "A-1042"}, got.Params)
}

func TestAuthoringErrors(t *testing.T) {
	for sentence, want := range map[string]string{
		"":                                  "the sentence is empty",
		" \n\t":                             "the sentence is empty",
		"a\xff":                             "not valid UTF-8",
		"{# all comment #}":                 "empty once rendered",
		"{{ vars.empty }} {% var x %}":      "empty once rendered",
		"é\r\nüü {{ nope | upper }}":        `line 2, column 7: "nope" is undefined: no earlier step captured it (captured so far: ["email" "order"])`,
		"{{ user }}":                        `column 4: "user" is undefined: write vars.user`,
		"{{ vars.usr }}":                    `column 9: vars has no "usr": pass it in this call's Vars (given: ["empty" "user"])`,
		"{{ order + 1 }}":                   "column 10: + does not apply to a string and an integer",
		"{{ order | round }}":               "column 12: filter round: expected a number, found a string",
		"{{ order | replace('a') }}":        `filter replace: the argument "new" is missing`,
		"{{ order | default:'x' }}":         "column 19: a filter's arguments go in brackets",
		"{{ 1 / 0 }}":                       "column 6: division by zero",
		"{{ vars | join }}":                 "has no order",
		"a {{ order":                        "column 3: this {{ is never closed",
		"{% for a in 'x' %}{% endif %}":     "column 22: expected {% endfor %}, found {% endif %}",
		"{% if 0 %}{{ 1 | f }}{% endif %}x": `column 18: the filter "f" is unknown`,
		"{{ [1, 2] | random }}":             `the filter "random" is unknown or not supported`,
		"{{ order.encode() }}":              `the method "encode" is unknown or not supported`,
		"{{ lipsum() }}":                    `the function "lipsum" is unknown or not supported`,
		"{{ 1 is callable }}":               `the test "callable" is unknown or not supported`,
		"{% include 'go.mod' %}":            `column 4: the tag "include" is not supported`,
		"{% ssi 'go.mod' %}":                `the tag "ssi" is not supported`,
		"{% now '2006' %}":                  `the tag "now" is not supported`,
		"{% macro m() %}{% endmacro %}":     `the tag "macro" is not supported`,

		"a {% var x %}{% var x %}":                     `column 14: "x" is captured twice`,
		"a {% for i in 'ab' %}{% var x %}{% endfor %}": `"x" is captured twice`,
		"a {% var %}":                          "a capture takes one name",
		"a {% var 1x %}":                       "a capture takes one name",
		"a {% var a-b %}":                      "a capture takes one name",
		"a {% var 'x' %}":                      "a capture takes one name",
		"a {% var vars %}":                     `column 10: "vars" is reserved`,
		"a {% var params %}":                   "is reserved",
		"a {% var secrets %}":                  "is reserved",
		"a {% var true %}":                     "is reserved",
		"a {% var __proto__ %}":                "is reserved",
		"a {% set b %}{% var x %}{% endset %}": "cannot stand inside",

		"{{ params.nope }}":                                       "column 4: params.nope is undefined",
		"{{ secrets.api_key }}":                                   "secrets.api_key is undefined: pass it to WithSecrets, or set PRETTYPLAY_SECRET_API_KEY",
		"{{ params.email | upper }}":                              "column 4: a param is bound when the code runs",
		"{{ params.email ~ '' }}":                                 "must stand alone",
		"{{ params }}":                                            "must stand alone",
		"{{ params[order] }}":                                     "must stand alone",
		"{{ secrets.password[0] }}":                               "a secret is bound when the code runs",
		"a{% if secrets.password is defined %}{% endif %}":        "must stand alone",
		"a{% if false %}{{ params.email | e }}{% endif %}":        "must stand alone",
		"a{% set p = params.email %}":                             "must stand alone",
		"{% filter upper %}{{ secrets.password }}{% endfilter %}": "must stand alone",
		"a{% for params in 'a' %}{% endfor %}":                    `"params" is reserved`,
	} {
		got, err := Render(sentence, bound())
		assert.ErrorIs(t, err, failure.ErrAuthoring, sentence)
		assert.ErrorContains(t, err, want, sentence)
		assert.Zero(t, got, sentence)
	}
}

func TestErrorsThatDependOnTheInput(t *testing.T) {
	_, err := Render("the page shows {% var x %}", Input{Assertion: true})
	assert.ErrorContains(t, err, `column 16: an assertion cannot capture "x"`)
	_, err = Render("{{ secrets.x }}", Input{})
	assert.ErrorContains(t, err, "secrets.x is undefined")

	in := Input{Vars: map[string]string{"bad": "\xff", "good": "ok"}, Memory: map[string]string{"worse": "\xff"}}
	for _, sentence := range []string{"{{ vars.bad }}", "{{ vars.get('bad') | upper }}", "{{ worse }}", "{{ vars | tojson }}"} {
		_, err = Render(sentence, in)
		assert.ErrorContains(t, err, "not valid UTF-8", sentence)
	}
	assert.Equal(t, "ok", mustRender(t, "{{ vars.good }}", in).Instruction, "a value that is not read does no harm")
}

func TestAPlainSentenceIsNotParsed(t *testing.T) {
	const sentence = "the price is 50% {off} #1"
	assert.Equal(t, Prepared{Instruction: sentence, AddressingText: sentence, Parts: []Part{{Text, sentence}}}, mustRender(t, sentence, Input{}))
	assert.LessOrEqual(t, testing.AllocsPerRun(100, func() { _, _ = Render(sentence, Input{}) }), 1.0)
}

func BenchmarkRender(b *testing.B) {
	for _, c := range []struct{ name, sentence string }{
		{"plain", "click the Sign in button in the Billing form"},
		{"value", `type "{{ vars.user }}" into Username`},
		{"loop", "{% for t in vars.tags.split(',') %}{{ loop.index }}. {{ t | title }}{% if not loop.last %}, {% endif %}{% endfor %}"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Render(c.sentence, sample); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
