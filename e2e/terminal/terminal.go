//go:build unix

// Package terminal lets a test sit at a pseudo-terminal on which a program runs.
package terminal

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"
)

// Seat is the side of the terminal that a person has.
type Seat struct {
	t      *testing.T
	tty    *os.File
	unread string
	all    strings.Builder
}

// Sit starts a program, which ends with the test at the latest.
func Sit(t *testing.T, cmd *exec.Cmd) *Seat {
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 200})
	require.NoError(t, err)
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	limit := time.AfterFunc(3*time.Minute, kill)
	t.Cleanup(func() {
		limit.Stop()
		kill()
		_, _ = cmd.Wait(), tty.Close()
	})
	return &Seat{t: t, tty: tty}
}

// Sees waits for text, and returns what came before it.
func (s *Seat) Sees(text string) string {
	s.t.Helper()
	buffer := make([]byte, 4096)
	for {
		if before, after, found := strings.Cut(s.unread, text); found {
			s.unread = after
			return before
		}
		n, err := s.tty.Read(buffer)
		require.NoError(s.t, err, "waiting for %q in:\n%s", text, s.all.String())
		s.unread += string(buffer[:n])
		s.all.Write(buffer[:n])
	}
}

// Types sends keys.
func (s *Seat) Types(keys string) {
	s.t.Helper()
	_, err := s.tty.WriteString(keys)
	require.NoError(s.t, err)
}

// Says types a line, and returns the answer up to some text, such as the next prompt.
func (s *Seat) Says(line, until string) string {
	s.t.Helper()
	s.Types(line + "\r")
	return s.Sees(until)
}
