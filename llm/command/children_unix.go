//go:build unix

package command

import (
	"fmt"
	"os/exec"
	"syscall"
)

// runWithChildren runs cmd in a process group that ends with the request.
//
// The group's leader is a guard that kills it when a pipe from this process
// closes. So the group also ends when the test binary is killed or interrupted,
// which runs no deferred call.
func runWithChildren(cmd *exec.Cmd) error {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil { // Wait closes it
		return err
	}
	if err := guard.Start(); err != nil {
		return fmt.Errorf("starting the guard of its process group: %w", err)
	}
	// The guard is not reaped before the last kill, so its id cannot be reused.
	kill := func() error { return syscall.Kill(-guard.Process.Pid, syscall.SIGKILL) }
	defer func() {
		_ = kill()       // the group may be empty already
		_ = guard.Wait() // it always dies of the signal
	}()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	cmd.Cancel = kill
	return cmd.Run()
}
