package command

import (
	"os/exec"
	"strconv"
)

// runWithChildren runs cmd, and ends its whole tree if the request is cancelled.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd.Run()
}
