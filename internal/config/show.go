package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
)

const mask = "***"

// show spells a value of the setting called name, without the credentials that
// it may hold.
func show(name string, value any) string {
	if set := strings.Trim(fmt.Sprint(value), "[]") != ""; set && (strings.HasSuffix(name, "headers") || name == "browser.http_credentials") {
		return mask
	}
	switch v := value.(type) {
	case string:
		return strconv.Quote(withoutCredentials(name, v))
	case []string:
		return showList(name, v)
	case []any:
		return showList(name, v)
	case map[string]any:
		return "a table"
	}
	return printable(withoutCredentials(name, fmt.Sprint(value)))
}

func showList[T any](name string, list []T) string {
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = show(name, item)
		if i > 0 && secretFlag.MatchString(fmt.Sprint(list[i-1])) && !strings.HasPrefix(fmt.Sprint(item), "-") {
			items[i] = strconv.Quote(mask)
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// brief is show, cut to the length of a line.
func brief(name string, value any) string { return clip.Runes(show(name, value), 120) }

// printable escapes control characters in a name from a file or the environment, so that they cannot affect the terminal.
func printable(name string) string {
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}

var (
	urlScheme  = regexp.MustCompile(`^[^@?#\s]*?://`)
	assignment = regexp.MustCompile(`(-[\w-]*(?:` + confidential.String() + `)[\w-]*[= ]+)\S+`)
	secretFlag = regexp.MustCompile(`^-[\w-]*(?:` + confidential.String() + `)[\w-]*$`)
)

// withoutCredentials masks the parts of a URL that can carry credentials. It
// works on the text, because the URLs that get shown are mostly malformed.
func withoutCredentials(name, s string) string {
	isURL := strings.HasSuffix(name, "_url") || name == "browser.endpoint"
	s = assignment.ReplaceAllString(s, "${1}"+mask)
	if !isURL && !strings.Contains(s, "://") {
		return s
	}
	scheme := urlScheme.FindString(s)
	rest, user, tail := s[len(scheme):], "", ""
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		if strings.ContainsAny(rest[:at], "?#") {
			return scheme + mask // a password cannot be told from a query
		}
		rest, user = rest[at+1:], mask+"@"
	}
	private := "?#"
	if name == "browser.endpoint" {
		private += "/" // whoever knows the path can drive the browser
	}
	if end := strings.IndexAny(rest, private); end >= 0 && end+1 < len(rest) {
		rest, tail = rest[:end+1], mask
	}
	return scheme + user + rest + tail
}
