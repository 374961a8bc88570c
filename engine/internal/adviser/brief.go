package adviser

import (
	"cmp"
	"embed"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	pagemodel "github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

//go:embed prompts
var promptFiles embed.FS

// prompts holds TASK.system.txt and TASK.txt for each task. Replay never parses them.
var prompts = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"data":  asData,
		"inc":   func(i int) int { return i + 1 },
		"sheet": script.Sheet,
		"trim":  strings.TrimSpace,
	}).ParseFS(promptFiles, "prompts/*.txt"))
})

var dataTag = regexp.MustCompile(`(?i)<(\s*/?\s*data\b)`)

// asData wraps text that a page may have written in <data> tags, and escapes any such tag inside it.
func asData(text string) string {
	return "<data>\n" + dataTag.ReplaceAllString(strings.TrimSpace(text), "&lt;$1") + "\n</data>"
}

// Bounds on what a prompt repeats: the bytes of an error or another such text, and the calls of a run.
const (
	MaxText  = 2000
	maxCalls = 30
)

// View is the page as a model sees it.
type View struct {
	URL, Snapshot string
	// Gone has the lines of what has come and gone since the last action.
	Gone       string
	Reloaded   bool
	Screenshot []byte
	Model      pagemodel.Model // only of an action that will be reviewed
}

// Trace is a step's code and what its last run did.
type Trace struct {
	Type, Instruction, Code, Calls, Error string
}

// Brief is what the prompts are made from. Everything in it but the
// author's own words is scrubbed.
type Brief struct {
	Instruction, Type, Goal string
	Captures                []string
	Tagged                  string // the sentence with its capture tags
	Earlier                 []string
	Page                    View
	AppURL                  string
	GenerationPrompt        string
	ClassificationPrompt    string

	Old      *Trace
	Verdict  failure.Verdict
	Redone   bool
	Attempts []Attempt
	HalfRun  string
	Guidance string
	// SoFar is the parts that have run, and MayContinue says that the reply may be another.
	SoFar       string
	MayContinue bool

	Ran     Trace   // for a verdict or a review
	Changes string  // what an action under review did to the snapshot
	Again   bool    // the last reply could not be read
	Steps   []Trace // for a diagnosis
}

// Attempt is code that has failed, and what the engineer said before it.
type Attempt struct{ Guidance, Code, Error string }

// ErrorText returns an error as a prompt shows it.
func ErrorText(hide *secret.Set, err error) string {
	if err == nil {
		return ""
	}
	return clip.Bytes(lineNumber.ReplaceAllString(hide.Scrub(err.Error()), "at: "), MaxText)
}

// lineNumber finds a line number of the step's file. The model never sees that file, so the number would mislead it.
var lineNumber = regexp.MustCompile(`(?m)^line \d+: `)

// Changes returns what has happened between two views of the page.
func Changes(before, after View, scrub func(string) string) string {
	// Scrub twice: some credentials are recognised only as a node's whole text, and others only after their label in a line.
	before.Model.Reword(scrub)
	after.Model.Reword(scrub)
	c := pagemodel.Compare(before.Model, after.Model)
	var parts []string
	add := func(sign string, limit int, lines ...string) {
		if len(lines) > 0 {
			parts = append(parts, clip.Bytes(scrub(sign+strings.Join(lines[:min(len(lines), limit)], "\n"+sign)), limit))
		}
	}
	if after.Reloaded {
		parts = append(parts, "(the page has reloaded)")
	}
	if after.URL != before.URL {
		parts = append(parts, "+ URL: "+after.URL)
	}
	add("+ ", MaxText, c.Came...)
	add("- ", MaxText/4, c.Went...)
	add("> ", MaxText/4, c.Moved...)
	return cmp.Or(strings.Join(parts, "\n"), "nothing, so far")
}

// Calls returns the calls of a run as a prompt shows them.
func Calls(hide *secret.Set, run script.Result) string {
	var lines []string
	for _, c := range run.Trace {
		if c.Retried || c.Local || len(lines) == maxCalls {
			continue
		}
		line := c.Op.String()
		if c.Err != nil {
			line += " failed"
		} else if c.Op.Class == op.Read {
			line += " gave " + op.Source(c.Value)
		}
		lines = append(lines, clip.Bytes(hide.Scrub(line), 300))
	}
	return strings.Join(lines, "\n")
}
