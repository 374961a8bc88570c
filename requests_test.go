package prettyplay

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/activity"
)

func TestRequestsThatWereCutShortFailTheTest(t *testing.T) {
	s, err := Open(t.Name(), WithCacheRoot(t.TempDir()), WithSetting("browser.name", "chromium"))
	require.NoError(t, err)
	_, err = s.Page()
	require.NoError(t, err)
	for range activity.MaxRequests + 1 {
		s.browsers.all()[0].log.Started(activity.Request{Method: "GET"})
	}
	assert.NotEmpty(t, s.Requests())
	assert.ErrorContains(t, s.Close(), "Requests() is cut short")
}
