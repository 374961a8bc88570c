//go:build unix

package scripts

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
)

// read returns the text of a file, given its path in the repository.
func read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("..", name))
	require.NoError(t, err)
	return string(text)
}

// files returns the paths in the repository that end in one of the extensions. It leaves out test data and installed tools.
func files(t *testing.T, extensions ...string) (names []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || entry.Name() == "node_modules" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if !entry.IsDir() && slices.Contains(extensions, path.Ext(name)) {
			names = append(names, name)
		}
		return nil
	}))
	return names
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// example is a block of code on a page of the manual.
type example struct {
	page, code string
	line       int
}

// examples returns the blocks of code in language on a page.
func examples(t *testing.T, page, language string) (found []example) {
	text := read(t, page)
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		if text[at[2]:at[3]] == language {
			found = append(found, example{page, text[at[4]:at[5]], strings.Count(text[:at[4]], "\n") + 1})
		}
	}
	return found
}

// allExamples returns the blocks of code in language in the README and under docs.
func allExamples(t *testing.T, language string) (found []example) {
	for _, page := range files(t, ".md") {
		if page == "README.md" || strings.HasPrefix(page, "docs/") {
			found = append(found, examples(t, page, language)...)
		}
	}
	require.NotEmpty(t, found)
	return found
}

// block returns the first block of code in language that follows heading on a page of the manual.
func block(t *testing.T, page, heading, language string) string {
	before, _, found := strings.Cut(read(t, page), heading+"\n")
	require.True(t, found, "%s has no %s", page, heading)
	all := examples(t, page, language)
	i := slices.IndexFunc(all, func(e example) bool { return e.line > strings.Count(before, "\n") })
	require.GreaterOrEqual(t, i, 0, "%s has no %s under %s", page, language, heading)
	return all[i].code
}

// exampleHeader has the imports and the names that a Go example may use without declaring them.
const exampleHeader = `package manual

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/suite"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

var _ = []any{errors.New, http.Error, httptest.NewServer, time.Now, suite.Run, shop.New, llm.Generate, llmtest.New}

var (
	t                *testing.T
	play             *prettyplay.Play
	appURL, password string
	freshAddress     func() string
	askGateway       func(ctx context.Context, system, prompt string) (string, error)
)
`

// TestTheManualsGoExamplesCompile builds them all as one package. An error names the page and its line.
func TestTheManualsGoExamplesCompile(t *testing.T) {
	repo, err := filepath.Abs("..")
	require.NoError(t, err)
	var source strings.Builder
	source.WriteString(exampleHeader)
	for _, e := range allExamples(t, "go") {
		code := fmt.Sprintf("\n//line %s:%d\n%s", filepath.Join(repo, e.page), e.line, e.code)
		if !strings.HasPrefix(e.code, "func ") && !strings.HasPrefix(e.code, "type ") {
			code = "func _() {" + code + "}\n"
		}
		source.WriteString(code)
	}

	// The overlay puts the package inside this module without writing to the repository.
	dir := t.TempDir()
	file, overlay := filepath.Join(dir, "manual.go"), filepath.Join(dir, "overlay.json")
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(repo, "docs", "manual.go"): file}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(source.String()), 0o600))
	require.NoError(t, os.WriteFile(overlay, replace, 0o600))
	mustShell(t, repo, `go build -overlay "$OVERLAY" ./docs`, "OVERLAY="+overlay)
}

func TestTheManualsSettingsLoad(t *testing.T) {
	for _, e := range allExamples(t, "toml") {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/app\n"), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "prettyplay.toml"), []byte(e.code), 0o600))
		_, err := config.Load(dir, "TestCheckout", nil)
		assert.NoError(t, err, "%s:%d", e.page, e.line)
	}
}

// TestTheManualsLinks follows each link in a Markdown file, and each mention of a page in a comment or a message.
func TestTheManualsLinks(t *testing.T) {
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\pL\pN_ -]`)
	prose := func(page string) string { return fenced.ReplaceAllString(read(t, page), "") }
	follow := func(from, target, anchor string) {
		if _, err := os.Stat(filepath.Join("..", target)); err != nil {
			t.Errorf("%s names %s, which does not exist", from, target)
			return
		}
		isAnchor := func(title []string) bool { // as GitHub makes one from a heading
			return anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
		}
		if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(prose(target), -1), isAnchor) {
			t.Errorf("%s links to #%s, which %s does not have", from, anchor, target)
		}
	}

	link := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]+))?\)`) // with no colon, so not a URL
	for _, page := range files(t, ".md") {
		for _, found := range link.FindAllStringSubmatch(prose(page), -1) {
			target := page
			if found[1] != "" {
				target = path.Join(path.Dir(page), found[1])
			}
			follow(page, target, found[2])
		}
	}
	mention := regexp.MustCompile(`\b(docs/[\w/-]+\.md)(?:#([\w-]+))?`)
	for _, name := range files(t, ".md", ".go", ".js", ".sh") {
		for _, found := range mention.FindAllStringSubmatch(read(t, name), -1) {
			follow(name, found[1], found[2])
		}
	}
}
