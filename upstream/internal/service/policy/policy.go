package policy

import (
	"context"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var opa = &client.Family{
	AccountParams: NG.AccountParams, Org: NG.Org, Project: NG.Project, SnakeCase: true,
	Paging: client.Paging{Page: "page", Size: "per_page", Total: "X-Total-Items"},
}

var _ = Register(Resource{
	Name:   "harness_platform_policy",
	Doc:    "A governance policy, written in Rego. It takes effect once a policy set holds it.",
	Family: opa,
	Fields: func() Fields {
		return Fields{
			AnyIdentifier(), Name(), ScopeInRoute(),
			Description().Unused("a policy has no description"),
			Tags().Unused("a policy has no tags"),
			String("rego", "The policy's source.").Required(),
			String("git_connector_ref", "Connector of the Git repository that stores it. If unset, Harness stores it.").Replace().
				RefersTo(ConnectorKind),
			String("git_repo", "Name of that repository.").Replace(),
			String("git_path", "Path of its file in the repository.").Replace(),
			String("git_branch", "Branch to commit to.").Local(),
			Bool("git_is_new_branch", "Whether to create that branch.").Local(),
			String("git_base_branch", "Branch from which a new one starts.").Local(),
			String("git_commit_msg", "Message of the commit.").Local(),
			Bool("git_import", "Whether to take a file that is already in the repository.").Local(),
			String("git_commit_sha", "Last commit of the file, on which an update builds.").Computed().Masked().Unsent(),
			String("git_file_id", "Git's ID of the file, on which an update builds.").Computed().Masked().Unsent(),
		}
	},
	API: policies{REST{
		Post:   "POST /pm/api/v1/policies?{scope}&git_import={git_import|false}&" + commitQuery,
		Get:    "GET /pm/api/v1/policies/{id}?{scope}",
		Put:    "PATCH /pm/api/v1/policies/{id}?{scope}&git_commit_sha={git_commit_sha}&git_file_id={git_file_id}&" + commitQuery,
		Remove: "DELETE /pm/api/v1/policies/{id}?{scope}",
		All:    "GET /pm/api/v1/policies?{scope}",
	}},
	PartialUpdate: true,
	Import:        ImportAnyScope,
	Lookup: &Lookup{
		Optional: []string{"identifier", "name", "org_id", "project_id"},
		Computed: []string{"rego"},
		Omit: []string{
			"git_connector_ref", "git_repo", "git_path", "git_branch", "git_is_new_branch", "git_base_branch",
			"git_commit_msg", "git_import", "git_commit_sha", "git_file_id",
		},
	},
})

const commitQuery = "git_branch={git_branch}&git_is_new_branch={git_is_new_branch|false}" +
	"&git_base_branch={git_base_branch}&git_commit_msg={git_commit_msg}"

type policies struct{ REST }

func (p policies) Create(ctx context.Context, call *Call) (Doc, error) {
	return inTurn(ctx, call, func() (Doc, error) { return p.REST.Create(ctx, call) })
}

func (p policies) Update(ctx context.Context, call *Call) (Doc, error) {
	return inTurn(ctx, call, func() (Doc, error) {
		_, err := call.Repeatable().Send(ctx, p.Put, Doc{"name": call.Body["name"], "rego": call.Body["rego"]})
		return nil, err
	})
}

// inTurn makes commits to one branch go one at a time.
func inTurn(ctx context.Context, call *Call, write func() (Doc, error)) (Doc, error) {
	if call.Text("git_path") != "" {
		unlock, err := call.Lock(ctx, "policies in "+call.Text("git_repo")+" on "+call.Text("git_branch"))
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	return write()
}
