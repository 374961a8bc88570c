package e2e

import (
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

func TestMain(m *testing.M) {
	// Failed steps leave their evidence in the temporary folder.
	dir, err := os.MkdirTemp("", "pp")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Setenv("TMPDIR", dir)
	m.Run()
	_ = prettyplay.Shutdown()
}

const (
	key      = "Test"
	approved = `{"findings": []}`
	rot      = `{"category": "rot", "explanation": "it moved", "recommendation": "look again"}`
)

// onFirefox says that make test-firefox runs the tests.
var onFirefox = os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox"

// rig is an app whose pages can be changed, an empty cache and a scripted model.
type rig struct {
	t     *testing.T
	app   *httptest.Server
	root  string
	model *llmtest.Script

	mu     sync.Mutex
	pages  map[string]string
	hits   map[string]int
	delays map[string]time.Duration
	events []prettyplay.Event
	log    strings.Builder
}

func newRig(t *testing.T, home string) *rig {
	r := &rig{t: t, root: t.TempDir(), pages: map[string]string{"/": home}, hits: map[string]int{}, delays: map[string]time.Duration{}}
	r.model = llmtest.New().Always(llm.Review, approved)
	r.app = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		r.hits[req.URL.Path]++
		page, delay := r.pages[req.URL.Path], r.delays[req.URL.Path]
		r.mu.Unlock()
		select {
		case <-time.After(delay):
		case <-req.Context().Done():
		}
		if req.URL.Path == "/broken" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		fmt.Fprint(w, "<!doctype html><meta charset=utf-8>", page)
	}))
	t.Cleanup(r.app.Close)
	r.seed(cache.Action, "open /", `await page.goto('/');`)
	return r
}

func (r *rig) serve(path, html string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pages[path] = html
}

func (r *rig) slow(path string, delay time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.delays[path] = delay
}

func (r *rig) hit(path string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hits[path]
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

// options are the built-in resolver's; add r.scripted() for the model.
func (r *rig) options(more ...prettyplay.Option) []prettyplay.Option {
	return append([]prettyplay.Option{
		prettyplay.WithAppURL(r.app.URL), prettyplay.WithCacheRoot(r.root), prettyplay.WithCachePath(""),
		prettyplay.WithSetting("action_timeout", 1), prettyplay.WithSetting("expect_timeout", 1),
		prettyplay.WithLogger(slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))),
		prettyplay.WithHooks(func(e prettyplay.Event) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.events = append(r.events, e)
		}),
	}, more...)
}

func (r *rig) scripted() prettyplay.Option { return prettyplay.WithProvider(r.model) }

// open returns a scenario that has opened the home page, with no events yet.
func (r *rig) open(more ...prettyplay.Option) *prettyplay.Scenario {
	r.t.Helper()
	s, err := prettyplay.Open(key, r.options(more...)...)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = s.Close() })
	require.NoError(r.t, s.Step(r.t.Context(), "open /"))
	r.events = nil
	return s
}

func fn(body string) string {
	return "async function step({ page, expect, params, secrets }) {\n  " + body + "\n}\n"
}

// writes queues the bodies of the model's next candidates.
func (r *rig) writes(bodies ...string) {
	for _, body := range bodies {
		r.model.Reply(llm.Generate, "```js\n"+fn(body)+"```")
	}
}

func (r *rig) path(typ cache.Type, text string) string {
	return filepath.Join(r.root, key, cache.Address(key, typ, text)+".js")
}

// seed writes an entry that a model generated, with the fingerprint of a button that it clicks.
func (r *rig) seed(typ cache.Type, text, body string, notes ...string) {
	require.NoError(r.t, os.MkdirAll(filepath.Join(r.root, key), 0o755))
	header := fmt.Sprintf("// prettyplay step v1\n// key: %q\n// type: %q\n// text: %q\n// by: \"custom\"\n// step.digest: %q\n", key, typ, text, script.Digest(fn(body), 1))
	if button := clicked.FindStringSubmatch(body); button != nil && !strings.Contains(strings.Join(notes, ""), "step.target") {
		header += fmt.Sprintf("// step.target: \"click button '%s' at=1/1\"\n", button[1])
	}
	header += strings.Join(notes, "") + "\n"
	require.NoError(r.t, os.WriteFile(r.path(typ, text), []byte(header+fn(body)), 0o644))
}

var clicked = regexp.MustCompile(`'button', \{ name: '([^']+)' \}\)\.click`)

func (r *rig) entry(typ cache.Type, text string) cache.Entry {
	r.t.Helper()
	entry, err := cache.Read(r.path(typ, text))
	require.NoError(r.t, err)
	return entry
}

// filesUnder returns the content of every file under root, by its path from there.
func filesUnder(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(root, path))
			files[path] = string(data)
		}
		return err
	}))
	return files
}

func (r *rig) files() map[string]string { return filesUnder(r.t, r.root) }

func (r *rig) allFiles() string { return strings.Join(slices.Collect(maps.Values(r.files())), "\n") }

func (r *rig) kinds() (kinds []prettyplay.EventKind) {
	for _, e := range r.events {
		kinds = append(kinds, e.Kind)
	}
	return kinds
}

func (r *rig) last(kind prettyplay.EventKind) prettyplay.Event {
	r.t.Helper()
	for _, e := range slices.Backward(r.events) {
		if e.Kind == kind {
			return e
		}
	}
	r.t.Fatalf("no %q event in %q", kind, r.kinds())
	return prettyplay.Event{}
}

func (r *rig) asked(task llm.Task) int { return len(r.model.Requests(task)) }

// prompt returns the nth prompt of a task, counting from 1.
func (r *rig) prompt(task llm.Task, n int) string {
	r.t.Helper()
	require.GreaterOrEqual(r.t, r.asked(task), n)
	return r.model.Requests(task)[n-1].Prompt
}

// Pieces of pages and of code that many tests use.
const (
	out       = `<p id=o>idle</p>`
	payButton = `<button onclick="o.textContent='Paid';fetch('/paid')">Pay</button>`
	buyButton = `<button onclick="o.textContent='Paid';fetch('/paid')">Buy</button>`
	clickPay  = `await page.getByRole('button', { name: 'Pay' }).click();`
	clickBuy  = `await page.getByRole('button', { name: 'Buy' }).click();`
	isPaid    = `the status is "Paid"`
	checkPaid = `await expect(page.locator('#o')).toHaveText('Paid');`
)
