package firefox

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/config"
)

func TestOnlyWindowsWaitsForTheBrowser(t *testing.T) {
	assert.Contains(t, arguments(config.Browser{}, "profile", "windows"), "--wait-for-browser")
	assert.NotContains(t, arguments(config.Browser{}, "profile", "linux"), "--wait-for-browser")
}
