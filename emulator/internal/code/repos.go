package code

import (
	"cmp"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var code = func() kit.Family {
	family := kit.Plain.WithPaging(kit.CodePaging)
	family.Failure = func(e *kit.Error) any { return kit.Doc{"message": e.Message} }
	return family
}()

// principal is the number by which Code knows the key's owner.
const principal = 1

var identifier = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,100}$`)

var repos = &kit.Collection{
	Family: code, Kind: "repo",
	Path:     "/code/api/v1/repos",
	Routes:   kit.Routes{Read: "-", Update: "PATCH /code/api/v1/repos/{id}", Delete: "-"},
	Defaults: kit.Doc{"default_branch": "main", "importing": false},
	Hidden:   []string{"provider", "provider_repo", "readme", "license", "git_ignore"},
	Prepare: func(_ *kit.Call, r, old *kit.Record) error {
		if !identifier.MatchString(r.ID) || strings.HasSuffix(r.ID, ".git") {
			return kit.Invalid("identifier [%s] must match %s, and must not end in .git", r.ID, identifier)
		}
		// Harness trims it in a create and an update, but not in an import (harness/harness, app/api/controller/repo).
		if r.Data["importing"] != true {
			r.Data["description"] = strings.TrimSpace(kit.Text(r.Data, "description"))
		}
		if old != nil { // an update takes nothing else
			description := r.Data["description"]
			r.Data = old.Clone().Data
			r.Data["description"] = description
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		location := path.Join(r.Account, r.Org, r.Project, r.ID)
		r.Data["path"], r.Data["git_url"] = location, "https://git.example.com/"+location+".git"
		return withCreatorAndTimes(r, principal)
	},
}

func init() {
	repos.Serve()
	code.Handle("POST /code/api/v1/repos/import", importRepo)
	code.Handle("GET /code/api/v1/repos/{id}", kit.WithRecord(repos.Find, readRepo))
	code.Handle("DELETE /code/api/v1/repos/{id}", func(c *kit.Call) (any, error) {
		_, err := repos.Remove(c)
		return kit.Doc{"deleted_at": c.Store.Now().UnixMilli()}, err
	})
}

// importRepo contacts no other host. The import lasts until the repository has been read once.
func importRepo(c *kit.Call) (any, error) {
	doc, err := c.JSON()
	if err = cmp.Or(err, kit.Require(doc, "provider_repo")); err != nil {
		return nil, err
	}
	doc["importing"] = true
	r, err := repos.Insert(c, doc)
	if err != nil {
		return nil, err
	}
	c.Status = http.StatusCreated
	return repos.Render(c, r), nil
}

func readRepo(c *kit.Call, r *kit.Record) (any, error) {
	reply := repos.Render(c, r)
	if r.Data["importing"] == true {
		r.Data["importing"] = false
		c.Store.Put(r)
	}
	return reply, nil
}

func withCreatorAndTimes(r *kit.Record, creator any) kit.Doc {
	r.Data["created_by"] = creator
	return kit.CreatedAndUpdated.Add(r.Data, r)
}
