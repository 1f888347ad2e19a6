package journal

import "os"

// On Windows a file that any process has open cannot be removed, so to open it is to hold it.

func openAndHold(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
}

func removeUnlessHeld(path string) { _ = os.Remove(path) }
