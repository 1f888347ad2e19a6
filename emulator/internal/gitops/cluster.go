package gitops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var clusters = &agentObjects{
	kind: "gitops_cluster", path: agentPath + "/clusters",
	required: []string{"cluster.server"},
	newID:    identifierInQuery,
	prepare:  prepareCluster,
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		r.Data["identifier"] = r.ID
		// The official provider's import tests pass over the client certificate, its key and the command's environment.
		cluster := mask(kit.Child(r.Data, "cluster"),
			"config.password", "config.bearerToken", "config.tlsClientConfig.certData", "config.tlsClientConfig.keyData")
		env := kit.Child(cluster, "config.execProviderConfig.env")
		for name := range env {
			env[name] = stars
		}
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
	normaliseCluster(kit.Child(r.Data, "cluster"))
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

// normaliseCluster does what Argo CD does when it keeps a cluster in a Kubernetes secret.
func normaliseCluster(cluster kit.Doc) {
	kit.SetDefault(cluster, "name", cluster["server"])
	cluster["server"] = strings.TrimRight(kit.Text(cluster, "server"), "/")
	cluster["namespaces"] = slices.DeleteFunc(kit.Items(cluster, "namespaces"), func(name any) bool { return name == "" })
	withoutZeros(cluster)
}
