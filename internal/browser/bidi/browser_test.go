package bidi

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// standIn answers every command as session.new is answered by a Firefox of this version.
func standIn(version string) wire.Transport {
	commands, toBrowser := io.Pipe()
	fromBrowser, answers := io.Pipe()
	go func() {
		for lines := bufio.NewReader(commands); ; {
			line, err := lines.ReadBytes(0)
			var command struct{ ID int }
			if err != nil || json.Unmarshal(line[:len(line)-1], &command) != nil {
				return
			}
			fmt.Fprintf(answers, `{"type": "success", "id": %d, "result": {"capabilities": {"browserVersion": %q}}}`+"\x00", command.ID, version)
		}
	}()
	return wire.Pipe(fromBrowser, toBrowser)
}

func TestAnOldFirefoxIsRefused(t *testing.T) {
	for _, version := range []string{"99.0", "140.12.0", "150.0.3"} {
		_, err := Connect(t.Context(), standIn(version), false)
		assert.ErrorContains(t, err, "this is Firefox "+version+", and prettyplay needs 151 or later")
	}
	for _, version := range []string{"151.0", "160.0a1", "nightly"} {
		b, err := Connect(t.Context(), standIn(version), false)
		require.NoError(t, err)
		b.Close("the test is over")
	}
}

func TestTheLeastVersionIsTheSameEverywhere(t *testing.T) {
	for path, format := range map[string]string{"scripts/setup.sh": "least_firefox=%d", "docs/firefox.md": "Firefox %d or later"} {
		text, err := os.ReadFile("../../../" + path)
		require.NoError(t, err)
		assert.Contains(t, string(text), fmt.Sprintf(format, leastVersion), path)
	}
}
