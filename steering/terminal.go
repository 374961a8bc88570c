package steering

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/term"
)

// terminal is the controlling terminal, held by one dialog at a time.
type terminal struct {
	in, out *os.File
	lines   *term.Terminal
	turn    *flock.Flock
}

// openTerminal waits for its turn. The turn is a file lock, since go test runs
// packages as separate processes on one terminal.
func openTerminal(ctx context.Context) (*terminal, error) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, err := os.OpenFile(inName, os.O_RDWR, 0) // Windows changes the mode only of a console that is open to write
	if err != nil {
		return nil, err
	}
	out, err := os.OpenFile(outName, os.O_WRONLY, 0)
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	lock := filepath.Join(os.TempDir(), fmt.Sprintf("prettyplay-steering-%d-%d.lock", os.Getuid(), terminalSession()))
	t := &terminal{in: in, out: out, turn: flock.New(lock)}
	t.lines = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	if _, err := t.turn.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) close() {
	// Nothing is buffered, and the lock ends with the process at the latest.
	_, _, _ = t.in.Close(), t.out.Close(), t.turn.Unlock()
}

// ask reads one line. Ctrl-C, Ctrl-D and the end of ctx are errors.
//
// The terminal is raw meanwhile, so that Ctrl-C is a key. As a signal it would
// reach the go command too, which then drops the output of the tests.
func (t *terminal) ask(ctx context.Context, prompt string) (line string, err error) {
	conn, err := t.in.SyscallConn() // Fd would make a read outlast close, and take the next dialog's line
	if err != nil {
		return "", err
	}
	controlErr := conn.Control(func(fd uintptr) {
		var cooked *term.State
		if cooked, err = term.MakeRaw(int(fd)); err != nil {
			return
		}
		if width, height, _ := term.GetSize(int(fd)); width > 0 {
			_ = t.lines.SetSize(width, height) // it only redraws
		}
		line, err = t.read(ctx, prompt)
		err = errors.Join(err, term.Restore(int(fd), cooked))
	})
	return line, errors.Join(err, controlErr)
}

func (t *terminal) read(ctx context.Context, prompt string) (string, error) {
	type reading struct {
		line string
		err  error
	}
	t.lines.SetPrompt(prompt)
	read := make(chan reading, 1)
	go func() {
		line, err := t.lines.ReadLine()
		read <- reading{strings.TrimSpace(line), err}
	}()
	select {
	case r := <-read:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
