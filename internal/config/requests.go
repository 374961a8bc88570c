package config

import (
	"regexp"
	"strings"
	"time"
)

// Auto is the value of a duration that the user has left to prettyplay.
const Auto time.Duration = -1

// RequestPatterns name requests, as in "/events", "GET /jobs/*/status" or "https://*.example.com/".
type RequestPatterns []string

var (
	requestPattern = regexp.MustCompile(`^(?:([A-Z]+) +)?(\S+)$`)
	wildcard       = regexp.MustCompile(`(\\\*)+|\\\{\w*(\\\.)*\\\}`)
)

// Regexp matches a method, a space and a URL that one of the patterns names. Its
// source means the same in JavaScript. It is nil when there are no patterns.
func (patterns RequestPatterns) Regexp() *regexp.Regexp {
	if len(patterns) == 0 {
		return nil
	}
	var each []string
	for _, pattern := range patterns {
		m := requestPattern.FindStringSubmatch(pattern)
		method, address := m[1], wildcard.ReplaceAllString(regexp.QuoteMeta(m[2]), ".*")
		if method == "" {
			method = `\S+`
		}
		switch {
		case strings.HasPrefix(m[2], "/"):
			address = `\w+://[^/]*` + address
		case !strings.Contains(m[2], "://"):
			address = `(.*/)?` + address
		}
		if strings.HasSuffix(m[2], "/") || !strings.Contains(m[2], "/") {
			address += `(/?.*)`
		}
		each = append(each, method+" "+address)
	}
	return regexp.MustCompile(`^(` + strings.Join(each, "|") + `)([?#].*)?$`)
}

func requestPatterns(field *RequestPatterns) kind {
	const allowed = `a list of URL patterns, such as ["/events", "GET /jobs/*/status", "https://stats.example.com/"]`
	// A pattern may hold a space, so only commas part a string.
	read := func(v any) ([]string, bool) {
		if s, ok := v.(string); ok && !isJSONList(s) {
			v = strings.FieldsFunc(s, func(r rune) bool { return r == ',' })
		}
		return list(v)
	}
	return bindList((*[]string)(field), allowed, read, func(s string) (string, bool) {
		s = strings.TrimSpace(s)
		return s, requestPattern.MatchString(s)
	})
}
