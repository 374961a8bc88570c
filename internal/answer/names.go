package answer

// This file names requests and messages in a way that holds from run to run, and gives nothing away.

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// plainSegment is a part of a path that a programmer chose, and that is no id, token or data.
var plainSegment = regexp.MustCompile(`^(?:v\d|_*[A-Za-z]?[a-z]*(?:[-_.]+[a-z]+|[A-Z][a-z]{2,})*)$`)

// name returns "GET /jobs/*" for "GET http://app/jobs/17?full". Only another site keeps its origin.
func (t *Tracker) name(request string) string {
	method, address, _ := strings.Cut(request, " ")
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return method + " *"
	}
	segments := strings.Split(u.EscapedPath(), "/")
	for i, segment := range segments {
		if len(segment) > 32 || !plainSegment.MatchString(segment) || t.App.Redact(segment) != segment {
			segments[i] = "*"
		}
	}
	path := strings.Join(segments[:min(len(segments), 12)], "/")
	if !t.isApps(request) {
		path = u.Scheme + "://" + u.Host + path
	}
	return method + " " + path
}

// isApps reports whether a request goes to the app's own site, or to this machine.
func (t *Tracker) isApps(request string) bool {
	_, address, _ := strings.Cut(request, " ")
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := u.Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback() || slices.ContainsFunc(t.App.Origins(), func(origin string) bool {
		app, err := url.Parse(origin)
		return err == nil && site(app.Hostname()) == site(host)
	})
}

// site returns example.com for api.example.com.
func site(host string) string {
	if net.ParseIP(host) != nil {
		return host
	}
	labels := strings.Split(host, ".")
	return strings.Join(labels[max(0, len(labels)-2):], ".")
}

// pattern returns a regular expression, for Go and JavaScript, that matches the requests of these names.
func pattern(names []string) string {
	var each []string
	for _, name := range names {
		each = append(each, strings.Replace(strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, `[^/?]*`), " /", ` \w+://[^/]*/`, 1))
	}
	if len(each) == 0 {
		return ""
	}
	return `^(?:` + strings.Join(each, "|") + `)(?:\?.*)?$`
}

// digest stands for a text that may be private. It is too short to be guessed back from.
func digest(text string) string { return fmt.Sprintf("#%.2x", sha256.Sum256([]byte(text))) }

func union[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}
