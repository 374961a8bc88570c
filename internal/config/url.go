package config

import (
	"net/url"
	"strings"
)

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// Origin returns scheme://host[:port] in lower case and without a default port,
// or "" unless rawURL is an http or https URL.
func Origin(rawURL string) string {
	u, err := url.Parse(head(strings.TrimSpace(rawURL)))
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" {
		return ""
	}
	host := strings.TrimSuffix(strings.TrimSuffix(u.Host, ":"), defaultPorts[u.Scheme])
	return u.Scheme + "://" + strings.ToLower(host)
}

// head cuts a URL where a browser ends its host. Browsers take a backslash for
// a slash, and accept paths that net/url refuses, such as /100%.
func head(rawURL string) string {
	scheme, rest, found := strings.Cut(rawURL, "://")
	if end := strings.IndexAny(rest, `/\?#`); found && end >= 0 {
		return scheme + "://" + rest[:end]
	}
	return rawURL
}
