package secret

import (
	"encoding/json"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEverySpellingIsHidden(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune(`ab Z09 '"<>&%+/\$.{}()[]*?é世😀`)
	asJSON := func(s string) string { b, _ := json.Marshal(s); return string(b) }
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
