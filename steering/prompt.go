// Package steering is the prompt at which an engineer works a live page: that of prettyplay try
// and record, of Pause, and of a step that is stuck.
//
// go test gives a test no standard input, so the prompt opens the controlling
// terminal itself. It is wired together by package prettyplay and by the command, and
// is not for other callers: the compatibility promise does not cover it.
package steering

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/suggest"
)

// prompt reads lines, and answers each. A line is a command or a sentence.
type prompt struct {
	trial    *engine.Trial
	commands []command
	// sentence answers a line that is no command.
	sentence func(ctx context.Context, line engine.Line) reply
	// between wraps each use of the page. A recorder sets it, so that it does not record what the prompt itself does.
	between func(ctx context.Context, do func())

	terminal *terminal // nil if the lines come from in
	in       *bufio.Reader
	out      io.Writer
	asJSON   bool

	mu     sync.Mutex // guards replies, which a recorder sends too
	failed bool       // some line has failed
	over   bool
	// unproved holds the recorded sentences that could not be run, keyed by the number of lines that came before them.
	unproved map[int][]string
	// fixed is the number of lines that cannot be undone.
	fixed int
	// halfDone says that the last sentence failed after it had acted.
	halfDone bool
}

func newPrompt(trial *engine.Trial) *prompt {
	p := &prompt{trial: trial, between: func(_ context.Context, do func()) { do() }, unproved: map[int][]string{}}
	p.sentence, p.commands = p.run, p.lookingCommands()
	return p
}

// takeTerminal waits for the terminal, and opens it for this prompt. The caller closes it.
func (p *prompt) takeTerminal(ctx context.Context) (err error) {
	if p.terminal, err = openTerminal(ctx); err != nil {
		return err
	}
	p.out, p.terminal.mask = p.terminal, p.masked
	p.terminal.names = func() (names []string) {
		for _, c := range p.commands {
			names = append(names, "/"+c.name)
		}
		p.between(ctx, func() {
			if survey, err := p.trial.Survey(ctx); err == nil {
				names = append(names, slices.DeleteFunc(suggest.Names(survey.Page), func(name string) bool { return p.masked(name) != name })...)
			}
		})
		return names
	}
	return nil
}

func (p *prompt) masked(line string) string { return p.trial.Hide().Redact(p.trial.Masked(line)) }

// hold reads and answers lines until input ends or a line quits. Ctrl-C stops the running line; with no terminal, the prompt too.
func (p *prompt) hold(ctx context.Context, label string) {
	for !p.over && ctx.Err() == nil {
		line, err := p.read(ctx, label)
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line != "" && !strings.HasPrefix(line, "#") && (err == nil || p.terminal == nil) {
			running, stop := signal.NotifyContext(ctx, os.Interrupt)
			p.between(running, func() { p.show(p.answer(running, line)) })
			stop()
		}
		if err != nil {
			return
		}
	}
}

func (p *prompt) read(ctx context.Context, label string) (line string, err error) {
	if p.terminal != nil {
		return p.terminal.ask(ctx, label)
	}
	return untilDone(ctx, func() (string, error) { return p.in.ReadString('\n') })
}

