package gitops

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const applicationKind = "gitops_application"

var applications = &agentObjects{
	kind: applicationKind, path: agentPath + "/applications",
	required: []string{"application.metadata.name"},
	newID:    func(_ *kit.Call, body kit.Doc) string { return kit.Text(body, "application.metadata.name") },
	prepare:  prepareApplication,
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		r.Data["name"], r.Data["app"] = r.ID, r.Data["application"]
		delete(r.Data, "application")
		kit.Set(r.Data, "app.status", kit.Doc{})
		kit.SetDefault(r.Data, "app.spec.destination", kit.Doc{})
		return withScopeAndTimes(c, r, r.Data)
	},
}

func init() { applications.serve() }

func prepareApplication(c *kit.Call, r, old, agent *kit.Record) error {
	application := kit.Child(r.Data, "application")
	kit.SetDefault(application, "spec.project", cmp.Or(kit.Text(r.Data, "project"), "default"))
	r.Data = withoutZeros(kit.Doc{
		"application": application, "clusterIdentifier": c.Query.Get("clusterIdentifier"), "repoIdentifier": c.Query.Get("repoIdentifier"),
		"skipRepoValidation": c.Query.Get("skipRepoValidation") == "true",
	})
	var several []any
	for _, id := range strings.FieldsFunc(strings.Join(c.Query["repoIdentifiers"], ","), func(r rune) bool { return r == ',' }) {
		several = append(several, id)
	}
	if several != nil {
		r.Data["repoIdentifiers"] = several
	}
	links := linksOf(r)
	if len(links) == 1 && r.Data["skipRepoValidation"] != true {
		return kit.Invalid("repoIdentifier is required unless skipRepoValidation is set")
	}
	for _, key := range links {
		if !c.Store.Has(key) {
			return kit.Invalid("%s [%s] is not managed by agent [%s]", key.Kind, key.ID, agent.ID)
		}
	}
	return setKubernetesMetadata(c, r, old, agent, "application")
}

// setKubernetesMetadata sets what Kubernetes owns in the metadata of the object at a path.
func setKubernetesMetadata(c *kit.Call, r, old, agent *kit.Record, path string) error {
	metadata := kit.Child(r.Data, path+".metadata")
	kit.SetDefault(metadata, "namespace", cmp.Or(kit.Text(agent.Data, "metadata.namespace"), "argocd"))
	if old == nil {
		metadata["uid"], metadata["generation"] = kit.UUID(c.Store, r.Kind), "1"
		return nil
	}
	before := kit.Child(old.Data, path)
	if name := kit.Text(before, "metadata.name"); metadata["name"] != name {
		return kit.Invalid("metadata.name of [%s] cannot be changed", name)
	}
	generation := kit.Int(before, "metadata.generation")
	if !reflect.DeepEqual(before["spec"], kit.Lookup(r.Data, path+".spec")) {
		generation++
	}
	metadata["uid"], metadata["generation"] = kit.Text(before, "metadata.uid"), strconv.FormatInt(generation, 10)
	return nil
}

// linksOf lists an application's cluster, and then its repositories.
func linksOf(application *kit.Record) []kit.Key {
	link := func(kind, reference string) kit.Key {
		key := application.Resolve(kind, reference)
		key.Parent = application.Parent
		return key
	}
	links := []kit.Key{link("gitops_cluster", kit.Text(application.Data, "clusterIdentifier"))}
	for _, id := range slices.Concat(kit.Items(application.Data, "repoIdentifiers"), []any{application.Data["repoIdentifier"]}) {
		if id, given := id.(string); given {
			links = append(links, link("gitops_repository", id))
		}
	}
	return links
}

// refuseInUse keeps a cluster or repository that an application uses, unless the delete is forced.
func refuseInUse(c *kit.Call, r *kit.Record) error {
	users := c.Store.Select(applicationKind, func(application *kit.Record) bool { return slices.Contains(linksOf(application), r.Key) })
	if len(users) > 0 && c.Query.Get("forceDelete") != "true" {
		return kit.Invalid("%s [%s] is used by application [%s]", r.Kind, r.ID, users[0].ID)
	}
	return nil
}
