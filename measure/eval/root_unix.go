//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// leaveRoot gives cmd and its folder to the user nobody when the evaluation runs
// as root, as in a container, since Gitea does not run as root.
func leaveRoot(cmd *exec.Cmd) error {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if err := os.Chmod(filepath.Dir(cmd.Dir), 0o711); err != nil {
		return err
	}
	return filepath.WalkDir(cmd.Dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, nobody, nobody)
	})
}
