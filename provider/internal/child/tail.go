package child

import (
	"regexp"
	"strings"
	"sync"
)

const (
	tailLines = 20
	maxLine   = 2000
)

var (
	// Structured and debug logs are noise in a crash report, and may quote requests.
	logLine   = regexp.MustCompile(`^\{"@|\[(TRACE|DEBUG|INFO)\]`)
	crashLine = regexp.MustCompile(`^(panic|fatal error): `)
)

// tail keeps the last lines written to it, or the first lines of a Go crash, which hold its cause.
type tail struct {
	mu      sync.Mutex
	partial string
	lines   []string
	crashed bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(t.partial+string(p), "\n")
	last := lines[len(lines)-1]
	t.partial = last[:min(len(last), maxLine+1)]
	for _, line := range lines[:len(lines)-1] {
		t.add(line)
	}
	return len(p), nil
}

func (t *tail) add(line string) {
	if !t.crashed && crashLine.MatchString(line) {
		t.crashed, t.lines = true, nil
	}
	if line == "" || logLine.MatchString(line) || t.crashed && len(t.lines) == tailLines {
		return
	}
	if len(line) > maxLine {
		// Cutting it could leave part of a secret that nobody would then recognise.
		line = "(a long line is left out)"
	}
	t.lines = append(t.lines, line)
	t.lines = t.lines[max(0, len(t.lines)-tailLines):]
}

// report is a clause to end an error with, or nothing.
func (t *tail) report() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.lines) == 0 {
		return ""
	}
	return "; the last of its output:\n  " + strings.Join(t.lines, "\n  ")
}
