package secret

import (
	"encoding/json"
	"html"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEverySpellingIsHidden(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune(`ab Z09 '"<>&%+/\$.{}()[]*?é世😀`)
	asJSON := func(s string) string { b, _ := json.Marshal(s); return string(b) }
	layers := []func(string) string{url.QueryEscape, url.PathEscape, html.EscapeString, func(s string) string { q := asJSON(s); return q[1 : len(q)-1] }}
	layer := func() func(string) string { return layers[random.IntN(len(layers))] }
	for range 300 {
		value := "Kq"
		for range random.IntN(10) {
			value += string(alphabet[random.IntN(len(alphabet))])
		}
		value += "Wv"
		var set Set
		set.Add("«secret»", value)
		for _, echo := range []string{
			value, strings.ToUpper(value), strings.Join(strings.Fields(value), " "), url.QueryEscape(value), url.PathEscape(value),
			url.QueryEscape(url.QueryEscape(value)), html.EscapeString(value), asJSON(value), asJSON(asJSON(value)), strconv.Quote(value),
			layer()(layer()(layer()(value))),
		} {
			got := set.Redact("(" + echo + ")")
			require.Equal(t, "(«secret»)", strings.NewReplacer(`"`, "", `\`, "").Replace(got), "%q as %q", value, echo)
		}
	}
}

func TestRedactingTwiceChangesNothing(t *testing.T) {
	var set Set
	set.Add("«secret»", "secret")
	set.Add("«secret»", "top secret stuff")
	set.Add("«secret»", " ")
	once := set.Redact("a secret and top  secret stuff")
	assert.Equal(t, "a «secret» and «secret»", once)
	assert.Equal(t, once, set.Redact(once))
	assert.Equal(t, "text", (*Set)(nil).Redact("text"))
}

func TestCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.json")
	require.NoError(t, err)
	var cases []struct{ Reason, Secret, Text, Want string }
	require.NoError(t, json.Unmarshal(data, &cases))
	for _, c := range cases {
		var set Set
		set.Add("«secret»", c.Secret)
		assert.Equal(t, c.Want, set.Redact(c.Text), c.Reason)
	}
}

func TestLatin1BytesAreRead(t *testing.T) {
	var set Set
	set.Add("*", "clé€")
	assert.Equal(t, "a * \xff", set.Redact("a cl\xe9\x80 \xff"))
}

func TestWhatAFieldKeptIsHidden(t *testing.T) {
	var set Set
	set.Add("*", "supersecret")
	for _, kept := range []string{"sup", "other", "SUPERS"} {
		set.AddRest(kept)
	}
	assert.Equal(t, "sup other * *", set.Redact("sup other supers supersecret"))
}

func BenchmarkRedact(b *testing.B) {
	var set Set
	set.Add("*", "c0rrect horse")
	text := strings.Repeat(`- link "Terms &amp; more" /a?b=c%20d+e \n plain words follow here`, 400)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		set.Redact(text)
	}
}
