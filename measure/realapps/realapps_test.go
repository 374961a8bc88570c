package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// page is an app of one page.
type page string

func (p page) version() string { return string(p) }

func (p page) start(context.Context) (string, func(), error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, string(p)) }))
	return server.URL, server.Close, nil
}

// Each control is 40 pixels high.
const drinks page = `<!doctype html><style>body { margin: 0 } body > * { display: block; box-sizing: border-box; width: 200px; height: 40px }</style>
<button onclick="out.textContent = 'Steeping'">Tea</button>
<button onclick="if (confirm('Sure?')) out.textContent = 'Brewing'">Coffee</button>
<input aria-label="Name" value="Bob">
<select aria-label="Size"><option>Small<option>Large</select>
<h1 id="out">Waiting</h1>`

func measure(t *testing.T, text string) report {
	t.Helper()
	tests, err := parse(text)
	require.NoError(t, err)
	m := measurement{timeout: 2 * time.Second, references: t.TempDir(), replay: true}
	r, err := m.test(t.Context(), file{app: drinks}, tests[0])
	require.NoError(t, err)
	return r
}

func TestAWholeTestIsReplayed(t *testing.T) {
	t.Parallel()
	r := measure(t, `=== order
		do open /
		no the heading is "Brewing"
		do type "Ada" into Name
		   by click 100 100
		   by press Control+a
		   by type Ada
		do select Large in Size
		   by choose 100 140 Large
		ok the heading is "Waiting"`)
	assert.True(t, r.whole(), r.describe(true))
}

func TestEachOutcomeIsCountedAndSpoilsNoOther(t *testing.T) {
	t.Parallel()
	r := measure(t, `=== order
		do open /
		do make it so
		   by click 100 20
		ok the heading is "Steeping"
		do click Tea
		   by accept
		   by click 100 60
		no the heading is "Brewing"
		ok the heading is "Spilled"`)
	var outcomes []outcome
	for _, result := range r.results {
		outcomes = append(outcomes, result.outcome)
	}
	assert.Equal(t, []outcome{right, missed, right, differs, wrongGreen, blamed}, outcomes, r.describe(true))
	var all tally
	all.add(r)
	assert.Equal(t, tally{worked: share{2, 5}, onPage: share{1, 4}, tests: share{0, 1}, falseSentences: 1, wrongGreens: 2, blamed: 1}, all)
}

func TestTheDriverTellsOnlyWhatAPersonSees(t *testing.T) {
	t.Parallel()
	d := driver{app: drinks, session: t.TempDir()}
	defer d.leave()
	r := d.answer(t.Context(), []string{"reset", "click 100 60", "choose 100 140 Huge", "quit"})
	screen := filepath.Join(d.session, "screen.png")
	assert.Equal(t, reply{
		Lines: []string{`The browser's own confirm box said "Sure?", and was dismissed. To accept it, put accept before that line.`, "address bar: /", screen},
		Error: "by choose 100 140 Huge: the dropdown offers no such option",
	}, r)
	assert.FileExists(t, screen)
}

func TestBadLinesAreRefused(t *testing.T) {
	for _, line := range []string{"by click 5", "by click 5 720", "by click 5 5 5", "by press Hyper", "by open elsewhere", "by fly", "maybe so", "ok"} {
		_, err := parse("=== a\ndo open /\n" + line)
		assert.ErrorContains(t, err, "line 3", line)
	}
}

func TestTheAppsTestsParse(t *testing.T) {
	paths, err := filepath.Glob("apps/*/*.tests")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = parse(string(text))
		assert.NoError(t, err, path)
	}
}
