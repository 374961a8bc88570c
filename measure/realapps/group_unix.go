//go:build unix

package main

import (
	"os"
	"os/exec"
	"syscall"
)

func startGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}

// killGroup gives no notice, since an instance's data is thrown away.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // it may have ended
}
