package gitops

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var family = &client.Family{
	AccountParams: []string{"accountIdentifier", "routingId"}, Org: NG.Org, Project: NG.Project,
	Probe: client.ProbeAt("/gitops/api/v1/agents"),
}

const (
	ofAgent       = " /gitops/api/v1/agents/{agent_id}"
	importOfAgent = ScopePrefix + "{agent_id}/{identifier}"
)

// reportedByArgo are fields of replies that say how an object is doing. Sent back, "operation" would start a sync.
var reportedByArgo = []string{
	"status", "operation", "connectionState", "serverVersion", "stale", "health", "upgradeAvailable", "scope", "owner",
	"deployedApplicationCount", "repositoryCredentialsId", "deletionTimestamp", "deletionGracePeriodSeconds",
}

// managed is the API of something that an agent manages. Requests give its address in the URL alone.
type managed struct {
	REST
	holds      string   // a key that every real reply has
	inURL      []string // the document's keys, beside the usual address, that are no part of a body
	createOnly []string // those that an update does not take
}

func (m managed) Create(ctx context.Context, call *Call) (Doc, error) {
	m.trim(call)
	return m.checked(ctx, call, m.REST.Create)
}

func (m managed) Read(ctx context.Context, call *Call) (Doc, error) {
	return m.checked(ctx, call, m.REST.Read)
}

func (m managed) Update(ctx context.Context, call *Call) (Doc, error) {
	m.trim(call, m.createOnly...)
	forgetSuperseded(call.Attrs)
	return m.checked(ctx, call, m.REST.Update)
}

type step func(context.Context, *Call) (Doc, error)

// checked refuses a reply that is something else, and adds the account, which some replies lack.
func (m managed) checked(ctx context.Context, call *Call, send step) (Doc, error) {
	doc, err := send(ctx, call)
	if err != nil || len(doc) == 0 {
		return doc, err
	}
	if doc[m.holds] == nil {
		return nil, fmt.Errorf("%w: it holds no %q", client.ErrUnanswered, m.holds)
	}
	doc["accountIdentifier"] = call.Account()
	return doc, nil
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
