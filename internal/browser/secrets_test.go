package browser

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/secret"
)

func TestThePageMasksAsGoDoes(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../secret/testdata/cases.json")
	require.NoError(t, err)
	var cases []struct{ Reason, Secret, Text, Want string }
	require.NoError(t, json.Unmarshal(data, &cases))
	s := open(t, "")
	f, err := s.mainFrame(t.Context())
	require.NoError(t, err)
	for _, c := range cases {
		s.secrets = new(secret.Set)
		s.secrets.Add("«secret»", c.Secret)
		var got string
		require.NoError(t, f.call(t.Context(), &got, "maskSecrets", c.Text))
		assert.Equal(t, c.Want, got, c.Reason)
	}
}

func TestASecretOverAnEditorsLinesIsNotInTheSnapshot(t *testing.T) {
	t.Parallel()
	s := open(t, `<div contenteditable><div class=line>key: Zq7k</div><div class=line>x9Lm</div><div class=line>Wv3m ok</div></div>
		<ul><li>Zq7k<li>x9Lm<li>Wv3m</ul>`)
	s.secrets.Add("«secret»", "Zq7kx9LmWv3m")
	snapshot, err := s.Snapshot(t.Context(), "")
	require.NoError(t, err)
	assert.Contains(t, snapshot, "key: «secret»")
	assert.NotRegexp(t, "Zq7k|x9Lm|Wv3m", snapshot)
}
