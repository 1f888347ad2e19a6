// Package gitx emulates the Git repositories in which Harness can store entities.
//
// A file is an object of the kind "git_file" in the account, whose Parent is "repository:branch", whose ID is its path,
// and whose data is {"content": text}. Every repository exists, and a branch exists once it has a file.
// Any write to a branch gives it a new commit ID.
package gitx

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const fileKind = "git_file"

// defaultBranch is "main", unless Harness Code, which needs no connector, has the repository with another.
func defaultBranch(store *kit.Store, scope kit.Scope, connector, repo string) string {
	if hosted := store.Get(scope.Resolve("repo", repo)); connector == "" && hosted != nil {
		return cmp.Or(kit.Text(hosted.Data, "default_branch"), "main")
	}
	return "main"
}

type branch struct {
	store      *kit.Store
	account    string
	repo, name string
}

func (b branch) key(path string) kit.Key {
	return kit.Key{Kind: fileKind, Scope: kit.Scope{Account: b.account}, Parent: b.repo + ":" + b.name, ID: path}
}

func (b branch) files() []*kit.Record {
	return b.store.Select(fileKind, func(r *kit.Record) bool { return r.Key == b.key(r.ID) })
}

func (b branch) head() string {
	sum := sha1.New()
	for _, file := range b.files() {
		_, _ = fmt.Fprintln(sum, file.ID, file.Version, file.Data["content"])
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func objectID(content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

func (b branch) read(path string) (string, error) {
	file := b.store.Get(b.key(path))
	if file == nil {
		return "", kit.Fail(http.StatusBadRequest, "SCM_BAD_REQUEST", "there is no file [%s] on branch [%s] of [%s]", path, b.name, b.repo)
	}
	return kit.Text(file.Data, "content"), nil
}

// commit writes a file, after check has passed the branch as it is or, if it is still to be started, its base.
func (b branch) commit(path, content, base string, check func(branch) error) error {
	from := b
	if base != "" && b.files() == nil {
		from.name = base
	}
	if err := check(from); err != nil {
		return err
	}
	if from != b {
		for _, file := range from.files() {
			b.store.Put(&kit.Record{Key: b.key(file.ID), Data: file.Data})
		}
	}
	b.store.Put(&kit.Record{Key: b.key(path), Data: kit.Doc{"content": content}})
	return nil
}

func (b branch) checkAbsent(path string) error {
	if b.store.Has(b.key(path)) {
		return kit.Fail(http.StatusBadRequest, "SCM_CONFLICT_ERROR_V2", "file [%s] is already on branch [%s]", path, b.name)
	}
	return nil
}

// checkCurrent refuses a change that is based on another content or commit. Git hosts differ in which of the two they want.
func (b branch) checkCurrent(path, object, commit string) error {
	content, err := b.read(path)
	switch {
	case err != nil:
		return err
	case object == "" && commit == "":
		return kit.Invalid("the last object ID or commit ID of file [%s] must be given", path)
	case object != "" && object != objectID(content), commit != "" && commit != b.head():
		return kit.Fail(http.StatusBadRequest, "SCM_CONFLICT_ERROR_V2", "branch [%s] has changed since file [%s] was read", b.name, path)
	}
	return nil
}
