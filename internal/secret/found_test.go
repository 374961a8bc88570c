package secret

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

const token = "SflKxwRJSMeKKFQTfwpMeJfPOkyJVadQ"

func TestWhatGivesItselfAwayIsScrubbed(t *testing.T) {
	for text, want := range map[string]string{
		"/export?api_key=" + token + "&page=2":                  "/export?api_key=«secret»&page=2",
		"/?x=" + token + ".":                                    "/?x=«secret».",
		"/#access_token=letmein&token_type=bearer":              "/#access_token=«secret»&token_type=bearer",
		"/cb?code=482913&amp;s=9f8e7d6c5b4a":                    "/cb?code=«secret»&amp;s=«secret»",
		"/login?next=%2Fa%3Ftoken%3Dletmein":                    "/login?next=«secret»",
		"/a;jsessionid=1A530637289A03B0":                        "/a;jsessionid=«secret»",
		"GET https://ada:letmein@example.com/a failed":          "GET https://«secret»@example.com/a failed",
		"[href=https://ada:9f8e7d6c5b…]":                        "[href=https://«secret»…]",
		"link [href=/reset/" + token + "]":                      "link [href=/reset/«secret»]",
		"'/share#0f8e7d6c5b4a39281706'":                         "'/share#«secret»'",
		`{"Authorization":"Bearer a1b2c3d4e5"}`:                 `{"Authorization":"Bearer «secret»"}`,
		`{\"refreshToken\":\"a1b2c3d4e5\"} session=a1b2c3d4e5;`: `{\"refreshToken\":\"«secret»\"} session=«secret»;`,
		"got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhZGEifQ.abc":       "got «secret»",
	} {
		assert.Equal(t, want, new(Set).Scrub(text))
		assert.Equal(t, want, new(Set).Scrub(want), "a second time")
		assert.Equal(t, text, new(Set).Redact(text), "step code reads it as it is")
	}
}

func TestWhatIsPlainlyHarmlessStays(t *testing.T) {
	for _, text := range []string{
		"/shop?q=green+tea&page=2&sort=price-desc&state=open&author=ada&code=US&key=name#reviews",
		"/login?next=%2Fcart&email=ada%40example.com&from=2027-06-21T09:30&q=чай",
		"/orders/3f2b8c1e-5a6d-4e7f-8a9b-0c1d2e3f4a5b/commit/9fceb02d0ae598e95dc970b74767f19372d61af8",
		"/docs#getting-started-with-the-library",
		"await page.goto(`/orders?id=${params.id}`); const token = page.getByTestId('token');",
		"Basic information. Session: expired. Password: required",
	} {
		assert.Equal(t, text, new(Set).Scrub(text))
	}
}

func TestWhatTheAuthorWroteStays(t *testing.T) {
	var set Set
	set.Say("open /?order=9f8e7d6c5b4a and type {{ params.x }} into Password")
	set.NotePassword("password")
	assert.Equal(t, "/?order=9f8e7d6c5b4a&o=«secret» [type=password]", set.Scrub("/?order=9f8e7d6c5b4a&o=9f8e7d6c5b [type=password]"))
	assert.Equal(t, Mask, set.Scrub("password"), "the value of the param itself")
}

func TestOnlyCredentialsAreTakenFromWhatABrowserHolds(t *testing.T) {
	var set Set
	set.NoteHeader("cookie", "lang=en; user=ada; auth=signed-in; theme=solarized-dark-contrast; sid=s%3Aa1b2c3d4; _x="+token)
	set.NoteHeader("authorization", "Token q9w8e7r6t5")
	set.NoteHeader("x-request-id", "0f8e7d6c5b4a39281706")
	set.NoteHeld("state", `{"cart":[{"productId":"3f2b8c1e5a6d4e7f8a9b"}],"sortKey":"createdAt","user":"{\"accessToken\":\"z1x2c3v4b5\"}"}`)
	set.NoteText("http://app/?token=m1n2b3v4c5&order=ORD8F3K29XQ")
	const public = "en ada signed-in solarized-dark-contrast 0f8e7d6c5b4a39281706 3f2b8c1e5a6d4e7f8a9b createdAt ORD8F3K29XQ"
	assert.Equal(t, public, set.Scrub(public))
	for _, text := range []string{"s:a1b2c3d4", "s%3Aa1b2c3d4", token, token[:20], "q9w8e7r6t5", "z1x2c3v4b5", "m1n2b3v4c5"} {
		assert.Equal(t, "is «secret» now", set.Scrub("is "+text+" now"), text)
		assert.Equal(t, text, set.Redact(text))
	}
	assert.Contains(t, set.Scrub(base64.StdEncoding.EncodeToString([]byte("k:"+token))), Mask)
}

func TestAShortPasswordIsHiddenOnlyAsAWord(t *testing.T) {
	var set Set
	set.NotePassword("test")
	assert.Equal(t, "fill('«secret»') getByTestId latest Test", set.Scrub("fill('test') getByTestId latest Test"))
}

func TestAWithheldParamComesBackUnlessItIsAPassword(t *testing.T) {
	var set Set
	for _, value := range []string{"ada", "letmein"} {
		set.Withhold(value)
	}
	assert.Equal(t, "«secret» «secret»", set.Scrub("ada letmein"))
	set.NotePassword("letmein")
	for _, value := range []string{"ada", "letmein"} {
		set.Release(value)
	}
	assert.Equal(t, "ada «secret»", set.Scrub("ada letmein"))
}

func TestTheLatestOfEndlessTokensAreKept(t *testing.T) {
	var set Set
	for i := range 3 * mostTokens {
		set.NoteHeld("token", fmt.Sprintf("%08dxq%x", i, i*7919))
	}
	assert.LessOrEqual(t, len(set.found.tokens.values), mostTokens)
	assert.Equal(t, "a «secret»", set.Scrub(fmt.Sprintf("a %08dxq%x", 3*mostTokens-1, (3*mostTokens-1)*7919)))
}

func TestASteadyAddress(t *testing.T) {
	for text, want := range map[string]string{
		"/export?api_key=" + token + "&format=csv": "/export?api_key=&format=csv",
		"/export?api_key=*":                        "/export?api_key=",
		"/doc?id=" + token:                         "/doc?id=*",
		"/doc?id=Kx-*-fwp":                         "/doc?id=*",
		"/doc?id=A7K29QPA&q={{ params.q }}":        "/doc?id=A7K29QPA&q={{ params.q }}",
	} {
		assert.Equal(t, want, Steady(text, "open document A7K29QPA"))
		assert.Equal(t, want, Steady(want, "open document A7K29QPA"), "a second time")
	}
}

func TestAValueGivesASecretAwayUnlessByChance(t *testing.T) {
	var set Set
	set.Add(Mask, "test")
	set.Add(Mask, "Tr0ub4dor")
	for value, want := range map[string]bool{"test": true, "ada:Tr0ub4dor": true, "latest news": false, "a test order": false} {
		assert.Equal(t, want, set.GivenAwayBy(value), value)
	}
}
