package gitx

import (
	"cmp"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// place is the field of a record that says where in Git it is stored.
const place = "storedIn"

// Entity is a collection whose objects are stored inline or in Git.
type Entity struct {
	*kit.Collection
	YAML string // the field that holds the file's content
	// FromFile returns the document that an import creates.
	FromFile func(c *kit.Call, content string) (kit.Doc, error)
}

// Serve registers the collection's routes, with reads and writes that go through Git.
func (e Entity) Serve(read string) {
	prepare := e.Prepare
	e.Prepare = func(c *kit.Call, r, old *kit.Record) error {
		delete(r.Data, "git_details")
		if err := prepare(c, r, old); err != nil {
			return err
		}
		return e.save(c, r, old)
	}
	e.Routes.Read = "-"
	e.Collection.Serve()
	e.Family.Handle(read, e.Read)
}

// Read is the handler that returns an object as the requested branch has it.
func (e Entity) Read(c *kit.Call) (any, error) {
	r, err := e.Find(c)
	if err == nil {
		err = e.Load(c, r)
	}
	if err != nil {
		return nil, err
	}
	return e.Render(c, r), nil
}

// Load puts the content of an object's file in it.
func (e Entity) Load(c *kit.Call, r *kit.Record) error {
	if r.Data[place] == nil {
		return nil
	}
	asked := detailsOf(c)
	b, path := branchOf(c, r, asked.branch)
	if asked.branch == "" && asked.fallback && !c.Store.Has(b.key(path)) {
		b.name = kit.Text(r.Data, place+".branch")
	}
	content, err := b.read(path)
	r.Data[e.YAML] = content
	kit.Set(r.Data, place+".branch", b.name)
	return err
}

func (e Entity) save(c *kit.Call, r, old *kit.Record) error {
	asked, content := detailsOf(c), kit.Text(r.Data, e.YAML)
	switch {
	case old != nil && old.Data[place] != nil:
		r.Data[place] = kit.Clone(kit.Child(old.Data, place))
		b, path := branchOf(c, r, asked.branch)
		kit.Set(r.Data, place+".branch", b.name)
		return b.commit(path, content, asked.base, func(b branch) error { return b.checkCurrent(path, asked.object, asked.commit) })
	case old != nil || r.Data[place] != nil || asked.store != "REMOTE":
		return nil
	}
	if err := asked.check(); err != nil {
		return err
	}
	r.Data[place] = asked.place(c, r.Scope)
	b, path := branchOf(c, r, asked.branch)
	return b.commit(path, content, asked.base, func(b branch) error { return b.checkAbsent(path) })
}

// Import creates an object from a file.
func (e Entity) Import(c *kit.Call) (*kit.Record, error) {
	asked := detailsOf(c)
	if err := asked.check(); err != nil {
		return nil, err
	}
	stored := asked.place(c, c.Scope)
	content, err := branch{c.Store, c.Scope.Account, asked.repo, kit.Text(stored, "branch")}.read(asked.path)
	if err != nil {
		return nil, err
	}
	if !asked.force && c.Store.Select(e.Kind, func(r *kit.Record) bool {
		return r.Account == c.Scope.Account &&
			kit.Text(r.Data, place+".repo") == asked.repo && kit.Text(r.Data, place+".path") == asked.path
	}) != nil {
		return nil, kit.Fail(400, "DUPLICATE_FILE_IMPORT", "file [%s] has already been imported", asked.path)
	}
	doc, err := e.FromFile(c, content)
	if err != nil {
		return nil, err
	}
	doc[e.YAML], doc[place] = content, stored
	return e.Insert(c, doc)
}

// Move points an object at another connector, repository or path. It does not touch Git.
func Move(c *kit.Call, key kit.Key) (any, error) {
	r, err := c.Find(key)
	if err != nil {
		return nil, err
	}
	if r.Data[place] == nil {
		return nil, kit.Invalid("%s [%s] is not stored in Git", r.Kind, r.ID)
	}
	for field, param := range map[string]string{"connector": "connectorRef", "repo": "repoName", "path": "filePath"} {
		if value := c.Query.Get(param); value != "" {
			kit.Set(r.Data, place+"."+field, value)
		}
	}
	c.Store.Put(r)
	return kit.Doc{"identifier": r.ID}, nil
}

// Describe replaces where a copy of an object is stored with the details that replies give, under a field.
// The field's spelling chooses that of the details.
func (e Entity) Describe(c *kit.Call, r *kit.Record, field string) {
	spell := func(camel, snake string) string {
		if strings.Contains(field, "_") {
			return snake
		}
		return camel
	}
	stored, store := kit.Child(r.Data, place), "INLINE"
	if stored != nil {
		b, path := branchOf(c, r, kit.Text(stored, "branch"))
		store, r.Data[spell("connectorRef", "connector_ref")] = "REMOTE", stored["connector"]
		r.Data[field] = kit.Doc{
			spell("branch", "branch_name"): b.name, spell("repoName", "repo_name"): b.repo, spell("filePath", "file_path"): path,
			spell("objectId", "object_id"): objectID(kit.Text(r.Data, e.YAML)), spell("commitId", "commit_id"): b.head(),
			spell("isHarnessCodeRepo", "is_harness_code_repo"): stored["connector"] == "",
		}
	}
	r.Data[spell("storeType", "store_type")] = store
	delete(r.Data, place)
}

func branchOf(c *kit.Call, r *kit.Record, name string) (b branch, path string) {
	stored := kit.Child(r.Data, place)
	repo := kit.Text(stored, "repo")
	name = cmp.Or(name, defaultBranch(c.Store, r.Scope, kit.Text(stored, "connector"), repo))
	return branch{c.Store, r.Account, repo, name}, kit.Text(stored, "path")
}

// details is what a request says about Git: in the query under /ng/api, and mostly in the body under /v1.
type details struct {
	store, connector, repo, branch, base, path, object, commit string
	force, fallback                                            bool
}

func detailsOf(c *kit.Call) details {
	body, _ := c.JSON()
	get := func(camel, snake string) string {
		return cmp.Or(c.Query.Get(camel), c.Query.Get(snake), kit.Text(body, "git_details."+snake),
			kit.Text(body, "git_import_info."+snake), kit.Text(body, "git_import_details."+snake))
	}
	return details{
		store: get("storeType", "store_type"), connector: get("connectorRef", "connector_ref"), repo: get("repoName", "repo_name"),
		branch: get("branch", "branch_name"), base: get("baseBranch", "base_branch"), path: get("filePath", "file_path"),
		object: get("lastObjectId", "last_object_id"), commit: get("lastCommitId", "last_commit_id"),
		force:    get("isForceImport", "is_force_import") == "true",
		fallback: get("loadFromFallbackBranch", "load_from_fallback_branch") == "true",
	}
}

func (d details) check() error {
	return kit.Require(kit.Doc{"repoName": d.repo, "filePath": d.path}, "repoName", "filePath")
}

func (d details) place(c *kit.Call, scope kit.Scope) kit.Doc {
	name := cmp.Or(d.branch, defaultBranch(c.Store, scope, d.connector, d.repo))
	return kit.Doc{"connector": d.connector, "repo": d.repo, "path": d.path, "branch": name}
}
