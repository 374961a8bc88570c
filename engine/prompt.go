package engine

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	pagemodel "github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/script"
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

// asData marks text that a page may have written, which cannot close the mark.
func asData(text string) string {
	return "<data>\n" + dataTag.ReplaceAllString(strings.TrimSpace(text), "&lt;$1") + "\n</data>"
}

// Bounds on what a prompt repeats of the past.
const (
	maxEarlierSteps = 15
	maxErrorBytes   = 2000
	maxTraceCalls   = 30
)

// view is the page as a model sees it.
type view struct {
	URL, Snapshot string
	// Gone has the lines of what has come and gone since the last action.
	Gone       string
	Reloaded   bool
	screenshot []byte
	model      pagemodel.Model // only of an action that will be reviewed
}

// trace is a step's code and what its last run did.
type trace struct {
	Type, Instruction, Code, Calls, Error string
}

// promptData is what the prompts are made from. Everything in it but the
// author's own words is scrubbed.
type promptData struct {
	Instruction, Type, Goal string
	Captures                []string
	Tagged                  string // the sentence with its capture tags
	Earlier                 []string
	Page                    view
	AppURL                  string
	GenerationPrompt        string
	ClassificationPrompt    string

	Old      *trace
	Verdict  failure.Verdict
	Redone   bool
	Attempts []pastAttempt
	HalfRun  string
	Guidance string
	// SoFar is the parts that have run, and MayContinue says that the reply may be another.
	SoFar       string
	MayContinue bool

	Ran     trace   // for a verdict or a review
	Changes string  // what an action under review did to the snapshot
	Again   bool    // the last reply could not be read
	Steps   []trace // for a diagnosis
}

type pastAttempt struct{ Guidance, Code, Error string }

func (s adviser) promptData(v view) promptData {
	d := promptData{
		Instruction: s.shownInstruction(), Type: string(s.typ()), Captures: s.prepared.Captures, Tagged: s.Sentence(), Page: v,
		AppURL: s.cfg.Hide.Scrub(s.cfg.Settings.AppURL), Verdict: s.verdict, Redone: s.Writer().redone,
		GenerationPrompt: s.cfg.Settings.GenerationPrompt, ClassificationPrompt: s.cfg.Settings.ClassificationPrompt,
	}
	for _, c := range s.halfRun {
		d.HalfRun += s.cfg.Hide.Scrub(c.Op.String()) + "\n"
	}
	if s.req.Group != nil {
		d.Goal = s.req.Group.Goal
	}
	for _, earlier := range s.engine.done {
		if earlier.number < s.number {
			d.Earlier = append(d.Earlier, fmt.Sprintf("%s: %s", earlier.typ(), earlier.shownInstruction()))
		}
	}
	d.Earlier = d.Earlier[max(0, len(d.Earlier)-maxEarlierSteps):]
	if s.old != nil {
		d.Old = &trace{Code: s.shown(s.old.Code), Error: s.errorText(s.old.Run.Err)}
	}
	for _, a := range s.Writer().history {
		d.Attempts = append(d.Attempts, pastAttempt{s.cfg.Hide.Redact(a.Guidance), s.shown(a.Code), s.errorText(a.Err)})
	}
	return d
}

func (s adviser) errorText(err error) string {
	if err == nil {
		return ""
	}
	return shorten(lineNumber.ReplaceAllString(s.cfg.Hide.Scrub(err.Error()), "at: "), maxErrorBytes)
}

// lineNumber counts in the step's file, which the model does not see.
var lineNumber = regexp.MustCompile(`(?m)^line \d+: `)

// changes returns what has happened between two views of the page.
func changes(before, after view, scrub func(string) string) string {
	// Some credentials are known by being a whole text, and others by the name before them.
	before.model.Reword(scrub)
	after.model.Reword(scrub)
	c := pagemodel.Compare(before.model, after.model)
	var parts []string
	add := func(sign string, limit int, lines ...string) {
		if len(lines) > 0 {
			parts = append(parts, shorten(scrub(sign+strings.Join(lines[:min(len(lines), limit)], "\n"+sign)), limit))
		}
	}
	if after.Reloaded {
		parts = append(parts, "(the page has reloaded)")
	}
	if after.URL != before.URL {
		parts = append(parts, "+ URL: "+after.URL)
	}
	add("+ ", maxErrorBytes, c.Came...)
	add("- ", maxErrorBytes/4, c.Went...)
	add("> ", maxErrorBytes/4, c.Moved...)
	return cmp.Or(strings.Join(parts, "\n"), "nothing, so far")
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func (s adviser) trace() trace {
	var lines []string
	for _, c := range s.run.Trace {
		if c.Retried || c.Local || len(lines) == maxTraceCalls {
			continue
		}
		line := c.Op.String()
		if c.Err != nil {
			line += " failed"
		} else if c.Op.Class == op.Read {
			line += " gave " + op.Source(c.Value)
		}
		lines = append(lines, shorten(s.cfg.Hide.Scrub(line), 300))
	}
	return trace{
		Type: string(s.typ()), Instruction: s.shownInstruction(),
		Code: s.shown(s.code), Calls: strings.Join(lines, "\n"), Error: s.errorText(s.run.Err),
	}
}
