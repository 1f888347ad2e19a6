package gitops

import (
	"context"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var family = &client.Family{AccountParams: []string{"accountIdentifier", "routingId"}, Org: NG.Org, Project: NG.Project}

const (
	ofAgent       = " /gitops/api/v1/agents/{agent_id}"
	importOfAgent = ScopePrefix + "{agent_id}/{identifier}"
)

// managed is the API of something that an agent manages. Replies repeat its address, which requests give in the URL alone.
type managed struct {
	REST
	inURL      []string // the document's keys, beside the usual address, that are no part of a body
	createOnly []string // those that an update does not take
}

func (m managed) Create(ctx context.Context, call *Call) (Doc, error) {
	m.trim(call)
	return m.REST.Create(ctx, call)
}

func (m managed) Update(ctx context.Context, call *Call) (Doc, error) {
	m.trim(call, m.createOnly...)
	forgetSuperseded(call.Attrs)
	return m.REST.Update(ctx, call)
}

func (m managed) trim(call *Call, also ...string) {
	address := []string{"accountIdentifier", "orgIdentifier", "projectIdentifier", "agentIdentifier", "identifier"}
	for _, key := range slices.Concat(address, m.inURL, also) {
		delete(call.Body, key)
	}
}

// pathsUnder lists the attributes inside a block, at any depth. An exception is a path within the block.
func pathsUnder(fields Fields, block string, except ...string) (paths []string) {
	for path, f := range fields.Paths() {
		if inner, isInside := strings.CutPrefix(path, block+"."); isInside && !slices.Contains(except, inner) && !f.Has(IsWriteOnly) {
			paths = append(paths, path)
		}
	}
	return paths
}
