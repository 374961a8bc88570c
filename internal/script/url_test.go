package script

import (
	"context"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestResolveSpellsURLsAsBrowsersDo(t *testing.T) {
	for ref, want := range map[string]string{
		"":                       "http://a.test/shop/cart?x=1",
		"/":                      "http://a.test/",
		"pay":                    "http://a.test/shop/pay",
		"../a/./b/":              "http://a.test/a/b/",
		"?y=é 'z'":               "http://a.test/shop/cart?y=%C3%A9%20%27z%27",
		"#":                      "http://a.test/shop/cart?x=1#",
		"/#/a b#c":               "http://a.test/#/a%20b#c",
		"/100%/a%2Fb/[1]/é(*)!'": "http://a.test/100%/a%2Fb/[1]/%C3%A9(*)!'",
		" HTTPS://B.test:443 ":   "https://b.test/",
		`\\b.test:81\a`:          "http://b.test:81/a",
		"/a^b|c":                 "http://a.test/a%5Eb%7Cc",
		"//Bücher.test/%2e%2E/x": "http://xn--bcher-kva.test/x",
		"http://0x7f.1/":         "http://127.0.0.1/",
		"about:blank":            "about:blank",
	} {
		a, err := resolve(ref, "http://a.test/shop/cart?x=1#top")
		require.NoError(t, err, ref)
		assert.Equal(t, want, a.String())
	}
	for ref, want := range map[string]string{"/a": "needs app_url", "http://": "has no host", "http://a b/": "not a valid URL"} {
		_, err := resolve(ref, "")
		assert.ErrorContains(t, err, want, ref)
	}
}

func TestGlobs(t *testing.T) {
	for _, c := range []struct{ glob, matches, differs string }{
		{"**/b", "http://a.test/x/b", "http://a.test/x/b?q"},
		{"/x/*", "http://a.test/x/b", "http://a.test/x/b/c"},
		{"/x/**", "http://a.test/x/b/c", "http://b.test/x/b"},
		{"/x/**/c", "http://a.test/x/c", "http://a.test/xc"},
		{"**/*.{png,jpg}", "http://a.test/x.jpg", "http://a.test/xajpg"},
		{"/{a,b}?q=*", "http://a.test/b?q=1", "http://a.test/bxq=1"},
		{`/a\*,[b]`, "http://a.test/a*,[b]", "http://a.test/ax,[b]"},
		{"HTTP://B.test", "http://b.test/", "http://b.test/a"},
		{"http://b.test:*/a", "http://b.test:81/a", "http://b.test:81/b"},
		{"/é b", "http://a.test/%C3%A9%20b", "http://a.test/"},
	} {
		source, err := globPattern(c.glob, "http://a.test")
		require.NoError(t, err)
		assert.Regexp(t, regexp.MustCompile(source), c.matches)
		assert.NotRegexp(t, regexp.MustCompile(source), c.differs)
	}
	for _, glob := range []string{"/{a", "/a}", "/{a,{b}}"} {
		_, err := globPattern(glob, "")
		assert.ErrorContains(t, err, "braces")
	}
}

func TestFormFieldsAreReadAsInABrowser(t *testing.T) {
	const form = "off=100%&list=a;b&sum=1%2B1+%zz"
	r := play(t, "const query = new URL('http://a.test/?"+form+"').searchParams; const [post] = await page.requests();"+
		"return [['off', 'list', 'sum'].map((name) => query.get(name)), post.postDataJSON()]",
		driven(func(context.Context, op.Op) (any, error) {
			return []any{jsonObject{"postData": form, "headers": jsonObject{"content-type": "application/x-www-form-urlencoded"}}}, nil
		}))
	require.NoError(t, r.Err)
	assert.Equal(t, []any{[]any{"100%", "a;b", "1+1 %zz"}, jsonObject{"off": "100%", "list": "a;b", "sum": "1+1 %zz"}}, r.Value)
}

func TestURLObject(t *testing.T) {
	r := play(t, "const u = new URL(page.url()); return [u.origin, u.protocol, u.hostname, u.port, u.pathname, u.search, u.hash,"+
		"u.searchParams.getAll('item'), u.searchParams.get('none'), `${new URL('b', u)}`]")
	require.NoError(t, r.Err)
	assert.Equal(t, []any{
		"http://app.test:8080", "http:", "app.test", "8080", "/cart", "?item=a+b&item=2", "#top",
		[]any{"a b", "2"}, nil, "http://app.test:8080/b",
	}, r.Value)
}
