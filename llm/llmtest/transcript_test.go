package llmtest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/llm"
)

// spy is a test that keeps its failures to itself.
type spy struct {
	testing.TB
	cleanups []func()
	failures string
}

func (s *spy) Cleanup(f func())                  { s.cleanups = append(s.cleanups, f) }
func (s *spy) Errorf(format string, args ...any) { s.failures += fmt.Sprintf(format, args...) + "\n" }
func (s *spy) Fatalf(format string, args ...any) { s.Errorf(format, args...) }

func (s *spy) end() string {
	for _, f := range slices.Backward(s.cleanups) {
		f()
	}
	return s.failures
}

func ask(t *testing.T, p llm.Provider, prompt string) (string, error) {
	resp, err := p.Complete(t.Context(), llm.Request{Task: llm.Generate, Sentence: "pay", Prompt: prompt})
	return resp.Text, err
}

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "model.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestRecordThenReplay(t *testing.T) {
	path, order := write(t, "older\n"), regexp.MustCompile(`A-\d+`)
	recorder := Record(t, path, New().
		Fail(llm.Generate, errors.New("down")).
		Reply(llm.Generate, "goto http://localhost:5001", "second").
		Fail(llm.Generate, fmt.Errorf("%w: cut", llm.ErrBadReply)), order)
	_, err := ask(t, recorder, "outage")
	require.EqualError(t, err, "down")
	kept, _ := os.ReadFile(path)
	assert.Equal(t, "older\n", string(kept))
	for _, prompt := range []string{"http://127.0.0.1:4001 localhost:5001 A-1 2026-01-02T03:04:05Z, Jan 2, 2026 9:41 PM after 1.5s", "again", "again"} {
		_, _ = ask(t, recorder, prompt)
	}

	recorded, _ := os.ReadFile(path)
	assert.NotRegexp(t, `4001|5001|2026`, string(recorded))
	saved := "\ufeff" + strings.ReplaceAll(string(recorded), "\n", "\r\n\r\n")
	path = write(t, saved)
	s := &spy{TB: t}
	replay := Replay(s, path, order)
	text, _ := ask(t, replay, "again")
	assert.Equal(t, "second", text)
	_, err = ask(t, replay, "again")
	assert.ErrorIs(t, err, llm.ErrBadReply)
	assert.EqualError(t, err, "unusable reply: cut")
	text, _ = ask(t, replay, "http://127.0.0.1:39999 localhost:40000 A-77 2027-11-12T13:14:15+01:00, March 30, 2027 11:02 AM after 870ms")
	assert.Equal(t, "goto http://localhost:40000", text)
	assert.Empty(t, s.end())
	after, _ := os.ReadFile(path)
	assert.Equal(t, saved, string(after))
}

func TestReplayFailsOnAChangedPrompt(t *testing.T) {
	s := &spy{TB: t}
	_, err := ask(t, Replay(s, write(t, `{"task": "generate", "sentence": "pay", "prompt": "page\nbutton Pay"}`)), "page\nbutton Buy")
	assert.ErrorContains(t, err, `has "button Pay" where today's has "button Buy"`)
	failures := s.end()
	assert.Contains(t, failures, "has no entry")
	assert.Contains(t, failures, `unused entries (1), the first on line 1 (generate "pay")`)
}

func TestDamagedTranscripts(t *testing.T) {
	for path, want := range map[string]string{
		write(t, "\n{\"task\": "):          "model.jsonl:2: unexpected end",
		write(t, "<<<<<<< HEAD"):           "merge conflict",
		write(t, "{}"):                     "no task",
		filepath.Join(t.TempDir(), "none"): "with Record first",
	} {
		s := &spy{TB: t}
		Replay(s, path)
		assert.Contains(t, s.end(), want)
	}
}

func TestRecordReportsAFailedWrite(t *testing.T) {
	s := &spy{TB: t}
	text, _ := ask(t, Record(s, t.TempDir(), New().Reply(llm.Generate, "ok")), "")
	assert.Equal(t, "ok", text)
	assert.Contains(t, s.end(), "cannot record")
}
