package gitops

import (
	"fmt"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var clusters = &agentObjects{
	kind: "gitops_cluster", path: agentPath + "/clusters",
	required: []string{"cluster.server"},
	newID:    identifierInQuery,
	prepare:  prepareCluster,
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		r.Data["identifier"] = r.ID
		cluster := mask(kit.Child(r.Data, "cluster"), "config.password", "config.bearerToken")
		kit.SetDefault(cluster, "config.tlsClientConfig", kit.Doc{})
		cluster["info"] = kit.Doc{"serverVersion": "1.31", "connectionState": kit.Doc{"status": "Successful"}, "cacheInfo": kit.Doc{}}
		return withScopeAndTimes(c, r, r.Data)
	},
	checkDelete: refuseInUse,
}

func init() { clusters.serve() }

// prepareCluster writes only the fields that an update names, if it names any.
func prepareCluster(_ *kit.Call, r, old, _ *kit.Record) error {
	named := kit.Items(r.Data, "updatedFields")
	delete(r.Data, "updatedFields")
	kit.Unset(r.Data, "cluster.refreshRequestedAt") // the agent has done it at once
	if old == nil || len(named) == 0 {
		return nil
	}
	for _, name := range named {
		path := fmt.Sprint(name)
		if path != "tags" && path != "secretExpressions" {
			path = "cluster." + path
		}
		kit.Set(old.Data, path, kit.Lookup(r.Data, path))
	}
	r.Data = withoutZeros(old.Data)
	return nil
}
