//go:build unix

package steering

import "golang.org/x/sys/unix"

// terminalSession tells this terminal from the user's others.
func terminalSession() int {
	id, _ := unix.Getsid(0) // cannot fail for the calling process
	return id
}
