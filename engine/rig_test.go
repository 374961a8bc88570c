package engine_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

func TestMain(m *testing.M) {
	m.Run()
	_ = prettyplay.Shutdown()
}

// site is a small app, with a cache and a scripted model for the tests of it.
type site struct {
	*testing.T
	url, root, key string
	model          *llmtest.Script
	handlers       sync.Map // by path
	log            *os.File
}

func newSite(t *testing.T, home string) *site {
	t.Parallel()
	s := &site{T: t, root: t.TempDir(), key: "Test", model: llmtest.New()}
	s.model.Always(llm.Review, `{"findings": []}`).Always(llm.Classify, `{"category": "rot"}`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler, ok := s.handlers.Load(r.URL.Path); ok {
			handler.(http.HandlerFunc)(w, r)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	var err error
	s.log, err = os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	t.Cleanup(func() { s.log.Close() })
	s.url = server.URL
	s.page("/", home)
	return s
}

func (s *site) handle(path string, handler http.HandlerFunc) { s.handlers.Store(path, handler) }

func (s *site) page(path, html string) {
	s.handle(path, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><meta charset=utf-8>", html)
	})
}

func (s *site) open(more ...prettyplay.Option) *prettyplay.Scenario {
	scenario, err := prettyplay.Open(s.key, append([]prettyplay.Option{
		prettyplay.WithAppURL(s.url), prettyplay.WithCacheRoot(s.root), prettyplay.WithCleanup(false),
		prettyplay.WithSetting("action_timeout", 1), prettyplay.WithSetting("expect_timeout", 1),
		prettyplay.WithLogger(slog.New(slog.NewTextHandler(s.log, nil))),
	}, more...)...)
	require.NoError(s, err)
	s.Cleanup(func() { _ = scenario.Close() })
	return scenario
}

// play opens the home page and runs lines up to the first that fails. One that begins with ? is a check.
func (s *site) play(lines string, more ...prettyplay.Option) error {
	s.Helper()
	if _, err := os.Stat(s.path(cache.Action, "open /")); err != nil {
		s.write(cache.Action, "open /", "", fn("step", `await page.goto('/');`))
	}
	scenario := s.open(more...)
	err := run(s.T, scenario, "open /\n"+lines)
	return errors.Join(err, scenario.Close())
}

func run(t *testing.T, scenario *prettyplay.Scenario, lines string) error {
	for line := range strings.Lines(lines) {
		step := scenario.Step
		sentence, check := strings.CutPrefix(strings.TrimSpace(line), "? ")
		if check {
			step = scenario.Expect
		}
		if err := step(t.Context(), sentence); err != nil {
			return err
		}
	}
	return nil
}

var strict = prettyplay.WithStrict(true)

// scripted queues the bodies of the model's next functions.
func (s *site) scripted(bodies ...string) prettyplay.Option {
	for _, body := range bodies {
		s.model.Reply(llm.Generate, fn("step", body))
	}
	return prettyplay.WithProvider(s.model)
}

func fn(name, body string) string {
	return fmt.Sprintf("async function %s({ page, expect, ui, params, secrets }) {\n  %s\n}\n", name, body)
}

func (s *site) path(typ cache.Type, text string) string {
	return filepath.Join(s.root, cache.Folder(s.key), cache.Address(s.key, typ, text)+".js")
}

// write makes a step file that a model generated, with no digest unless more has one.
func (s *site) write(typ cache.Type, text, more, code string) {
	require.NoError(s, os.MkdirAll(filepath.Dir(s.path(typ, text)), 0o755))
	file := fmt.Sprintf("// prettyplay step v1\n// key: %q\n// type: %q\n// text: %q\n// by: \"custom\"\n%s\n%s", s.key, typ, text, more, code)
	require.NoError(s, os.WriteFile(s.path(typ, text), []byte(file), 0o644))
}

// generated is write for a file with a digest, which can be healed.
func (s *site) generated(typ cache.Type, text, more, code string) {
	s.write(typ, text, fmt.Sprintf("// step.digest: %q\n%s", script.Digest(code, 1), more), code)
}

func (s *site) read(path string) string {
	data, err := os.ReadFile(path)
	require.NoError(s, err)
	return string(data)
}

// edit replaces texts in a step file, and returns what the file then holds.
func (s *site) edit(typ cache.Type, text string, oldnew ...string) string {
	before := s.read(s.path(typ, text))
	after := strings.NewReplacer(oldnew...).Replace(before)
	require.NotEqual(s, before, after)
	require.NoError(s, os.WriteFile(s.path(typ, text), []byte(after), 0o644))
	return after
}

func (s *site) entry(typ cache.Type, text string) cache.Entry {
	entry, err := cache.Read(s.path(typ, text))
	require.NoError(s, err)
	return entry
}

func (s *site) logged() string { return s.read(s.log.Name()) }
