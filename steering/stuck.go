package steering

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Steer runs the prompt for a stuck step, and reports whether the step now passes. With no terminal it returns at once.
func Steer(ctx context.Context, stuck *engine.Stuck) bool {
	d := &dialog{prompt: newPrompt(stuck.Trial()), stuck: stuck, last: stuck.Err()}
	if d.takeTerminal(ctx) != nil {
		return false
	}
	defer d.terminal.close()
	d.sentence = d.turn
	d.commands = slices.Insert(d.commands, 0,
		command{"error", "", "print the last failure", func(context.Context, string) reply { return reply{Text: d.last.Error()} }},
		command{"code", "", "print the code that ran last", func(context.Context, string) reply { return reply{Text: d.code()} }})
	d.say("\n── prettyplay: %s is stuck ──\n%v\n%s", stuck.Key(), d.last, d.code())
	if stuck.HasModel() {
		d.say("Tell the model what to do differently. %s", hint)
	} else {
		d.say("No model is set up, so say the step in other words that the built-in resolver reads. %s", hint)
	}
	if d.hold(ctx, "guidance> "); !d.passed {
		d.say("\nThe step fails as it did.")
	}
	return d.passed
}

const hint = "? lists what would work, and /help the commands."

type dialog struct {
	*prompt
	stuck  *engine.Stuck
	last   error
	passed bool
}

// turn proposes code, and runs it if the engineer approves.
func (d *dialog) turn(ctx context.Context, guidance engine.Line) reply {
	d.say("Writing the code…")
	candidate, err := d.stuck.Propose(ctx, guidance.Sentence)
	if d.over = ctx.Err() != nil || errors.Is(err, failure.ErrBrowser); err != nil {
		return failedWith(err)
	}
	d.say("\n%s", candidate.Code())
	answer, err := d.terminal.ask(ctx, "Run this code? [y/N] ")
	answer = strings.ToLower(answer)
	if d.over = err != nil || answer == "quit"; answer != "y" && answer != "yes" {
		d.stuck.Decline(candidate)
		return reply{Text: "It was not run."}
	}
	if d.over, err = d.stuck.Try(ctx, candidate); err != nil {
		d.last = err
		return reply{Text: "It failed: " + err.Error()}
	}
	d.passed, d.over = true, true
	return reply{Text: "The step passed, and its code is kept."}
}

func (d *dialog) code() string {
	code := strings.TrimSpace(d.stuck.Code())
	if code == "" {
		code = "(none has run)"
	}
	return "URL: " + d.stuck.URL() + "\nCode:\n" + code
}