// untilDone waits for a read, which cannot itself be canceled.
func untilDone(ctx context.Context, read func() (string, error)) (string, error) {
	type reading struct {
		line string
		err  error
	}
	done := make(chan reading, 1)
	go func() {
		line, err := read()
		done <- reading{strings.TrimSpace(line), err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (p *prompt) answer(ctx context.Context, text string) reply {
	if c, argument, isCommand := p.commandFor(text); isCommand {
		r := c.do(ctx, argument)
		r.Sentence, r.Type = text, "command"
		return r
	}
	line, err := p.lineOf(text)
	if err != nil {
		return reply{Sentence: text, Type: "action", Error: err.Error()}
	}
	return p.sentence(ctx, line)
}

// lineOf reads a sentence. It may come after "step:" or "expect:", or in a JSON object with its type and its code.
func (p *prompt) lineOf(text string) (line engine.Line, err error) {
	given := struct{ Sentence, Type, Code string }{Sentence: text}
	if strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(text, "{"), " "), `"`) && text[0] == '{' {
		given.Sentence = ""
		if err := json.Unmarshal([]byte(text), &given); err != nil {
			return line, fmt.Errorf("the line is no JSON object: %w", err)
		}
	}
	for prefix, kind := range map[string]string{"step:": "action", "expect:": "assertion"} {
		if rest, found := strings.CutPrefix(given.Sentence, prefix); found {
			given.Sentence, given.Type = rest, kind
		}
	}
	line = engine.Line{Sentence: p.trial.Masked(strings.TrimSpace(given.Sentence)), Code: given.Code}
	line.Assertion = given.Type == "assertion" || given.Type == "" && p.trial.IsCheck(line.Sentence)
	switch {
	case !slices.Contains([]string{"", "action", "assertion"}, given.Type):
		err = fmt.Errorf(`the type is %q; it may be "action" or "assertion"`, given.Type)
	case line.Sentence == "":
		err = errors.New("the sentence is empty")
	}
	return line, err
}

// mostChanges bounds the lines about what an action has changed.
const mostChanges = 8

// run runs a sentence, and says what it has changed.
func (p *prompt) run(ctx context.Context, line engine.Line) reply {
	before, address := p.model(ctx, line)
	out := p.trial.Run(ctx, line)
	r := replyTo(line, out)
	p.halfDone = out.HalfDone || p.halfDone && out.Err != nil
	if ctx.Err() != nil && out.Err != nil {
		r.Error = "it was interrupted" + map[bool]string{true: "\n" + alreadyActed}[out.HalfDone]
	}
	if out.Err != nil && !out.HalfDone || before == nil {
		return r
	}
	after, now := p.model(ctx, line)
	if len(after) == 0 { // the page could not be read, which is not to say that all of it went
		return r
	}
	if now != address {
		r.Changes = append(r.Changes, "now at "+now)
	}
	loaded := before[0].Document != after[0].Document
	if loaded { // after a page load, the new text says more than the controls
		after = slices.DeleteFunc(after, func(n page.Node) bool { return n.Control || address == "about:blank" && n.Role != "heading" })
	}
	changes := page.Compare(before, after)
	if loaded {
		changes.Went, changes.Moved = nil, nil
	}
	if len(changes.Came)+len(changes.Went) > 0 { // things that moved were probably just pushed aside
		changes.Moved = nil
	}
	for i, lines := range [][]string{changes.Came, changes.Went, changes.Moved} {
		sign, most := "+-~"[i:i+1], mostChanges>>i
		for _, change := range lines[:min(len(lines), most)] {
			r.Changes = append(r.Changes, sign+" "+change)
		}
		if len(lines) > most {
			r.Changes = append(r.Changes, fmt.Sprintf("%s and %d more", sign, len(lines)-most))
		}
	}
	return r
}

// model returns the page and its address, if the line may change them. A fault of the browser is the line's to report.
func (p *prompt) model(ctx context.Context, line engine.Line) (page.Model, string) {
	session, err := p.trial.Session(ctx)
	if err != nil || line.Assertion {
		return nil, ""
	}
	session.FindCredentials(ctx)
	model, _ := session.Model(ctx)
	return model, session.URL()
}

const (
	browserGone  = "The browser is gone. The lines that worked are kept: /list prints them, and /save writes them."
	alreadyActed = "It had already acted on the page. /undo goes back to the last line that worked."
)

func replyTo(line engine.Line, out engine.Outcome) reply {
	r := reply{Sentence: line.Sentence, Type: "action", Code: out.Code, Suggestions: out.Offers, Warnings: out.Warnings}
	if line.Assertion {
		r.Type = "assertion"
	}
	if out.Err == nil {
		r.Suggestions = nil
		return r
	}
	var lines []string
	for _, cause := range []error{out.Err.Cause, out.Err.Then} {
		if cause != nil {
			lines = append(lines, cause.Error())
		}
	}
	switch {
	case lines == nil:
		lines = []string{out.Err.Reason}
	case errors.Is(out.Err, failure.ErrBrowser):
		r.Error = strings.Join(append(lines, browserGone), "\n")
		return r
	case out.Err.Likely != "" && !errors.Is(out.Err, failure.ErrProductDefect):
		lines = append(lines, "likely: "+out.Err.Likely)
	}
	if out.HalfDone {
		lines = append(lines, alreadyActed)
	}
	r.Error = strings.Join(lines, "\n")
	return r
}
