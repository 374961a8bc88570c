//go:build unix

package command

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
)

func shell(ctx context.Context, req llm.Request, script string, args ...string) (string, error) {
	resp, err := New(append([]string{"sh", "-c", script, "sh"}, args...)...).Complete(ctx, req)
	return resp.Text, err
}

func TestExchange(t *testing.T) {
	t.Setenv("PRETTYPLAY_SECRET_PIN", "1234")
	req := llm.Request{Task: llm.Review, Model: "m", System: "rules", Prompt: "$(ask)", Screenshot: []byte("png")}
	text, err := shell(t.Context(), req, `echo noise >&2; cat - "$PRETTYPLAY_REQUEST_SCREENSHOT"
		echo "|$1|$PRETTYPLAY_REQUEST_TASK $PRETTYPLAY_REQUEST_MODEL $PRETTYPLAY_REQUEST_SYSTEM_BYTES$PRETTYPLAY_SECRET_PIN|$PRETTYPLAY_REQUEST_SCREENSHOT"`, "a $b *")
	require.NoError(t, err)
	parts := strings.Split(strings.TrimSpace(text), "|")
	assert.Equal(t, []string{"rules\n\n$(ask)png", "a $b *", "review m 5"}, parts[:3])
	assert.NoFileExists(t, parts[3])

	text, err = shell(t.Context(), llm.Request{Prompt: strings.Repeat("unread", 1e5)}, "echo ok")
	require.NoError(t, err)
	assert.Equal(t, "ok\n", text)
}

func TestFailures(t *testing.T) {
	t.Setenv("GATEWAY_API_KEY", "key-12345678")
	_, err := shell(t.Context(), llm.Request{}, `echo half; echo "bad $GATEWAY_API_KEY $2" >&2; exit 3`, "--token", "tok-1")
	assert.EqualError(t, err, "the command sh failed (exit status 3): bad [redacted] [redacted]")
	_, err = shell(t.Context(), llm.Request{}, `echo "log in first"; exit 1`)
	assert.ErrorContains(t, err, "log in first")
	_, err = shell(t.Context(), llm.Request{}, "yes")
	assert.ErrorIs(t, err, llm.ErrBadReply)
	_, err = shell(t.Context(), llm.Request{}, `printf 'await page.getBy\033[10D\033[K\npage.getByRole'`)
	assert.ErrorContains(t, err, "wraps its reply for a terminal")
	_, err = New("echo hello").Complete(t.Context(), llm.Request{})
	assert.ErrorContains(t, err, "no shell reads it")
	_, err = New().Complete(t.Context(), llm.Request{})
	assert.ErrorContains(t, err, "no command is set")
}

// parent's child holds a named pipe open for as long as it lives, so a read of
// the pipe ends only when the child does.
const parent = `(trap '' TERM INT; exec 3>"$1"; echo up >&3; exec sleep 900) & `

// watchChild makes the pipe, starts the command, and returns once its child is up.
func watchChild(t *testing.T, start func(pipe string)) (awaitEnd func()) {
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	start(path)
	pipe, err := os.Open(path)
	require.NoError(t, err)
	line, err := bufio.NewReader(pipe).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "up\n", line)
	return func() {
		defer pipe.Close()
		_, err := io.ReadAll(pipe)
		require.NoError(t, err)
	}
}

func TestChildrenEndWithTheRequest(t *testing.T) {
	for script, want := range map[string]error{parent + "wait": context.Canceled, parent + `until [ -e "$1.seen" ]; do sleep 0.05; done`: nil} {
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan error)
		var seen string
		awaitEnd := watchChild(t, func(pipe string) {
			seen = pipe + ".seen"
			go func() {
				_, err := shell(ctx, llm.Request{}, script, pipe)
				result <- err
			}()
		})
		require.NoError(t, os.WriteFile(seen, nil, 0o600))
		if want != nil {
			cancel()
		}
		assert.Equal(t, want, <-result)
		awaitEnd()
		cancel()
	}
}

func TestChildrenEndWithTheTestBinary(t *testing.T) {
	if pipe := os.Getenv("COMMAND_TEST_PIPE"); pipe != "" {
		_, _ = shell(t.Context(), llm.Request{}, parent+"wait", pipe)
		return
	}
	binary := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	awaitEnd := watchChild(t, func(pipe string) {
		binary.Env = append(os.Environ(), "COMMAND_TEST_PIPE="+pipe)
		require.NoError(t, binary.Start())
	})
	require.NoError(t, binary.Process.Kill())
	assert.Error(t, binary.Wait())
	awaitEnd()
}
