package script

import (
	"errors"
	neturl "net/url"
	"regexp"
	"strings"

	"github.com/dop251/goja"
	urlerrors "github.com/nlnwa/whatwg-url/errors"
	"github.com/nlnwa/whatwg-url/url"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// address is an absolute URL, spelled as a browser would spell it.
type address struct{ *url.Url }

// Chromium escapes ^ and | in a path, which the library's edition of the standard does not.
var urlParser = url.NewParser(url.WithPathPercentEncodeSet(url.PathPercentEncodeSet.Set('^', '|')))

// resolve is new URL(ref, base).
func resolve(ref, base string) (*address, error) {
	u, err := urlParser.ParseRef(base, ref)
	switch {
	case err == nil:
		return &address{u}, nil
	case urlerrors.Type(err) == urlerrors.MissingSchemeNonRelativeURL && base == "":
		return nil, errors.New("a path needs app_url to be set; without it, give a whole URL")
	case urlerrors.Type(err) == urlerrors.HostMissing:
		return nil, errors.New("this URL has no host")
	}
	return nil, errors.New("this is not a valid URL")
}

func (a *address) isWeb() bool { return a.Scheme() == "http" || a.Scheme() == "https" }

func (a *address) origin() string {
	if !a.isWeb() {
		return "null"
	}
	return a.Scheme() + "://" + a.Host()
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
		panic(r.vm.NewTypeError("Invalid URL: %s", op.Quote(clip.Bytes(ref, 200))))
	}
	return r.wrap(host{object: urlObject, value: a})
}

func (h *host) urlMember(name string) goja.Value {
	a := h.value.(*address)
	if name == "searchParams" {
		return h.r.wrap(host{object: queryObject, value: a})
	}
	return h.r.vm.ToValue(map[string]any{
		"href": a.String(), "origin": a.origin(), "protocol": a.Protocol(), "host": a.Host(), "hostname": a.Hostname(),
		"port": a.Port(), "pathname": a.Pathname(), "search": a.Search(), "hash": a.Hash(),
		"size": len(strings.FieldsFunc(a.Query(), func(r rune) bool { return r == '&' })),
	}[name])
}

var escapedEscape = regexp.MustCompile(`%25([[:xdigit:]]{2})`)

// formFields reads a query or a form's body. To a browser, a semicolon and a % that
// starts no escape are data. net/url drops such fields, and whatwg-url reads %2B as a space.
func formFields(text string) neturl.Values {
	text = strings.NewReplacer("%", "%25", ";", "%3B").Replace(text)
	fields, _ := neturl.ParseQuery(escapedEscape.ReplaceAllString(text, "%$1"))
	return fields
}

func queryMethods() []*method {
	by := func(name string, answer func(values []any) any) *method {
		return &method{name: name, params: []param{{"name", aString}}, gives: plainValue, do: func(c *call) goja.Value {
			values := formFields(c.on.value.(*address).Query())[c.args[0].(string)]
			return c.fromJSON(answer(convert(values, func(v string) any { return v })))
		}}
	}
	return []*method{
		by("get", func(values []any) any { return append(values, nil)[0] }),
		by("getAll", func(values []any) any { return values }),
		by("has", func(values []any) any { return len(values) > 0 }),
	}
}
