package config

import (
	"regexp"
	"strings"
	"time"
)

// Auto is the value of a duration that the user has left to prettyplay.
const Auto time.Duration = -1

// orAuto lets a duration be "auto".
func orAuto(field *time.Duration, k kind) kind {
	set := func(v any, dir string) bool {
		if scalar(v) == "auto" {
			*field = Auto
			return true
		}
		return k.set(v, dir)
	}
	get := func() any {
		if *field == Auto {
			return "auto"
		}
		return *field
	}
	return kind{k.allowed + `, or "auto"`, set, get}
}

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
	return bind((*[]string)(field), allowed, func(v any, _ string) ([]string, bool) {
		if s, ok := v.(string); ok && !isJSONList(s) {
			v = strings.FieldsFunc(s, func(r rune) bool { return r == ',' })
		}
		items, ok := list(v)
		for i := range items {
			items[i] = strings.TrimSpace(items[i])
			ok = ok && requestPattern.MatchString(items[i])
		}
		return items, ok
	})
}
