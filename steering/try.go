package steering

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/record"
)

// Sitting is one run of prettyplay try or record.
type Sitting struct {
	Trial *engine.Trial
	// URL is opened first.
	URL string
	// Record says that what a person does in the browser is turned into lines too.
	Record bool
	JSON   bool
	// Save names the test to write at the end, if it is not empty.
	Save           string
	Stdout, Stderr io.Writer
}

// Run runs the prompt on standard input, and reports whether every line worked. An error means that it could not start.
func (s Sitting) Run(ctx context.Context) (ok bool, err error) {
	p := newPrompt(s.Trial)
	p.in, p.out, p.asJSON, p.fixed = bufio.NewReader(os.Stdin), s.Stdout, s.JSON, 1
	if s.Record && !s.JSON { // standard output is for the test
		p.out = s.Stderr
	}
	test := &testFile{prompt: p}
	if s.Save != "" {
		if _, err := test.pathFor(s.Save); err != nil {
			return false, err
		}
	}
	p.commands = slices.Concat(p.changingCommands("NAME", "write them as the Go test NAME, with its step files", test.save), p.commands)
	ends := []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
	if !s.JSON && term.IsTerminal(int(os.Stdin.Fd())) && p.takeTerminal(ctx) == nil {
		defer p.terminal.close()
	} else {
		ends = append(ends, os.Interrupt)
	}
	ctx, stop := signal.NotifyContext(ctx, ends...)
	defer stop()
	if err := s.open(ctx, p); err != nil {
		return false, err
	}
	if s.Record {
		err = s.record(ctx, p)
	} else {
		if p.terminal != nil {
			p.say("Type a sentence. %s", hint)
		}
		p.hold(ctx, "> ")
		p.failed = p.failed || ctx.Err() != nil
	}
	s.finish(p, test)
	return !p.failed, err
}

func (s Sitting) open(ctx context.Context, p *prompt) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	r := p.run(ctx, engine.Line{Sentence: s.Trial.Masked(record.Open(s.URL, s.Trial.Settings().AppURL))})
	if r.Error != "" {
		return errors.New(s.Trial.Hide().Scrub(fmt.Sprintf("cannot open %s: %s", s.URL, strings.TrimSuffix(r.Error, "\n"+browserGone))))
	}
	if !s.JSON || s.Record {
		p.show(r)
	}
	return nil
}

// record runs the prompt and a recorder together, until the window is closed or the person quits.
func (s Sitting) record(ctx context.Context, p *prompt) error {
	recorder, err := record.Start(ctx, s.Trial, record.Listener{
		Recorded: func(line engine.Line, out engine.Outcome) {
			if !s.JSON {
				out.Code = ""
			}
			p.show(replyTo(line, out))
		},
		Missed: func(why string) { p.show(reply{Type: "gesture", Error: "not recorded: " + why}) },
		Asking: func(question string) { p.say("Answer in the browser: %s", question) },
		Unproved: func(sentence string) {
			p.unproved[len(s.Trial.Lines)] = append(p.unproved[len(s.Trial.Lines)], sentence)
			p.show(reply{Type: "gesture", Error: "not proved, so kept as a comment: " + sentence})
		},
	})
	if err != nil {
		return err
	}
	p.between = recorder.Between
	p.say("Recording. Alt-click something to check it. Close the window or press Ctrl-C to finish.")
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	left := make(chan struct{})
	go func() {
		defer close(left)
		// A program that gives no lines has not asked to stop.
		if p.hold(ctx, "> "); p.terminal != nil || p.over {
			stop()
		}
	}()
	if err := recorder.Run(ctx); errors.Is(err, browser.ErrWindowClosed) {
		p.say("The window was closed.")
	}
	stop()
	<-left
	return nil
}

// finish saves the test if Save names one. Otherwise, or if that fails, it prints the test where that is of use.
func (s Sitting) finish(p *prompt, test *testFile) {
	if s.Save != "" {
		text, err := test.save(s.Save)
		if p.show(reply{Sentence: "/save " + s.Save, Type: "command", Text: text, Error: failedWith(err).Error}); err == nil {
			return
		}
	}
	source, _ := test.source(defaultName)
	switch {
	case s.Record && s.JSON:
		p.show(reply{Type: "test", Text: source})
	case s.Record:
		_, _ = io.WriteString(s.Stdout, failure.Printable(source)) // there is nowhere to report an error
	case p.terminal != nil && len(s.Trial.Lines) > 1 && !test.isCurrent():
		p.say("\n%s", source)
	}
}
