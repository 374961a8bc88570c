package process

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func (p *Process) start() error {
	if err := p.cmd.Start(); err != nil {
		return err
	}
	p.kill = func() { _ = p.cmd.Process.Kill() }
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(p.PID()))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return p.confine(process)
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
