package gitops

import (
	"context"
	"errors"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const mappingsRoute = "/gitops/api/v2/agents/{agent_id}/appprojectsmapping"

var mappingAPI = mappings{REST{
	Post:   "POST " + mappingsRoute,
	Get:    "GET " + mappingsRoute + "/{id}?{scope}&argoProjectName={argo_project_name}",
	Put:    "PUT " + mappingsRoute + "/{id}",
	Remove: "DELETE " + mappingsRoute + "/{id}?{scope}",
}}

var _ = Register(Resource{
	Name:   "harness_platform_gitops_app_project_mapping",
	Doc:    "Ties an Argo CD project of a GitOps agent to the Harness project in which its applications show.",
	Family: family,
	Fields: func() Fields {
		return Fields{
			ProjectScope(), accountID(), Account("accountIdentifier"), agentID(),
			String("identifier", "Identifier that Harness gave it.").Output(),
			String("argo_project_name", "Name of the Argo CD project.").Required().Replace().RefersTo(appProjectKind),
			Bool("auto_create_service_env", "Whether to make a service and an environment for each imported application.").Default(false),
		}
	},
	API:      mappingAPI,
	ServerID: "identifier",
	Import:   "{org_id}/{project_id}/{agent_id}/{argo_project_name}",
	Unique:   []string{"agent_id", "argo_project_name"},
	Lookup: &Lookup{
		Required: []string{"agent_id", "argo_project_name", "org_id", "project_id"},
		Computed: []string{"account_id"},
		Find:     mappingAPI.Read,
	},
	Address: Address{Parents: underAgent},
})

type mappings struct{ REST }

// Read goes by the Argo CD project's name until the identifier is known, as in an import.
func (m mappings) Read(ctx context.Context, call *Call) (Doc, error) {
	if call.Text("identifier") != "" {
		return m.REST.Read(ctx, call)
	}
	doc, err := mappingByName(ctx, call)
	if id := tree.Text(doc, "identifier"); id != "" {
		call.ID = id
	}
	return doc, err
}

// Search gives the one mapping that a lost create can have made.
func (mappings) Search(ctx context.Context, call *Call) ([]Doc, error) {
	doc, err := mappingByName(ctx, call)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return []Doc{doc}, err
}

func mappingByName(ctx context.Context, call *Call) (Doc, error) {
	return call.Fetch(ctx, "GET "+mappingsRoute+"/?{scope}&argoProjectName={argo_project_name}", nil)
}
