package cd

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

const linkKind = "environment_cluster"

func init() {
	const path = "/ng/api/gitops/clusters"
	pagedBySize.Handle("GET "+path, listLinks)
	pagedBySize.Handle("POST "+path+"/batch", batch("linked", func(s *kit.Store, link *kit.Record) bool {
		s.Put(link)
		return true
	}))
	pagedBySize.Handle("POST "+path+"/batchunlink", batch("unlinked", unlink))
}

// unlink goes by the cluster's reference alone, whichever agent serves it (ClusterServiceImpl.bulkDelete).
func unlink(s *kit.Store, link *kit.Record) bool {
	found := s.Select(linkKind, func(r *kit.Record) bool {
		return r.Scope == link.Scope && r.Parent == link.Parent && r.Data["clusterRef"] == link.Data["clusterRef"]
	})
	for _, r := range found {
		s.Delete(r.Key)
	}
	return len(found) > 0
}

// batch applies a change to each cluster of the request, and counts those that it changed. The clusters need not exist.
func batch(counter string, change func(*kit.Store, *kit.Record) bool) kit.Handler {
	return func(c *kit.Call) (any, error) {
		body, err := c.JSON()
		if err != nil {
			return nil, err
		}
		scope := kit.Scope{Account: c.Scope.Account, Org: kit.Text(body, "orgIdentifier"), Project: kit.Text(body, "projectIdentifier")}
		environment, err := c.Find(scope.Resolve(environments.Kind, kit.Text(body, "envRef")))
		if err != nil {
			return nil, err
		}
		changed := 0
		for _, cluster := range kit.Children(body, "clusters") {
			prefix := map[string]string{"ACCOUNT": "account.", "ORGANIZATION": "org."}[kit.Text(cluster, "scope")]
			reference, agent := prefix+kit.Text(cluster, "identifier"), kit.Text(cluster, "agentIdentifier")
			if change(c.Store, &kit.Record{
				Key:   kit.Key{Kind: linkKind, Scope: environment.Scope, Parent: environment.ID, ID: agent + "/" + reference},
				Owner: &environment.Key,
				Data:  kit.Doc{"clusterRef": reference, "agentIdentifier": agent, "name": cluster["name"], "scope": cluster["scope"]},
			}) {
				changed++
			}
		}
		return kit.Doc{counter: changed}, nil
	}
}

func listLinks(c *kit.Call) (any, error) {
	if c.Query.Get("environmentIdentifier") == "" {
		return nil, kit.Invalid("environmentIdentifier must not be empty")
	}
	environment, err := c.Find(c.Scope.Resolve(environments.Kind, c.Query.Get("environmentIdentifier")))
	if err != nil {
		return nil, err
	}
	links := c.Store.Select(linkKind, func(r *kit.Record) bool { return r.Scope == environment.Scope && r.Parent == environment.ID })
	return c.Page(links, func(_ *kit.Call, r *kit.Record) any {
		link := kit.Clone(r.Data)
		link["envRef"], link["linkedAt"] = r.Parent, r.CreatedAt
		return link
	})
}
