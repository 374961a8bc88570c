package steering

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/suggest"
)

// command is a line that is no sentence. It is one row of the help.
type command struct {
	name, argument, help string
	do                   func(ctx context.Context, argument string) reply
}

// commandFor returns the command that a line asks for. Its slash may be left out where the word alone is no sentence.
func (p *prompt) commandFor(line string) (_ command, argument string, isCommand bool) {
	if about, asks := strings.CutPrefix(line, "?"); asks {
		return command{do: p.offer}, about, true
	}
	bare, slashed := strings.CutPrefix(line, "/")
	name, argument, _ := strings.Cut(bare, " ")
	var names []string
	for _, c := range p.commands {
		if names = append(names, c.name); strings.EqualFold(c.name, name) {
			prepared, _ := p.trial.Prepare(name) // a word always renders
			return c, strings.TrimSpace(argument), slashed || argument == "" && builtin.Readable(prepared, false) != nil
		}
	}
	unknown := "there is no such command; /help lists them"
	if meant, ok := nearest.Typo(name, names); ok {
		unknown = "there is no such command; did you mean /" + meant + "?"
	}
	return command{do: func(context.Context, string) reply { return reply{Error: unknown} }}, "", slashed
}

// lookingCommands are those that every prompt has. None changes the page.
func (p *prompt) lookingCommands() []command {
	return []command{
		{"snapshot", "[WORDS]", "print the page as a model sees it, and unfold what has the words", p.snapshot},
		{"screenshot", "", "save a picture of the page in a temporary file", p.screenshot},
		{"help", "", "list these", p.help},
		{"quit", "", "leave, as Ctrl-D and Ctrl-C do", func(context.Context, string) reply {
			p.over = true
			return reply{}
		}},
	}
}

// changingCommands are those of a prompt that keeps its lines. save is given the name that follows the command.
func (p *prompt) changingCommands(argument, help string, save func(name string) (string, error)) []command {
	return []command{
		{"undo", "", "drop the last line, and run the others again from the start", p.undo},
		{"list", "", "print the lines that worked, as Go", func(context.Context, string) reply { return reply{Text: p.goLines("")} }},
		{"save", argument, help, func(_ context.Context, name string) reply {
			if len(p.trial.Lines) == 0 {
				return reply{Error: "no line has worked yet, so there is nothing to save"}
			}
			text, err := save(name)
			r := failedWith(err)
			r.Text = text
			return r
		}},
	}
}

func (p *prompt) help(context.Context, string) reply {
	text := fmt.Sprintf("  %-18s %s\n", "? [WORDS]", "list sentences that would work now")
	for _, c := range p.commands {
		text += fmt.Sprintf("  %-18s %s\n", "/"+c.name+" "+c.argument, c.help)
	}
	return reply{Text: text + `Tab completes a name on the page. Begin a line with "step:" or "expect:" to say which it is.`}
}

func (p *prompt) offer(ctx context.Context, about string) (r reply) {
	survey, err := p.trial.Survey(ctx)
	if err != nil {
		return failedWith(err)
	}
	most, more := 40, false
	if p.asJSON {
		most = 120
	}
	switch r.Suggestions, more = suggest.Sentences(survey, about, most); {
	case more:
		r.Text = "There are more. Narrow the list with words, as in: ? delete"
	case r.Suggestions == nil:
		r.Text = "Nothing on the page fits that."
	}
	return r
}

func (p *prompt) snapshot(ctx context.Context, words string) reply {
	session, err := p.trial.Session(ctx)
	if err != nil {
		return failedWith(err)
	}
	text, err := session.Snapshot(ctx, words)
	session.FindCredentials(ctx)
	r := failedWith(err)
	r.Text = p.trial.Hide().Scrub(text)
	return r
}

func (p *prompt) screenshot(ctx context.Context, _ string) reply {
	session, err := p.trial.Session(ctx)
	if err != nil {
		return failedWith(err)
	}
	png, err := session.Screenshot(ctx)
	if err != nil {
		return failedWith(err)
	}
	f, err := os.CreateTemp("", "prettyplay-*.png")
	if err != nil {
		return failedWith(err)
	}
	_, err = f.Write(png)
	r := failedWith(errors.Join(err, f.Close()))
	r.Text = "Saved as " + f.Name()
	return r
}

func (p *prompt) undo(ctx context.Context, _ string) reply {
	session, err := p.trial.Session(ctx)
	if err == nil {
		err = session.Health(ctx)
	}
	if errors.Is(err, failure.ErrBrowser) { // no line is dropped, since none could be run again
		return failedWith(err)
	}
	text := "The page is as the lines that worked leave it."
	if last := len(p.trial.Lines) - 1; !p.halfDone && last < p.fixed {
		return reply{Error: "there is nothing to undo"}
	} else if !p.halfDone {
		text = "Dropped: " + p.trial.Lines[last].Sentence
		p.trial.Forget()
		delete(p.unproved, last+1)
	}
	p.halfDone = false
	r := failedWith(p.trial.Replay(ctx))
	r.Text = text + "\nWhat the app's server has stored is not taken back."
	return r
}
