// Package steering lets an engineer guide a stuck step from the terminal.
//
// go test gives a test no standard input, so the dialog opens the controlling
// terminal itself. It is wired together by package prettyplay and is not for
// other callers: the compatibility promise does not cover it.
package steering

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Steer holds the dialog on a stuck step, and reports whether the step now
// passes. With no terminal it returns at once.
func Steer(ctx context.Context, stuck *engine.Stuck) bool {
	t, err := openTerminal(ctx)
	if err != nil {
		return false
	}
	defer t.close()
	// Between prompts Ctrl-C is a signal. It ends the dialog and any call to the model, but not this process.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	d := dialog{t, stuck, stuck.Err()}
	passed := d.hold(ctx)
	if !passed {
		d.say("\nThe step fails as it did.")
	}
	return passed
}

type dialog struct {
	*terminal
	stuck *engine.Stuck
	last  error
}

const commands = "Commands: snapshot, screenshot, error, code, quit."

func (d *dialog) say(format string, args ...any) {
	// A terminal that cannot be written cannot be read either, which ends the dialog.
	_, _ = io.WriteString(d.out, failure.Printable(fmt.Sprintf(format, args...))+"\n")
}

func (d *dialog) hold(ctx context.Context) bool {
	d.say("\n── prettyplay: %s is stuck ──\n%v", d.stuck.Key(), d.last)
	d.showCode()
	if d.stuck.HasModel() {
		d.say("Tell the model what to do differently. %s", commands)
	} else {
		d.say("No model is set up, so say the step in other words that the built-in resolver reads. %s", commands)
	}
	for {
		line, err := d.ask(ctx, "guidance> ")
		if err != nil {
			return false
		}
		switch strings.ToLower(line) {
		case "":
		case "quit":
			return false
		case "error":
			d.say("%v", d.last)
		case "code":
			d.showCode()
		case "snapshot":
			d.show(d.stuck.Snapshot(ctx))
		case "screenshot":
			d.show(d.screenshot(ctx))
		default:
			if passed, over := d.turn(ctx, line); passed || over {
				return passed
			}
		}
	}
}

// turn proposes code, and runs it if the engineer approves.
func (d *dialog) turn(ctx context.Context, guidance string) (passed, over bool) {
	d.say("Writing the code…")
	candidate, err := d.stuck.Propose(ctx, guidance)
	if ctx.Err() != nil {
		return false, true
	}
	if err != nil {
		d.say("%v", err)
		return false, errors.Is(err, failure.ErrBrowser)
	}
	d.say("\n%s", candidate.Code())
	answer, err := d.ask(ctx, "Run this code? [y/N] ")
	if answer = strings.ToLower(answer); err != nil || answer == "quit" {
		return false, true
	}
	if answer != "y" && answer != "yes" {
		d.stuck.Decline(candidate)
		d.say("It was not run.")
		return false, false
	}
	if over, d.last = d.stuck.Try(ctx, candidate); d.last != nil {
		d.say("It failed: %v", d.last)
		return false, over
	}
	d.say("The step passed, and its code is kept.")
	return true, true
}

func (d *dialog) showCode() {
	code := strings.TrimSpace(d.stuck.Code())
	if code == "" {
		code = "(none has run)"
	}
	d.say("URL: %s\nCode:\n%s", d.stuck.URL(), code)
}

func (d *dialog) show(text string, err error) {
	if err != nil {
		text = err.Error()
	}
	d.say("%s", text)
}

func (d *dialog) screenshot(ctx context.Context) (string, error) {
	png, err := d.stuck.Screenshot(ctx)
	if err != nil {
		return "", err
	}
	f, err := os.CreateTemp("", "prettyplay-steering-*.png")
	if err != nil {
		return "", err
	}
	_, err = f.Write(png)
	return "Saved as " + f.Name(), errors.Join(err, f.Close())
}
