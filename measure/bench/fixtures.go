package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

//go:embed app/*.html app/*.css
var pages embed.FS

// fixtures are the servers and files that workloads run against.
type fixtures struct {
	dir, browser     string
	stops            []func() // called when the benchmark ends, the last first
	bundled, crowded bool

	mu    sync.Mutex
	shown []float64
}

// serve starts a server that lasts until the benchmark ends, and returns its address.
func (f *fixtures) serve(h http.Handler) string {
	server := httptest.NewServer(h)
	f.stops = append(f.stops, server.Close)
	return server.URL
}

func (f *fixtures) close() {
	for _, stop := range slices.Backward(f.stops) {
		stop()
	}
}

func (f *fixtures) app() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /app/", http.FileServerFS(pages))
	mux.HandleFunc("GET /tasks.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(f.dir, "tasks.js"))
	})
	serveBooks(mux)
	mux.HandleFunc("POST /shown", func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if err := json.NewDecoder(r.Body).Decode(&f.shown); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	})
	return mux
}

func htmlPage(body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>", body) })
}

// latencies hold back every response of a workload's server.
var latencies = map[string]time.Duration{"latency": 50 * time.Millisecond}

func delayed(h http.Handler, by time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(by)
		h.ServeHTTP(w, r)
	})
}

// takeShown returns the moments that late.html has reported since the last call.
func (f *fixtures) takeShown() (shown []float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	shown, f.shown = f.shown, nil
	return shown
}

// job writes the step files of count tests, which all take the same steps in the app.
func (f *fixtures) job(name string, count int, steps ...step) (job, error) {
	j := job{CacheRoot: filepath.Join(f.dir, name), UploadRoot: f.dir}
	steps = slices.Clone(steps)
	url := f.serve(delayed(f.app(), latencies[name]))
	for i := range count {
		t := test{Key: fmt.Sprintf("Test%d", i), URL: url, Steps: slices.Clone(steps)}
		for k := range t.Steps {
			if err := t.Steps[k].save(j.CacheRoot, t.Key); err != nil {
				return job{}, err
			}
		}
		if i == 0 {
			if err := f.watch(j, t, steps); err != nil {
				return job{}, err
			}
		}
		j.Tests = append(j.Tests, t)
	}
	return j, nil
}

var noteLines = regexp.MustCompile(`(?m)^// step\d*\..*\n`)

// watch runs a test outside strict mode, and gives steps the header lines that a first run leaves.
func (f *fixtures) watch(j job, t test, steps []step) error {
	j.FirstRun, j.UsualTimeouts, j.Browser = true, true, f.browser
	_, err := replay(j, t, true)
	f.takeShown()
	if err = errors.Join(err, prettyplay.Shutdown()); err != nil {
		return err
	}
	for i, s := range t.Steps {
		file, err := os.ReadFile(s.File)
		if err != nil {
			return err
		}
		steps[i].notes = strings.Join(noteLines.FindAllString(string(file), -1), "")
	}
	return nil
}

// save writes the step's file. The store's locked, atomic writes would be too
// slow for a crowded cache.
func (s *step) save(root, key string) error {
	typ, text := cache.Action, cmp.Or(s.text, s.Sentence)
	if s.Assertion {
		typ = cache.Assertion
	}
	s.File, s.Use = stepFile(root, key, typ, text), 1
	if err := os.MkdirAll(filepath.Dir(s.File), 0o755); err != nil {
		return err
	}
	const layout = "// prettyplay step v2\n// key: %q\n// type: %q\n// text: %q\n// by: \"custom\"\n%s\n" +
		"async function step({ page, expect, params, secrets }) {\n  %s\n}\n"
	return os.WriteFile(s.File, fmt.Appendf(nil, layout, key, typ, text, s.notes, s.code), 0o644)
}

func stepFile(root, key string, typ cache.Type, text string) string {
	return filepath.Join(root, cache.Folder(key), cache.Address(key, typ, text)+".js")
}

// crowd gives the cache at root 100,000 entries under 10,000 other keys.
func (f *fixtures) crowd(root string) error {
	if f.crowded {
		return nil
	}
	f.crowded = true
	for i := range 100_000 {
		s := step{Sentence: fmt.Sprint("step ", i)}
		if err := s.save(root, fmt.Sprint("TestOther", i/10)); err != nil {
			return err
		}
	}
	return nil
}

// bundle makes the production build of the React app.
func (f *fixtures) bundle() error {
	if f.bundled {
		return nil
	}
	f.bundled = true
	out, err := exec.Command("node_modules/.bin/esbuild", "measure/bench/app/tasks.jsx",
		"--bundle", "--minify", "--jsx=automatic", "--outfile="+filepath.Join(f.dir, "tasks.js")).CombinedOutput()
	if err != nil {
		return fmt.Errorf("bundling the React app (has `scripts/setup.sh node libraries` been run?): %w\n%s", err, out)
	}
	return nil
}
