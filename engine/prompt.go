package engine

import (
	"context"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/aymanbagabas/go-udiff"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/llm"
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
	screenshot    []byte
}

// trace is a step's code and what its last run did.
type trace struct {
	Type, Instruction, Code, Calls, Error string
}

// promptData is what the prompts are made from. Everything in it but the
// author's own words is redacted.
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

	Ran     trace   // for a verdict or a review
	Changes string  // what an action under review did to the snapshot
	Again   bool    // the last reply could not be read
	Steps   []trace // for a diagnosis
}

type pastAttempt struct{ Guidance, Code, Error string }

func (e *Engine) promptData(s *Step, v view) promptData {
	d := promptData{
		Instruction: strings.TrimSpace(s.prepared.Instruction), Type: string(s.typ()), Captures: s.prepared.Captures, Tagged: s.sentence(), Page: v,
		AppURL: e.cfg.Hide.Redact(e.cfg.Settings.AppURL), Verdict: s.verdict, Redone: s.redone,
		GenerationPrompt: e.cfg.Settings.GenerationPrompt, ClassificationPrompt: e.cfg.Settings.ClassificationPrompt,
	}
	for _, c := range s.halfRun {
		d.HalfRun += e.cfg.Hide.Redact(c.Op.String()) + "\n"
	}
	if s.req.Group != nil {
		d.Goal = s.req.Group.Goal
	}
	for _, earlier := range e.done {
		if earlier.number < s.number {
			d.Earlier = append(d.Earlier, fmt.Sprintf("%s: %s", earlier.typ(), strings.TrimSpace(earlier.prepared.Instruction)))
		}
	}
	d.Earlier = d.Earlier[max(0, len(d.Earlier)-maxEarlierSteps):]
	if s.old != nil {
		d.Old = &trace{Code: e.shown(s, s.old.Code), Error: e.errorText(s.old.Run.Err)}
	}
	for _, a := range s.history {
		d.Attempts = append(d.Attempts, pastAttempt{e.cfg.Hide.Redact(a.Guidance), e.shown(s, a.Code), e.errorText(a.Err)})
	}
	return d
}

func (e *Engine) errorText(err error) string {
	if err == nil {
		return ""
	}
	return shorten(lineNumber.ReplaceAllString(e.cfg.Hide.Redact(err.Error()), "at: "), maxErrorBytes)
}

// lineNumber counts in the step's file, which the model does not see.
var lineNumber = regexp.MustCompile(`(?m)^line \d+: `)

// changes returns the lines in which two views of the page differ.
func changes(before, after view) string {
	var came, went []string
	diff := udiff.Unified("", "", "URL: "+before.URL+"\n"+before.Snapshot+"\n", "URL: "+after.URL+"\n"+after.Snapshot+"\n")
	for line := range strings.Lines(diff) {
		if text := line[:1] + " " + strings.TrimSpace(line[1:]); line[0] == '+' && !strings.HasPrefix(line, "+++") {
			came = append(came, text)
		} else if line[0] == '-' && !strings.HasPrefix(line, "---") {
			went = append(went, text)
		}
	}
	if len(came)+len(went) == 0 {
		return "nothing, so far"
	}
	return shorten(strings.Join(came, "\n"), maxErrorBytes) + "\n" + shorten(strings.Join(went, "\n"), maxErrorBytes/4)
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func (e *Engine) traceOf(s *Step) trace {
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
		lines = append(lines, shorten(e.cfg.Hide.Redact(line), 300))
	}
	return trace{
		Type: string(s.typ()), Instruction: strings.TrimSpace(s.prepared.Instruction),
		Code: e.shown(s, s.code), Calls: strings.Join(lines, "\n"), Error: e.errorText(s.run.Err),
	}
}

func (e *Engine) ask(ctx context.Context, task llm.Task, data promptData) (string, error) {
	var system, prompt strings.Builder
	if err := prompts().ExecuteTemplate(&system, string(task)+".system.txt", nil); err != nil {
		return "", err
	}
	if err := prompts().ExecuteTemplate(&prompt, string(task)+".txt", data); err != nil {
		return "", err
	}
	return e.cfg.Model.Ask(ctx, llm.Request{
		Task: task, System: system.String(), Prompt: prompt.String(), Screenshot: data.Page.screenshot, Sentence: data.Instruction,
	})
}

// view takes the page as it is.
func (e *Engine) view(ctx context.Context, s *Step) (view, error) {
	session := e.page.live()
	snapshot, err := session.Snapshot(ctx, s.prepared.Instruction)
	v := view{URL: shorten(e.cfg.Hide.Redact(session.URL()), maxErrorBytes), Snapshot: e.cfg.Hide.Redact(snapshot)}
	if err == nil && e.cfg.Settings.SendScreenshots {
		v.screenshot, err = session.Screenshot(ctx)
	}
	return v, err
}

// look takes the page that code is to be written for. What a step only reads may
// be fleeting, so for such a step the page stays frozen from here on.
func (e *Engine) look(ctx context.Context, s *Step) (view, error) {
	session := e.page.live()
	if s.judges() {
		if err := e.page.still(ctx, briefSettle); err != nil {
			return view{}, err
		}
		v, err := e.view(ctx, s)
		missing := func(value sentence.Value) bool {
			return value.Quoted && !strings.Contains(strings.ToLower(v.URL+v.Snapshot), strings.ToLower(value.Text))
		}
		if err != nil || !slices.ContainsFunc(sentence.Read(s.prepared).Values, missing) {
			return v, err
		}
		// What the sentence quotes is not there yet, so the page may still be loading.
		session.Thaw()
		if err := e.page.still(ctx, briefSettle); err != nil {
			return view{}, err
		}
		return e.view(ctx, s)
	}
	session.Thaw()
	session.Settle(ctx, longSettle)
	return e.view(ctx, s)
}
