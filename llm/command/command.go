// Package command is the provider that runs a program for each request, so
// that any model with a command-line client can write steps.
//
// The program reads the system prompt, a blank line and the prompt on its
// standard input, and prints the reply on its standard output. It inherits the
// environment, less the PRETTYPLAY_SECRET_ variables, and with these added:
//
//	PRETTYPLAY_REQUEST_TASK          generate, classify, review or diagnose
//	PRETTYPLAY_REQUEST_MODEL         the model that the settings name for the task, if any
//	PRETTYPLAY_REQUEST_SYSTEM_BYTES  how many bytes of the input are the system prompt
//	PRETTYPLAY_REQUEST_SCREENSHOT    the path of a PNG, with send_screenshots on
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/internal/wire"
)

const (
	maxOutput = 1 << 20
	// lingering is how long a child of the program may hold its output open
	// after the program has ended.
	lingering = time.Second
)

var (
	errTooLarge    = fmt.Errorf("%w: the command printed more than the limit of %d MiB", llm.ErrBadReply, maxOutput>>20)
	credentialName = regexp.MustCompile(`(?i)(^|[_-])(API_?KEY|KEY|TOKEN|SECRET|PASSWORD)$`)
	cursorBack     = regexp.MustCompile(`\x1b\[\d*D`)
)

// New returns a provider that runs the program args[0] with the other args, and
// no shell. When a request ends, so do the program and its children.
func New(args ...string) llm.Provider {
	args = slices.Clone(args)
	return llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		if len(args) == 0 {
			return llm.Response{}, errors.New(`no command is set; set command to an argument list, such as ["my-model", "--quiet"]`)
		}
		return complete(ctx, args, req)
	})
}

func complete(ctx context.Context, args []string, req llm.Request) (llm.Response, error) {
	env := environment(req)
	if len(req.Screenshot) > 0 {
		dir, err := os.MkdirTemp("", "prettyplay-screenshot-")
		if err != nil {
			return llm.Response{}, fmt.Errorf("cannot hand the screenshot to the command: %w", err)
		}
		defer os.RemoveAll(dir)
		path := filepath.Join(dir, "page.png")
		if err := os.WriteFile(path, req.Screenshot, 0o600); err != nil {
			return llm.Response{}, fmt.Errorf("cannot hand the screenshot to the command: %w", err)
		}
		env = append(env, "PRETTYPLAY_REQUEST_SCREENSHOT="+path)
	}
	input := req.Prompt
	if req.System != "" {
		input = req.System + "\n\n" + req.Prompt
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &limited{full: func() { stop(errTooLarge) }}, &limited{full: func() {}}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = env, strings.NewReader(input), stdout, stderr, lingering
	err := runWithChildren(cmd)

	hidden := credentials(env, args)
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return llm.Response{}, context.Cause(ctx)
	case exited:
		said := hidden.Quote(lastLines(stderr.String()))
		if said == "" { // some clients report errors on standard output
			said = hidden.Quote(lastLines(stdout.String()))
		}
		return llm.Response{}, errors.New(strings.TrimSuffix(fmt.Sprintf("the command %s failed (%v): %s", args[0], err, said), ": "))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return llm.Response{}, fmt.Errorf("cannot run the command: %w; command is an argument list and no shell reads it", hidden.Error(err))
	case cursorBack.Match(stdout.kept):
		return llm.Response{}, fmt.Errorf("the command %s wraps its reply for a terminal, which corrupts code; turn that off, "+
			`or in place of ollama run set provider = "openai" and base_url = "http://localhost:11434/v1"`, args[0])
	}
	return llm.Response{Text: hidden.Reply(stdout.String())}, nil
}

// environment leaves out the test's secrets, since the program may be an agent
// that can read its own environment.
func environment(req llm.Request) []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "PRETTYPLAY_SECRET_") || strings.HasPrefix(v, "PRETTYPLAY_REQUEST_")
	})
	return append(env,
		"PRETTYPLAY_REQUEST_TASK="+string(req.Task),
		"PRETTYPLAY_REQUEST_MODEL="+req.Model,
		"PRETTYPLAY_REQUEST_SYSTEM_BYTES="+strconv.Itoa(len(req.System)))
}

// credentials finds the keys that the program was given, by their names.
func credentials(env, args []string) *wire.Credentials {
	var hidden wire.Credentials
	for _, pair := range slices.Concat(env, args) {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= 8 && credentialName.MatchString(name) {
			hidden.Add(value)
		}
	}
	for i, arg := range args[1:] {
		if strings.HasPrefix(args[i], "-") && credentialName.MatchString(args[i]) {
			hidden.Add(arg)
		}
	}
	return &hidden
}

// lastLines returns the end of a program's output, where its reason to fail stands.
func lastLines(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(0, len(lines)-3):], "\n")
}

// limited keeps the first maxOutput bytes written to it.
type limited struct {
	kept []byte
	full func()
}

func (l *limited) Write(p []byte) (int, error) {
	if len(l.kept)+len(p) > maxOutput {
		l.full()
	} else {
		l.kept = append(l.kept, p...)
	}
	return len(p), nil
}

func (l *limited) String() string { return string(l.kept) }
