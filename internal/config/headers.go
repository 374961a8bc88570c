package config

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// These match the headers that an HTTP client, and a browser, do not let us set.
var (
	clientsOwn  = regexp.MustCompile(`(?i)^(host|connection|content-length|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*)$`)
	browsersOwn = regexp.MustCompile(clientsOwn.String() + `|^cookie2?$`)
)

func browserHeaders(field *[]string) kind {
	return headers(field, browsersOwn).noting(", but not Cookie, Host or others that the browser manages")
}

func providerHeaders(field *[]string) kind {
	return headers(field, clientsOwn).noting(", but not Host or others that belong to the connection")
}

func headers(field *[]string, refused *regexp.Regexp) kind {
	return bindList(field, `a list of headers, such as ["X-Team: blue"]`, headerLines, func(line string) (string, bool) {
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		return name + ": " + value, found && httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value) && !refused.MatchString(name)
	})
}

// headerLines reads a list, a table, either as JSON, or one header alone.
func headerLines(v any) (lines []string, ok bool) {
	switch v := v.(type) {
	case map[string]string:
		return tableLines(v), true
	case map[string]any:
		return tableLines(v), true
	case string:
		var table map[string]any
		if json.Unmarshal([]byte(v), &table) == nil {
			return tableLines(table), true
		}
		if v = strings.TrimSpace(v); v != "" && !strings.ContainsAny(v[:1], `["'`) {
			return []string{v}, true
		}
	}
	return list(v)
}

func tableLines[T any](table map[string]T) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		lines = append(lines, name+": "+scalar(table[name]))
	}
	return lines
}

// LLMHeader returns llm_headers in the form of net/http.
func (s Settings) LLMHeader() http.Header {
	header := http.Header{}
	for _, line := range s.LLMHeaders {
		name, value, _ := strings.Cut(line, ": ")
		header.Add(name, value)
	}
	return header
}

// HeaderCredentials returns what is to be masked of the headers sent to a
// provider. It leaves out labels, such as the title and the address by which
// OpenRouter names an app: the page has those too, and the model must see them.
func HeaderCredentials(header http.Header) (values []string) {
	for name, all := range header {
		for _, value := range all {
			named := confidential.MatchString(name) || strings.EqualFold(name, "Cookie")
			opaque := !strings.Contains(value, " ") && Origin(value) == "" &&
				(len(value) >= 16 || len(value) >= 8 && strings.ContainsAny(value, "0123456789"))
			if !opaque && (!named || len(value) <= len("false")) {
				continue
			}
			values = append(values, value)
			if _, token, ok := strings.Cut(value, " "); ok && len(token) > len("false") { // after "Bearer"
				values = append(values, token)
			}
		}
	}
	return values
}
