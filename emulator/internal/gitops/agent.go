package gitops

import (
	"encoding/base64"
	"strconv"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const agentPath = "/gitops/api/v1/agents/{agent}"

var agents = &kit.Collection{
	Family: kit.GRPC, Kind: "gitops_agent",
	Path:     "/gitops/api/v1/agents",
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "type"},
	Defaults: kit.Doc{"metadata": kit.Doc{}},
	Prepare:  prepareAgent,
	Reply:    renderAgent,
}

func init() { agents.Serve() }

func prepareAgent(_ *kit.Call, r, old *kit.Record) error {
	if kind := r.Data["type"]; kind != "MANAGED_ARGO_PROVIDER" && kind != "CONNECTED_ARGO_PROVIDER" {
		return kit.Invalid("unknown agent type %q", kind)
	}
	if old != nil {
		kit.SetDefault(r.Data, "operator", old.Data["operator"])
	}
	r.Data["accountIdentifier"] = r.Account
	r.Data = withoutZeros(r.Data)
	return nil
}

// renderAgent gives the token out on creation and on request. Harness stops once the agent has connected, which no emulated one does.
func renderAgent(c *kit.Call, r *kit.Record) any {
	r.Data["prefixedIdentifier"] = r.Reference(r.ID)
	if c.Request.Method == "POST" || c.Query.Get("withCredentials") == "true" {
		r.Data["credentials"] = kit.Doc{"privateKey": agentToken(r)}
	}
	return kubernetesTimes.Add(r.Data, r)
}

func agentToken(agent *kit.Record) string {
	return base64.StdEncoding.EncodeToString([]byte("emulated key of " + agent.Reference(agent.ID)))
}

// kubernetesTimes are those of the few messages that take Kubernetes's type for a time.
var kubernetesTimes = kit.Timestamps{Created: "createdAt", Updated: "lastModifiedAt", Format: kubernetesTime}

func kubernetesTime(t time.Time) any {
	return kit.Doc{"seconds": strconv.FormatInt(t.Unix(), 10), "nanos": t.Nanosecond()}
}

// agentOf finds the agent that a request names in its path or query.
func agentOf(c *kit.Call) (*kit.Record, error) {
	if err := c.CheckScope(c.Scope); err != nil {
		return nil, err
	}
	return c.Find(c.Scope.Resolve(agents.Kind, c.Param("agent")+c.Query.Get("agentIdentifier")))
}
