package script

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// address is an absolute URL, spelled as a browser would spell it.
type address struct {
	*url.URL
	hash string // with its #; net/url would escape it otherwise than browsers do
}

// loneSign stands in for a % that starts no escape, which browsers keep and net/url refuses.
const loneSign = "%F4%8F%BF%BF"

var (
	percent  = regexp.MustCompile(`%(?:[[:xdigit:]]{2})?`)
	noBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

// resolve is new URL(ref, base).
func resolve(ref, base string) (*address, error) {
	ref = strings.TrimFunc(ref, func(r rune) bool { return r <= ' ' })
	ref = noBreaks.Replace(ref)
	ref, hash, hasHash := strings.Cut(ref, "#")
	ref, query, hasQuery := strings.Cut(ref, "?")
	ref = percent.ReplaceAllStringFunc(escape(strings.ReplaceAll(ref, `\`, "/"), "\"<>^`{|}"), func(s string) string {
		if s == "%" {
			return loneSign
		}
		return s
	})
	if hasQuery {
		ref += "?" + escape(query, `"'<>`)
	}
	u, err := url.Parse(ref)
	if err != nil {
		return nil, errors.New("this is not a valid URL")
	}
	from := u // against itself, an absolute URL only loses its dot segments
	if !u.IsAbs() {
		if base == "" {
			return nil, errors.New("a path needs app_url to be set; without it, give a whole URL")
		}
		b, err := resolve(base, "")
		if err != nil {
			return nil, err
		}
		from = b.URL
	}
	a := &address{URL: from.ResolveReference(u)}
	if hasHash {
		a.hash = "#" + escape(hash, "\"<>`")
	}
	if a.isWeb() {
		if a.Hostname() == "" {
			return nil, errors.New("this URL has no host")
		}
		a.Host = strings.TrimSuffix(strings.ToLower(a.Host), map[string]string{"http": ":80", "https": ":443"}[a.Scheme])
		if a.Path == "" {
			a.Path = "/"
		}
	}
	return a, nil
}

// escape percent-encodes spaces, control characters, all beyond ASCII, and those in also.
func escape(s, also string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		if c <= ' ' || c > '~' || strings.IndexByte(also, c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

func (a *address) String() string { return strings.ReplaceAll(a.URL.String(), loneSign, "%") + a.hash }

func (a *address) isWeb() bool { return a.Scheme == "http" || a.Scheme == "https" }

func (a *address) origin() string {
	if !a.isWeb() {
		return "null"
	}
	return a.Scheme + "://" + a.Host
}

// globSigns hides a glob's own signs while it is resolved as a URL.
var globSigns = []string{"{", "-glob-open-", "}", "-glob-close-", `\?`, "-glob-mark-", `\`, "-glob-escape-"}

// globPattern returns the regular expression for one of Playwright's URL globs:
// * is any text without a slash, ** any text, and {a,b} either; a backslash
// escapes. Unless it starts with *, the glob is resolved against base.
func globPattern(glob, base string) (string, error) {
	if glob == "" {
		return "(?:)", nil
	}
	if a, err := resolve(strings.NewReplacer(globSigns...).Replace(glob), base); err == nil && glob[0] != '*' {
		glob = a.String()
		for i := 0; i < len(globSigns); i += 2 {
			glob = strings.ReplaceAll(glob, globSigns[i+1], globSigns[i])
		}
	}
	depth, balanced := 0, true
	source := globToken.ReplaceAllStringFunc(glob, func(token string) string {
		switch {
		case token == "{":
			depth++
			balanced = balanced && depth == 1
			return "(?:"
		case token == "}":
			depth--
			balanced = balanced && depth == 0
			return ")"
		case token == "," && depth > 0:
			return "|"
		case token == "*":
			return `[^/]*`
		case strings.HasPrefix(token, "/**"):
			return `\/(?:.+\/)?`
		case strings.HasPrefix(token, "**"):
			return ".*"
		case len(token) > 1 && token[0] == '\\':
			token = token[1:]
		}
		return strings.ReplaceAll(regexp.QuoteMeta(token), "/", `\/`)
	})
	if !balanced || depth != 0 {
		return "", errors.New("the glob's braces must come in pairs, and cannot nest")
	}
	return "^" + source + "$", nil
}

var globToken = regexp.MustCompile(`(?s)\\.|/\*\*+/|\*+|.`)

// newURL returns the read-only URL object of step code.
func (r *run) newURL(ref, base string) *goja.Object {
	a, err := resolve(ref, base)
	if err != nil {
		panic(r.vm.NewTypeError("Invalid URL: %s", op.Quote(clip(ref, 200))))
	}
	return r.wrap(host{object: urlObject, value: a})
}

func (h *host) urlMember(name string) goja.Value {
	a := h.value.(*address)
	if name == "searchParams" {
		return h.r.wrap(host{object: queryObject, value: a})
	}
	search, hash := "", ""
	if a.RawQuery != "" {
		search = "?" + a.RawQuery
	}
	if a.hash != "#" {
		hash = a.hash
	}
	return h.r.vm.ToValue(map[string]any{
		"href": a.String(), "origin": a.origin(), "protocol": a.Scheme + ":",
		"host": a.Host, "hostname": strings.TrimSuffix(a.Host, ":"+a.Port()), "port": a.Port(),
		"pathname": a.Opaque + strings.ReplaceAll(a.EscapedPath(), loneSign, "%"), "search": search, "hash": hash,
		"size": len(strings.FieldsFunc(a.RawQuery, func(r rune) bool { return r == '&' })),
	}[name])
}

func queryMethods() []*method {
	by := func(name string, answer func(values []any) any) *method {
		return &method{name: name, params: []param{{"name", aString}}, gives: plainValue, do: func(c *call) goja.Value {
			// To a browser, a semicolon is data.
			query, _ := url.ParseQuery(strings.ReplaceAll(c.on.value.(*address).RawQuery, ";", "%3B"))
			values := []any{}
			for _, v := range query[c.args[0].(string)] {
				values = append(values, v)
			}
			return c.fromJSON(answer(values))
		}}
	}
	return []*method{
		by("get", func(values []any) any { return append(values, nil)[0] }),
		by("getAll", func(values []any) any { return values }),
		by("has", func(values []any) any { return len(values) > 0 }),
	}
}
