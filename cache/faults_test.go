//go:build unix

package cache

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// childRoot is the cache of a test that runs again as its own child process.
var childRoot = os.Getenv("CACHE_TEST_ROOT")

func child(t *testing.T, root string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "CACHE_TEST_ROOT="+root)
	return cmd
}

func runChild(t *testing.T, root string) {
	out, err := child(t, root).CombinedOutput()
	assert.NoError(t, err, "%s", out)
}

// startChild returns once the child has printed a line. Closing stdin lets it go on.
func startChild(t *testing.T, root string) (cmd *exec.Cmd, stdin io.Closer) {
	cmd = child(t, root)
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "ready\n", line)
	return cmd, stdin
}

func kill(t *testing.T, cmd *exec.Cmd) {
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
}

// roots returns a cache root, and gives the test a temporary folder that must end up empty.
func roots(t *testing.T) string {
	root, temp := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() { assert.Empty(t, filesUnder(t, temp)) })
	return root
}

func TestKilledWriterTearsNothing(t *testing.T) {
	code := func(i int) string { return strings.Repeat(fmt.Sprintf("step%d();\n", i%2), 20_000) }
	if childRoot != "" {
		s := open(t, childRoot, "T")
		for i := 0; ; i++ {
			_, err := s.Update(Action, "a", with(Entry{Code: code(i)}))
			require.NoError(t, err)
			if i == 0 {
				fmt.Println("ready")
			}
		}
	}
	root := roots(t)
	// Every other round kills the writer the moment that its temporary file shows.
	caught := 0
	for round := 0; round < 6 || caught == 0; round++ {
		require.Less(t, round, 200, "no kill landed inside a write")
		cmd, _ := startChild(t, root)
		time.Sleep(time.Duration(round) * time.Millisecond)
		for round%2 == 0 && len(filesUnder(t, root)) == 1 {
			continue
		}
		kill(t, cmd)
		caught += len(filesUnder(t, root)) - 1

		s := open(t, root, "T")
		got, err := s.Load(Action, "a")
		require.NoError(t, err)
		require.True(t, got.Code == code(0) || got.Code == code(1), "torn code")
		_, err = s.Close(false)
		require.NoError(t, err)
		require.Equal(t, []string{got.Path}, filesUnder(t, root))
	}
}

func TestFourProcessesLoseNothing(t *testing.T) {
	const processes, goroutines, rounds = 4, 8, 4
	if childRoot != "" {
		var group sync.WaitGroup
		for g := range goroutines {
			s := open(t, childRoot, "T")
			group.Go(func() {
				for round := range rounds {
					_, err := s.Update(Action, "shared", func(old Entry, _ bool) Entry { return Entry{Code: old.Code + "line();\n"} })
					assert.NoError(t, err)
					_, err = s.Update(Action, fmt.Sprint(os.Getpid(), g, round), with(Entry{Code: payCode}))
					assert.NoError(t, err)
					_, err = s.Load(Action, "shared")
					assert.NoError(t, err)
				}
				_, err := s.Close(true)
				assert.NoError(t, err)
			})
		}
		group.Wait()
		return
	}
	root := roots(t)
	fill(t, root, "T", "stale")
	s := open(t, root, "T") // makes the four overlap, however they are scheduled
	var group sync.WaitGroup
	for range processes {
		group.Go(func() { runChild(t, root) })
	}
	group.Wait()
	shared, err := s.Load(Action, "shared")
	require.NoError(t, err)
	assert.Equal(t, strings.Repeat("line();\n", processes*goroutines*rounds), shared.Code)
	assert.Equal(t, []string{"stale"}, sweep(t, s))
	assert.Len(t, filesUnder(t, root), 1+processes*goroutines*rounds)
}

func TestSweepRespectsAnotherProcess(t *testing.T) {
	if childRoot != "" {
		s := open(t, childRoot, "T")
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, os.Stdin)
		load(t, s, "theirs")
		sweep(t, s)
		return
	}
	root := roots(t)
	fill(t, root, "T", "ours", "theirs", "stale")
	cmd, _ := startChild(t, root)
	s := open(t, root, "T")
	kill(t, cmd)
	assert.Empty(t, sweep(t, s), "a killed process never said what it needs")

	cmd, stdin := startChild(t, root)
	s = open(t, root, "T")
	load(t, s, "ours")
	assert.Empty(t, sweep(t, s))
	require.NoError(t, stdin.Close())
	require.NoError(t, cmd.Wait())
	assert.ElementsMatch(t, []string{"ours", "theirs"}, texts(s.Entries()))
}

// A limit on file size cuts a write short as a full disk does, and binds root too.
func TestFullDiskKeepsTheOldEntry(t *testing.T) {
	if childRoot != "" {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: 100_000}))
		s := open(t, childRoot, "T")
		written, err := s.Update(Action, "a", with(Entry{Code: strings.Repeat("x", 200_000)}))
		assert.False(t, written)
		assert.ErrorIs(t, err, syscall.EFBIG)
		assert.Len(t, filesUnder(t, childRoot), 1)
		return
	}
	root := roots(t)
	fill(t, root, "T", "a")
	runChild(t, root)
	got, err := open(t, root, "T").Load(Action, "a")
	require.NoError(t, err)
	assert.Equal(t, payCode, got.Code)
}

func TestReadOnlyAndUnreadable(t *testing.T) {
	if childRoot == "" {
		runChild(t, "made by the child")
		return
	}
	// Permissions do not bind root, so the child gives that up.
	if os.Getuid() == 0 {
		require.NoError(t, syscall.Setuid(65534))
		t.Setenv("TMPDIR", "/tmp")
		t.Setenv("GOTMPDIR", "")
	}
	root := t.TempDir()
	fill(t, root, "T", "a", "unreadable", "stale")
	s := open(t, root, "T")
	require.NoError(t, os.Chmod(s.Path(Action, "unreadable"), 0))
	require.NoError(t, os.Chmod(s.dir, 0o555))
	t.Cleanup(func() { _ = os.Chmod(s.dir, 0o755) })

	load(t, s, "a")
	_, err := s.Update(Action, "a", with(Entry{Code: payCode}))
	assert.NoError(t, err, "unchanged code needs no write")
	_, err = s.Update(Action, "new", with(Entry{Code: payCode}))
	assert.ErrorIs(t, err, os.ErrPermission)
	_, err = s.Load(Action, "unreadable")
	assert.ErrorIs(t, err, os.ErrPermission)
	assert.NotErrorIs(t, err, ErrMiss)
	assert.NotErrorIs(t, err, ErrDamaged)
	_, err = s.Close(true)
	assert.ErrorContains(t, err, "cannot sweep")
	assert.Len(t, filesUnder(t, root), 3)
}

func TestWithoutATemporaryFolderNothingIsSwept(t *testing.T) {
	root := t.TempDir()
	t.Setenv("TMPDIR", filepath.Join(root, "missing"))
	fill(t, root, "T", "a")
	_, err := open(t, root, "T").Close(true)
	assert.ErrorContains(t, err, "cannot sweep")
	assert.Len(t, filesUnder(t, root), 1)
}
