package upgrade

import (
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

const semver = `\d+\.\d+\.\d+(?:-[0-9A-Za-z.]+)?`

var (
	wholeVersion    = regexp.MustCompile(`^v?(` + semver + `)$`)
	versionInName   = regexp.MustCompile(`_v(` + semver + `)`)
	versionInFlags  = regexp.MustCompile(`main\.version=v?(` + semver + `)`)
	recordedVersion = regexp.MustCompile(`(?m)^(upstream-version: *)(\S+)`)
)

// versionOf returns the version given, or else the one in the binary's name or linked into it, or else "".
func versionOf(binary, given string) (string, error) {
	if given = strings.TrimSpace(given); given != "" {
		if match := wholeVersion.FindStringSubmatch(given); match != nil {
			return match[1], nil
		}
		return "", fmt.Errorf("VERSION is %q, but must be like 0.45.0", given)
	}
	if match := versionInName.FindStringSubmatch(strings.TrimSuffix(filepath.Base(binary), ".exe")); match != nil {
		return match[1], nil
	}
	if info, err := buildinfo.ReadFile(binary); err == nil {
		if match := versionInFlags.FindStringSubmatch(info.String()); match != nil {
			return match[1], nil
		}
	}
	return "", nil
}
