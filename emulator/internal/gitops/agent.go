package gitops

import (
	"encoding/base64"
	"strconv"
	"strings"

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
		fill(r.Data, "operator", old.Data["operator"])
	}
	r.Data["accountIdentifier"] = r.Account
	r.Data = withoutZeros(r.Data)
	return nil
}

// renderAgent gives the token out on creation and on request. No emulated agent ever connects, which would end that.
func renderAgent(c *kit.Call, r *kit.Record) any {
	r.Data["prefixedIdentifier"] = prefixed(r.Key)
	r.Data["createdAt"], r.Data["lastModifiedAt"] = instant(r.CreatedAt), instant(r.UpdatedAt)
	if c.Request.Method == "POST" || c.Query.Get("withCredentials") == "true" {
		r.Data["credentials"] = kit.Doc{"privateKey": agentToken(r)}
	}
	return r.Data
}

func agentToken(agent *kit.Record) string {
	return base64.StdEncoding.EncodeToString([]byte("emulated key of " + prefixed(agent.Key)))
}

func instant(milliseconds int64) kit.Doc {
	return kit.Doc{"seconds": strconv.FormatInt(milliseconds/1000, 10), "nanos": milliseconds % 1000 * 1e6}
}

// prefixed spells an object's ID as narrower scopes refer to it.
func prefixed(key kit.Key) string {
	switch {
	case key.Org == "":
		return "account." + key.ID
	case key.Project == "":
		return "org." + key.ID
	}
	return key.ID
}

// resolve is the inverse of prefixed. A bare ID is of the scope itself.
func resolve(scope kit.Scope, kind, reference string) kit.Key {
	if id, found := strings.CutPrefix(reference, "account."); found {
		return kit.Scope{Account: scope.Account}.Key(kind, id)
	}
	if id, found := strings.CutPrefix(reference, "org."); found {
		return kit.Scope{Account: scope.Account, Org: scope.Org}.Key(kind, id)
	}
	return scope.Key(kind, reference)
}

// agentOf finds the agent that a request names in its path or query.
func agentOf(c *kit.Call) (*kit.Record, error) {
	if err := c.CheckScope(c.Scope); err != nil {
		return nil, err
	}
	return c.Find(resolve(c.Scope, agents.Kind, c.Param("agent")+c.Query.Get("agentIdentifier")))
}
