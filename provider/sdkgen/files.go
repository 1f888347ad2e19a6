package sdkgen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
)

// Files maps slash-separated relative paths to their contents.
type Files map[string][]byte

// buildProducts are what installing or building an SDK leaves inside it.
var buildProducts = regexp.MustCompile(
	`^(node_modules|bin|obj|build|dist|target|\.gradle|[^/]*\.(egg-info|tgz))$|(^|/)(__pycache__|\.\w+_cache)$`)

// Diff lists, in order, the paths at which dir lacks a file, holds other contents, or holds a file that is not one of f.
func (f Files) Diff(dir string) ([]string, error) {
	var differing []string
	for name, want := range f {
		have, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err != nil || !bytes.Equal(have, want) {
			differing = append(differing, name)
		}
	}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if _, generated := f[name]; !generated && !entry.IsDir() && !buildProducts.MatchString(name) {
			differing = append(differing, name)
		} else if entry.IsDir() && buildProducts.MatchString(name) {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	slices.Sort(differing)
	return differing, nil
}

// Write makes dir hold these files and no others, build products aside. Unchanged files keep their times.
func (f Files) Write(dir string) error {
	differing, err := f.Diff(dir)
	if err != nil {
		return err
	}
	for _, name := range differing {
		if contents, generated := f[name]; generated {
			err = WriteFile(filepath.Join(dir, name), contents)
		} else {
			err = removeWithEmptyParents(dir, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// WriteFile writes one file and the folders above it, unless it already holds these contents.
func WriteFile(name string, contents []byte) error {
	if have, err := os.ReadFile(name); err == nil && bytes.Equal(have, contents) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, contents, 0o644)
}

func removeWithEmptyParents(dir, name string) error {
	err := os.Remove(filepath.Join(dir, name))
	// Removing a folder fails once one still holds something, which ends the climb.
	for parent := path.Dir(name); parent != "." && os.Remove(filepath.Join(dir, parent)) == nil; {
		parent = path.Dir(parent)
	}
	return err
}

// replace edits what one of Pulumi's generators wrote. It fails when the pattern is gone, as it may be after an upgrade.
func (f Files) replace(name, pattern, replacement string) error {
	expression := regexp.MustCompile(pattern)
	if !expression.Match(f[name]) {
		return fmt.Errorf("%s no longer holds %q: adapt provider/sdkgen to this version of Pulumi's generator", name, pattern)
	}
	f[name] = expression.ReplaceAllLiteral(f[name], []byte(replacement))
	return nil
}
