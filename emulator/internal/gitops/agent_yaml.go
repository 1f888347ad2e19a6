package gitops

import (
	"cmp"

	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func init() {
	kit.GRPC.Handle("POST "+agentPath+"/deployment-spec/yaml", manifest("Secret"))
	kit.GRPC.Handle("POST "+agentPath+"/operator/yaml", manifest("HarnessGitOpsAgent"))
}

// manifest answers with one object that holds the request's settings and the agent's token. It installs nothing.
func manifest(kind string) kit.Handler {
	return func(c *kit.Call) (any, error) {
		body, err := scopedBody(c)
		if err != nil {
			return nil, err
		}
		agent, err := agentOf(c)
		if err != nil {
			return nil, err
		}
		body["privateKey"] = cmp.Or(kit.Text(body, "privateKey"), agentToken(agent))
		text, err := yaml.Marshal(kit.Doc{
			"kind": kind, "metadata": kit.Doc{"name": agent.ID, "namespace": body["namespace"]}, "data": withoutZeros(body),
		})
		c.ReplyHeader.Set("Content-Type", "application/yaml")
		return kit.Raw{Body: text}, err
	}
}

// scopedBody returns the body of a request that gives its scope there.
func scopedBody(c *kit.Call) (kit.Doc, error) {
	body, err := c.JSON()
	c.Scope.Org, c.Scope.Project = kit.Text(body, "orgIdentifier"), kit.Text(body, "projectIdentifier")
	return body, err
}
