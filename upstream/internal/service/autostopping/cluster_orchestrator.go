package autostopping

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const orchestratorsPath = root + "/clusters/orchestrator"

// Any failure to read one begins with "could not find", so only the cause that follows shows that it is gone.
var orchestratorFamily = lightwing.AlsoMissing(http.StatusInternalServerError, "invalid cluster id")

var orchestrators = Routes(orchestratorsPath + "/{id}")

var _ = Register(Resource{
	Name:   "harness_cluster_orchestrator",
	Doc:    "Lets Harness choose and pack the nodes of an Amazon EKS cluster, to lower its cost.",
	Family: orchestratorFamily,
	Fields: func() Fields {
		return Fields{
			harness.Name(),
			String("k8s_connector_id", "Cost connector of the cluster.").Required().RefersTo(harness.ConnectorKind),
			Object("user_config",
				String("cluster_endpoint", "URL of the cluster's API server.").Required(),
				String("region", "Region of the cluster."),
			),
		}
	},
	API:       orchestrators,
	ServerID:  "id",
	Import:    "{id}",
	Immutable: true,
	Lookup: &Lookup{
		Doc:      "Looks up an existing cluster orchestrator by `name` and `cluster_endpoint`.",
		Required: []string{"name", "cluster_endpoint"},
		Optional: []string{"k8s_connector_id", "region"},
		Find:     findOrchestrator,
	},
})

// findOrchestrator lists by a route that is only inferred from the others, so nothing but the lookup relies on it.
func findOrchestrator(ctx context.Context, call *Call) (Doc, error) {
	if call.ID != "" {
		return orchestrators.Read(ctx, call)
	}
	docs, err := call.All(ctx, "GET "+orchestratorsPath, nil)
	docs = slices.DeleteFunc(docs, func(doc Doc) bool {
		return doc["name"] != call.Text("name") || tree.Text(doc, "user_config.cluster_endpoint") != call.Text("cluster_endpoint")
	})
	switch {
	case err != nil || len(docs) == 0:
		return nil, cmp.Or(err, ErrNotFound)
	case len(docs) > 1:
		return nil, fmt.Errorf("%d have that name and endpoint", len(docs))
	}
	return docs[0], nil
}
