package config

import (
	"regexp"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
)

// upToPath spares the parser the rest of a URL, which may be megabytes of data.
var upToPath = regexp.MustCompile(`^(?i:https?)://[^/\\?#]*`)

// Origin returns scheme://host[:port] as a browser spells it, or "" unless
// rawURL is an http or https URL.
func Origin(rawURL string) string {
	u, err := url.Parse(upToPath.FindString(strings.TrimSpace(rawURL)))
	if err != nil {
		return ""
	}
	return u.Scheme() + "://" + u.Host()
}
