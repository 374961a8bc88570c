package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRequestPatterns(t *testing.T) {
	const request = "GET http://app.test:81/api/jobs/7/status?since=3"
	for pattern, matches := range map[string]bool{
		"/api/jobs/7/status": true, "/api/jobs/*/status": true, "/api/jobs/{id}/status": true, "/api/": true, "**/status": true,
		"GET /api/*": true, "http://app.test:81/": true, "http://*.test:*/api/*": true, "status": true, "/api/*?since=*": true,
		"/api": false, "/jobs/*": false, "POST /api/*": false, "https://app.test:81/": false, "/api/jobs/./status": false, "(": false,
	} {
		assert.Equal(t, matches, RequestPatterns{"/other", pattern}.Regexp().MatchString(request), pattern)
	}
}
