package steering

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Pause runs the prompt inside the test that key names, and returns the lines that worked, as Go.
func Pause(ctx context.Context, trial *engine.Trial, key string) (lines string, err error) {
	p := newPrompt(trial)
	if err := p.takeTerminal(ctx); err != nil {
		return "", fmt.Errorf("%w: Pause needs a terminal, and there is none; take it out of the test (%w)", failure.ErrAuthoring, err)
	}
	defer p.terminal.close()
	p.commands = slices.Concat(p.changingCommands("", "write the step files of those lines, so that they replay once they are pasted", func(string) (string, error) {
		return "Their step files are written. Paste the lines in place of Pause.", trial.Save(nil)
	}), p.commands)
	p.say("\n── prettyplay: %s is paused ──\nType a sentence. %s Ctrl-D lets the test go on.", key, hint)
	if deadline, ok := ctx.Deadline(); ok {
		p.say("This ends in %v. With go test -timeout 0 it does not.", time.Until(deadline).Round(time.Second))
	}
	p.hold(ctx, "> ")
	if lines = p.goLines("\t"); lines != "" {
		p.say("\nPaste these in place of Pause:\n%s", lines)
	}
	return lines, context.Cause(ctx)
}
