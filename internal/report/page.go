package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"html/template"
	"image"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// layout is the page's templates, ready for use.
type layout struct {
	templates *template.Template
	// head is all that comes before the first test.
	head    []byte
	version uint32
}

// page is lazy, since most test binaries write no report.
var page = sync.OnceValue(func() layout {
	templates := template.Must(template.New("").Funcs(template.FuncMap{
		"rank": rank, "count": countSteps, "duration": duration, "picture": picture,
		"diff": diffLines, "share": share, "relative": config.RelativePath, "words": words, "opens": opensGroup,
		"problems": problems, "address": address, "suspect": suspect, "result": Record.result, "describe": describe,
		"failures": failuresOf, "explain": explain, "outside": outside, "link": stepID, "hasModel": hasModel,
		"requests": sorted[Request], "console": sorted[Message], "pair": func(a, b any) [2]any { return [2]any{a, b} },
	}).Parse(pageHTML))
	// A browser hashes the script after it has turned CRLF into LF.
	script := strings.ReplaceAll(pageJS, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	var head bytes.Buffer
	err := templates.ExecuteTemplate(&head, "head", map[string]any{
		"CSS": template.CSS(pageCSS), "JS": template.JS(script), "Hash": base64.StdEncoding.EncodeToString(hash[:]),
	})
	if err != nil {
		panic(err) // the template and its data are constants
	}
	return layout{templates, head.Bytes(), crc32.ChecksumIEEE([]byte(pageHTML + pageCSS + pageJS))}
})

func (l layout) writeTest(w io.Writer, r Record) error {
	return l.templates.ExecuteTemplate(w, "test", r)
}

// countSteps counts the passed steps whose code came from source. A steered step counts as healed, and a borrowed one as generated.
func countSteps(r Record, source event.Source) int {
	n := 0
	for _, s := range r.Steps {
		if s.Status == Passed && (s.Source == source || s.Source == event.Steered && source == event.FromHeal ||
			s.Source == event.Borrowed && source == event.Generated) {
			n++
		}
	}
	return n
}

func opensGroup(steps []Step, i int) bool {
	return steps[i].Group != "" && (i == 0 || steps[i-1].Group != steps[i].Group)
}

// problems counts a step's failed requests and the errors in its console.
func problems(s Step) (labels []string) {
	count := func(n int, noun string) {
		if n == 1 {
			labels = append(labels, "1 "+noun)
		} else if n > 1 {
			labels = append(labels, fmt.Sprintf("%d %ss", n, noun))
		}
	}
	count(len(slices.DeleteFunc(slices.Clone(s.Requests), func(r Request) bool { return !r.Failed() })), "failed request")
	count(len(slices.DeleteFunc(slices.Clone(s.Console), func(m Message) bool { return !m.Failed() })), "page error")
	return labels
}

// suspect reports whether step i of a failed test is the last passing step that had failed requests or page errors.
func suspect(r Record, i int) bool {
	hadProblems := func(s Step) bool { return s.Status == Passed && len(problems(s)) > 0 }
	return r.result() == Failed && hadProblems(r.Steps[i]) && !slices.ContainsFunc(r.Steps[i+1:], hadProblems)
}

// address leaves the app's own origin out of a URL.
func address(r Record, full string) string {
	if app, err := url.Parse(r.Settings.AppURL); err == nil {
		if path, ok := strings.CutPrefix(full, app.Scheme+"://"+app.Host+"/"); ok {
			return "/" + path
		}
	}
	return full
}

func duration(ms float64) string {
	switch {
	case ms < 9.95:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 999.5:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}

// share returns a step's time as a percentage of the slowest step's.
func share(steps []Step, ms float64) int {
	slowest := 1.0
	for _, s := range steps {
		slowest = max(slowest, s.Millis)
	}
	return int(100 * ms / slowest)
}

// picture returns the attributes of a screenshot. With its size known, nothing moves when it
// loads. As a URL, the template would escape every + of the base64.
func picture(data []byte) template.HTMLAttr {
	size, _, _ := image.DecodeConfig(bytes.NewReader(data)) // a damaged one takes no room
	return template.HTMLAttr(fmt.Sprintf(`width="%d" height="%d" src="data:%s;base64,%s"`,
		size.Width, size.Height, http.DetectContentType(data), base64.StdEncoding.EncodeToString(data)))
}

func words(label string) string { return strings.ReplaceAll(label, "_", " ") }

func stepID(r Record, s Step) string { return fmt.Sprintf("%s-step-%d", r.ID(), s.Number) }

// describe returns the words for the mark of a test or a step.
func describe(status Status) string {
	if status == stepsPassed {
		return "its steps passed"
	}
	return string(status)
}

// hasModel reports whether the test had a model. Older records lack the Model field, so their token counts are used.
func hasModel(r Record) bool { return r.Model || r.Usage.InputTokens+r.Usage.OutputTokens > 0 }

// lines are requests or console messages, split into those worth attention and the rest.
type lines[T any] struct{ Notable, Ordinary []T }

func sorted[T interface{ notable() bool }](all []T) (l lines[T]) {
	for _, line := range all {
		if line.notable() {
			l.Notable = append(l.Notable, line)
		} else {
			l.Ordinary = append(l.Ordinary, line)
		}
	}
	return l
}

func (r Request) notable() bool { return r.Failed() || r.Status == 0 }
func (m Message) notable() bool { return m.Failed() }

type diffLine struct{ Class, Text string }

// diffLines classes the lines of a unified diff, leaving out its file names.
func diffLines(diff string) []diffLine {
	classes := map[byte]string{'+': "added", '-': "removed", '@': "hunk"}
	var lines []diffLine
	for line := range strings.Lines(diff) {
		if len(lines) > 0 || !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "+++ ") {
			lines = append(lines, diffLine{classes[line[0]], strings.TrimSuffix(line, "\n")})
		}
	}
	return lines
}
