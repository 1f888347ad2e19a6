package gitops

import (
	"context"
	"errors"
	"net/http"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = agentYAML("harness_platform_gitops_agent_deploy_yaml", "deployment-spec",
	"Gets the Kubernetes manifests that install a GitOps agent.",
	func() Fields {
		return Fields{
			accountID(),
			Block("argocd_settings", "Settings of the Argo CD that comes with it.",
				String("application_namespaces", "More namespaces that may hold applications, separated by commas."),
				Bool("enable_helm_path_traversal", "Whether Helm value files may lie outside their chart."),
			).Unreturned(),
		}
	})

var _ = agentYAML("harness_platform_gitops_agent_operator_yaml", "operator",
	"Gets the manifest from which Harness's Kubernetes operator installs a GitOps agent.",
	func() Fields { return nil })

func agentYAML(name, route, doc string, extra func() Fields) (resource *Resource) {
	find := func(ctx context.Context, call *Call) (Doc, error) {
		body, err := resource.Encode(call.Account(), call.Attrs)
		if err != nil {
			return nil, err
		}
		request, err := call.Request("POST /gitops/api/v1/agents/{identifier}/"+route+"/yaml", body)
		if err != nil {
			return nil, err
		}
		request.Download, request.Header = true, http.Header{"Accept": {"application/yaml"}}
		reply, err := call.Client.Do(ctx, request)
		if err != nil {
			return nil, err
		}
		if text := strings.TrimSpace(tree.Text(reply.Payload, "")); text == "" || text[0] == '<' {
			return nil, errors.New("the reply is not YAML")
		}
		return Doc{"yaml": reply.Payload, "accountIdentifier": call.Account()}, nil
	}
	return Register(Resource{
		Name: name, Doc: doc, Family: family, Lookup: &Lookup{Find: find},
		Fields: func() Fields {
			return append(extra(),
				Account("accountIdentifier"), OrgID().Unreturned(), ProjectID().Unreturned(),
				String("identifier", "Identifier of the agent.").Required().Local(),
				String("namespace", "Kubernetes namespace to install it in.").Required().Unreturned(),
				String("private_key", "The agent's `agent_token`, for one that has connected before.").Secret().Unreturned(),
				String("ca_data", "Certificates that it trusts, in PEM form encoded in base 64.").Unreturned(),
				Bool("skip_crds", "Whether to leave out Argo CD's custom resource definitions.").Unreturned(),
				Block("proxy", "Proxy through which it reaches Harness.",
					String("http", "URL of the proxy for HTTP."),
					String("https", "URL of the proxy for HTTPS."),
					String("username", "User name at the proxy."),
					String("password", "Password at the proxy.").Secret(),
				).Plural().Unreturned(),
				String("yaml", "The manifests, which hold the agent's token.").Output().Secret(),
			)
		},
	})
}
