package chromium

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
)

// Start runs the first installed browser that the settings allow and that
// answers, with a profile of its own. If none does, the error tells of each.
func Start(ctx context.Context, b config.Browser) (*process.Process, error) {
	run := runOnPipe
	if runtime.GOOS == "windows" { // where os/exec passes no extra pipes
		run = runOnPort
	}
	paths, err := installed(b)
	for _, path := range paths {
		p, failed := process.Start(path, b, func(p *process.Process) error {
			if err := run(ctx, p, flags(b, p.Scratch())); err != nil {
				return err
			}
			return awaitAnswer(ctx, p.Transport)
		})
		if failed == nil {
			return p, nil
		}
		if err = errors.Join(err, failed); ctx.Err() != nil {
			break
		}
	}
	return nil, err
}

func runOnPipe(_ context.Context, p *process.Process, args []string) error {
	commands, toBrowser, err := os.Pipe()
	if err != nil {
		return err
	}
	defer commands.Close()
	fromBrowser, answers, err := os.Pipe()
	if err != nil {
		toBrowser.Close()
		return err
	}
	defer answers.Close()
	p.Transport = wire.Pipe(fromBrowser, toBrowser)
	return p.Run(append(args, "--remote-debugging-pipe"), nil, commands, answers)
}

func runOnPort(ctx context.Context, p *process.Process, args []string) error {
	var address []string // the port, and the path
	err := p.Run(append(args, "--remote-debugging-port=0"), nil)
	if err == nil {
		err = p.AwaitFile(ctx, "DevToolsActivePort", func(content []byte) bool {
			address = strings.Fields(string(content))
			return len(address) == 2
		})
	}
	if err == nil {
		p.Transport, err = wire.Dial(ctx, "ws://127.0.0.1:"+address[0]+address[1])
	}
	return err
}

// awaitAnswer tells a browser that works from one that dies on the way up.
func awaitAnswer(ctx context.Context, t wire.Transport) error {
	defer context.AfterFunc(ctx, func() { _ = t.Close() })()
	err := t.Write([]byte(`{"id":1,"method":"Browser.getVersion"}`))
	if err == nil {
		_, err = t.Read()
	}
	return cmp.Or(context.Cause(ctx), err)
}
