package chromium

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
)

// start uses a websocket on loopback, since os/exec passes no extra pipes on Windows.
func (p *Process) start(ctx context.Context) error {
	p.cmd.Args = append(p.cmd.Args, "--remote-debugging-port=0")
	if err := p.cmd.Start(); err != nil {
		return err
	}
	p.kill = func() { _ = p.cmd.Process.Kill() }
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.SYNCHRONIZE, false, uint32(p.PID()))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := p.confine(process); err != nil {
		return err
	}
	for ctx.Err() == nil {
		address, _ := os.ReadFile(filepath.Join(p.profile.dir, "DevToolsActivePort"))
		if fields := strings.Fields(string(address)); len(fields) == 2 {
			p.Transport, err = devtools.Dial(ctx, "ws://127.0.0.1:"+fields[0]+fields[1])
			return err
		}
		if state, _ := windows.WaitForSingleObject(process, 0); state == windows.WAIT_OBJECT_0 {
			return errors.New("it exited at once")
		}
		time.Sleep(10 * time.Millisecond)
	}
	return context.Cause(ctx)
}

// confine puts the browser in a job that Windows kills when this program ends in any way.
func (p *Process) confine(process windows.Handle) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	p.kill = func() {
		_ = windows.CloseHandle(job)
		_ = p.cmd.Process.Kill()
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, process)
}
