package steering

import (
	"bufio"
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
)

// terminal is the controlling terminal, held by one dialog at a time.
type terminal struct {
	in, out *os.File
	lines   *bufio.Reader
	turn    *flock.Flock
}

// openTerminal waits for its turn. The turn is a file lock, since go test runs
// packages as separate processes on one terminal.
func openTerminal(ctx context.Context) (*terminal, error) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, err := os.Open(inName)
	if err != nil {
		return nil, err
	}
	out, err := os.OpenFile(outName, os.O_WRONLY, 0)
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	lock := filepath.Join(os.TempDir(), fmt.Sprintf("prettyplay-steering-%d-%d.lock", os.Getuid(), terminalSession()))
	t := &terminal{in: in, out: out, lines: bufio.NewReader(in), turn: flock.New(lock)}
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

// ask reads one line. EOF and the end of ctx are errors.
func (t *terminal) ask(ctx context.Context, prompt string) (string, error) {
	if _, err := io.WriteString(t.out, prompt); err != nil {
		return "", err
	}
	type reading struct {
		line string
		err  error
	}
	read := make(chan reading, 1)
	go func() {
		line, err := t.lines.ReadString('\n')
		read <- reading{strings.TrimSpace(line), err}
	}()
	select {
	case r := <-read:
		return r.line, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
