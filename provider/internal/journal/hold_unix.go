//go:build unix

package journal

import (
	"fmt"
	"os"
	"syscall"
)

// openAndHold takes a shared lock. Others can write to the folder, so it accepts only a file of this user's.
func openAndHold(path string) (*os.File, error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND|syscall.O_NOFOLLOW, 0o600)
		if err != nil {
			return nil, err
		}
		info, err := file.Stat()
		if err == nil && int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
			err = fmt.Errorf("%s belongs to another user", path)
		}
		if err == nil {
			err = syscall.Flock(int(file.Fd()), syscall.LOCK_SH)
		}
		if err == nil && isAt(file, path) {
			return file, nil
		}
		_ = file.Close()
		if err != nil {
			return nil, err
		}
		// Another process took it for stale before the lock was ours.
	}
}

func removeUnlessHeld(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	if syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil && isAt(file, path) {
		_ = os.Remove(path)
	}
	_ = file.Close()
}

func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	named, errNamed := os.Lstat(path)
	return err == nil && errNamed == nil && os.SameFile(opened, named)
}
