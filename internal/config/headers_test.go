package config

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProviderHeadersAreReadAndNeverShown(t *testing.T) {
	for _, text := range []string{"llm_headers = ['cookie: a=hunter2']", "[llm_headers]\nCookie = 'a=hunter2'"} {
		_, pkg := module(t, text)
		s, shown, err := Explain(pkg, "")
		require.NoError(t, err, text)
		assert.Equal(t, http.Header{"Cookie": {"a=hunter2"}}, s.LLMHeader())
		assert.NotContains(t, fmt.Sprint(shown), "hunter2")
	}
	for _, text := range []string{"llm_headers = ['hunter2']", "llm_headers = ['Host: hunter2']", `llm_headers = "X: hunter2\nY: b"`, "llm_header = ['X: hunter2']"} {
		_, pkg := module(t, text)
		problem := problems(t, pkg)
		assert.Contains(t, problem, "llm_headers")
		assert.NotContains(t, problem, "hunter2")
	}
}

func TestHeaderCredentials(t *testing.T) {
	assert.ElementsMatch(t, []string{"Bearer hunter2", "hunter2", "wrkspc_01Ab", "letters"}, HeaderCredentials(http.Header{
		"Authorization": {"Bearer hunter2"}, "Anthropic-Workspace-Id": {"wrkspc_01Ab"}, "Api-Key": {"letters"},
		"X-Title": {"prettyplay"}, "Http-Referer": {"http://localhost:8080"}, "X-Auth-Cache": {"true"},
	}))
}
