//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// tether makes cmd, and whatever it starts, die when cut is called or this process ends, however it ends.
//
// A shell leads cmd's process group and waits on a pipe that only this process can write to. The kernel closes
// the pipe even after SIGKILL. Pdeathsig would do less: it is Linux's alone, follows one thread, and spares grandchildren.
func tether(cmd *exec.Cmd, scratch string) (cut func(), err error) {
	guard := exec.Command("/bin/sh", "-c", `trap '' HUP INT TERM; read -r _; rm -rf -- "$1"; kill -s KILL 0`, "guard", scratch)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	return func() {
		_ = pipe.Close()
		_ = guard.Wait()
	}, nil
}
