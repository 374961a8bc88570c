//go:build unix

package process

import (
	"os/exec"
	"strconv"
	"syscall"
)

// janitorScript waits for the end of its input, which comes when this program
// ends in any way, and then removes the browser and its profile. A test binary
// has no hook at exit that could do so.
const janitorScript = `read -r _; kill -s KILL -- "-$1"; rm -rf -- "$2" || { sleep 1; rm -rf -- "$2"; }`

// longestTempDir leaves room for the browser's socket within the limit on a socket's path.
const longestTempDir = 55

func (p *Process) start() error {
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if len(p.profile.dir) <= longestTempDir {
		p.cmd.Env = append(p.cmd.Env, "TMPDIR="+p.profile.dir) // its own temporary files go with the profile
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	dismiss := p.hireJanitor()
	p.kill = func() {
		_ = syscall.Kill(-p.PID(), syscall.SIGKILL)
		dismiss()
	}
	return nil
}

// hireJanitor starts [janitorScript]. Where there is no shell Chromium still
// exits when its pipe closes, and the next run removes the profile.
func (p *Process) hireJanitor() (dismiss func()) {
	janitor := exec.Command("/bin/sh", "-c", janitorScript, "prettyplay-janitor", strconv.Itoa(p.PID()), p.profile.dir)
	janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of Ctrl-C
	if _, err := janitor.StdinPipe(); err != nil || janitor.Start() != nil {
		return func() {}
	}
	return func() {
		_ = janitor.Process.Kill()
		_ = janitor.Wait()
	}
}
