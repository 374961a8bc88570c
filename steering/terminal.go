package steering

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"golang.org/x/term"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// terminal is the controlling terminal, held by one dialog at a time.
type terminal struct {
	in, out *os.File
	lines   *term.Terminal
	turn    *flock.Flock
	editing atomic.Bool
	// mask hides the secrets in a line, and names returns what Tab may complete.
	mask  func(string) string
	names func() []string
}

// maskedHistory keeps no secret.
type maskedHistory struct {
	term.History
	t *terminal
}

func (h maskedHistory) Add(line string) {
	if strings.TrimSpace(line) != "" {
		h.History.Add(h.t.mask(line))
	}
}

// Write prints above the line that is being edited.
func (t *terminal) Write(text []byte) (int, error) {
	if t.editing.Load() {
		return t.lines.Write(text)
	}
	return t.out.Write(text)
}

// complete finishes the name that the line ends in, or lists those that it could become.
func (t *terminal) complete(line string, at int, key rune) (string, int, bool) {
	if key != '\t' {
		return "", 0, false
	}
	from, fitting := completions(line[:at], t.names())
	if len(fitting) == 0 {
		return line, at, true
	}
	common := fitting[0]
	for _, name := range fitting {
		for len(name) < len(common) || !strings.EqualFold(name[:len(common)], common) {
			_, size := utf8.DecodeLastRuneInString(common)
			common = common[:len(common)-size]
		}
	}
	switch {
	case len(fitting) == 1 && strings.Count(line[:from], `"`)%2 == 1:
		common += `"`
	case len(fitting) > 1 && len(common) <= at-from:
		_, _ = fmt.Fprintln(t, failure.Printable(strings.Join(fitting[:min(len(fitting), 30)], "  ·  ")))
		return line, at, true
	}
	return line[:from] + common + line[at:], from + len(common), true
}

// completions finds the longest end of line that is the start of some name. It returns where that end begins, and those names.
func completions(line string, names []string) (from int, fitting []string) {
	for from = 0; from <= len(line); from++ {
		if from > 0 && line[from-1] != ' ' && line[from-1] != '"' {
			continue
		}
		for _, name := range names {
			if start := line[from:]; len(name) >= len(start) && strings.EqualFold(name[:len(start)], start) && failure.Printable(name) == name {
				fitting = append(fitting, name)
			}
		}
		if fitting != nil {
			break
		}
	}
	return from, fitting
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
	t.lines.History, t.lines.AutoCompleteCallback = maskedHistory{t.lines.History, t}, t.complete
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
		width, height, _ := term.GetSize(int(fd))
		if width > 0 {
			_ = t.lines.SetSize(width, height) // it only redraws
		}
		t.lines.SetPrompt(prompt)
		t.editing.Store(true)
		line, err = untilDone(ctx, t.lines.ReadLine)
		if t.editing.Store(false); err != nil {
			_, _ = io.WriteString(t.out, "\r\x1b[K") // half a line may hold half a secret
		}
		if masked := t.mask(line); masked != line { // it is on the screen as it was typed
			rows := utf8.RuneCountInString(prompt+line)/cmp.Or(width, 80) + 1
			_, _ = fmt.Fprintf(t.out, "\x1b[%dA\r\x1b[J%s%s\r\n", rows, prompt, failure.Printable(masked))
		}
		err = errors.Join(err, term.Restore(int(fd), cooked))
	})
	return line, errors.Join(err, controlErr)
}
