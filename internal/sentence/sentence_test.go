package sentence_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

func rendered(t *testing.T, text string) renderer.Prepared {
	t.Helper()
	step, err := renderer.Render(text, renderer.Input{Vars: map[string]string{"q": `say "hi"`}, Params: map[string]string{"n": "7"}})
	require.NoError(t, err)
	return step
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`it's ada's "cart" of 3`:                    `cart|3`,
		`the 27" screen costs $1,200.50 in h2`:      `27|1,200.50`,
		`'Bob's mug' or “Eve” or «Ян»`:              `Bob's mug|Eve|Ян`,
		`shows "No. {{ params.n }}, {{ vars.q }}!"`: `No|7|say "hi`,
		`shows {{ vars.q }} and ""`:                 `say "hi"`,
		`shows "say \"hi\" now" twice`:              `say "hi" now`,
		`shows "say "hi" now" and "x"`:              `say "hi" now|x`,
		`shows "say "hi""`:                          `say "hi"`,
		`shows "{"a": "b"}"`:                        `{"a": "b"}`,
		`shows "<a href="/x">"`:                     `<a href="/x">`,
		`shows "A"/"B", ("C")?`:                     `A|B|C`,
		`shows "Total: " and "C:\dir\"`:             `Total:|C:\dir\`,
		`页面显示“已保存”和"好"字`:                            `已保存|好`,
	} {
		var got []string
		for _, v := range sentence.Read(rendered(t, text)).Values {
			got = append(got, v.Text)
		}
		assert.Equal(t, want, strings.Join(got, "|"), text)
	}
}

// The resolver and the gate must agree on what a sentence quotes, or the one writes code that the other refuses.
func TestBothDepthsReadTheSameValue(t *testing.T) {
	for _, value := range []string{`"say \"hi\""`, `'it\'s'`, `'Bob's'`, `"a "b" c"`, `“x”`, `"{"a":"b"}"`, `"5\" nails"`, `{{ vars.q }}`} {
		step := rendered(t, "Name has the value "+value)
		parsed, err := sentence.Parse(step, true)
		require.NoError(t, err, value)
		values := sentence.Read(step).Values
		require.Len(t, values, 1, value)
		assert.Equal(t, values[0].Text, parsed.Whole[0].Value().Text().String(), value)
	}
}

func TestPolarityAndRelation(t *testing.T) {
	for text, want := range map[string]sentence.Value{
		`the page shows "A"`:                {Polarity: sentence.Affirmed},
		`the page shows "A" in the header`:  {Polarity: sentence.Affirmed},
		`the page shows "A" only when open`: {},
		`auf der Seite fehlt "A"`:           {},
		`the page no longer shows "A"`:      {Polarity: sentence.Forbidden},
		`it does not equal "A"`:             {Polarity: sentence.Denied},
		`the total is under $5`:             {Relation: sentence.Below},
		`the total is at least 5`:           {Relation: sentence.Above},
		`the total is not above 5`:          {Polarity: sentence.Denied},
		`it goes within 5 seconds`:          {Duration: true},
	} {
		v := sentence.Read(rendered(t, text)).Values[0]
		assert.Equal(t, want, sentence.Value{Polarity: v.Polarity, Relation: v.Relation, Duration: v.Duration}, text)
	}
}

func TestAlternatives(t *testing.T) {
	for text, want := range map[string]string{
		`it is "A", "B" or "C"`:     `["A" "B" "C"]`,
		`it is one of "A", "B"`:     `["A" "B"]`,
		`it shows "A", "B" and "C"`: `["A"]`,
		`"A" oder "B" and "C"`:      `["A" "B"]`,
	} {
		s := sentence.Read(rendered(t, text))
		assert.Equal(t, want, fmt.Sprint(s.Alternatives(s.Values[0])), text)
	}
}

func TestSameButValues(t *testing.T) {
	step := rendered(t, `type "a" and {{ vars.q }} for x@y.z, {{ params.n }}`)
	assert.True(t, sentence.SameButValues(step, `type "b" and c for d@e, {{ params.n }}`))
	assert.False(t, sentence.SameButValues(step, `type "b" or c for d@e, {{ params.n }}`))
	assert.False(t, sentence.SameButValues(rendered(t, `click Bob's and Al's`), `click Bob's or Al's`))
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]string{
		`fill in Name with "Ada" and City with "Leeds", then click Join`: `type Name|type City|click Join`,
		`type Ada into Name and 3 into Age; press Enter`:                 `type Name|type Age|press `,
		`in the Billing form, set Zip to 1 and click Save`:               `type Zip in the Billing form|click Save in the Billing form`,
		`click Delete and accept the dialog, then reload`:                `click Delete|history `,
		`check Milk, Eggs and Tea`:                                       `check Milk|check Eggs|check Tea`,
		`click Edit, then choose File > PDF`:                             `click Edit|menu File|menu PDF`,
		`click Terms and Conditions`:                                     ``,
		`click Save and Close`:                                           ``,
		`select "Red" and "Blue" from Colours`:                           ``,
		`type salt and pepper into Name`:                                 ``,
		`type "a and click b" into Name`:                                 ``,
	} {
		parsed, err := sentence.Parse(rendered(t, text), false)
		require.NoError(t, err, text)
		var got []string
		for _, readings := range parsed.Clauses {
			got = append(got, readings[0].Form+" "+readings[0].Target().String())
		}
		assert.Equal(t, want, strings.Join(got, "|"), text)
	}
}

func TestAReadingKnowsWhatWasNotAskedOfIt(t *testing.T) {
	parsed, err := sentence.Parse(rendered(t, `the URL does not contain "x"`), true)
	require.NoError(t, err)
	r := parsed.Whole[0]
	assert.Equal(t, "x", r.Wording().Text().String())
	assert.True(t, r.Has("part"))
	assert.Equal(t, "not", r.Unread().String())
	assert.True(t, r.Negated())
	assert.Nil(t, r.Unread())
}

func TestSingularAndPlural(t *testing.T) {
	for many, one := range map[string]string{"products": "product", "categories": "category", "boxes": "box", "keys": "key", "addresses": "address", "prices": "price", "matches": "match"} {
		assert.Equal(t, one, sentence.Singular(sentence.Words(many)).Words())
		assert.Equal(t, many, sentence.Plural(one))
	}
}
