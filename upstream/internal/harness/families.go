// Package harness holds what resources of several areas share: the API families and the usual attributes.
package harness

import (
	"regexp"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
)

// NG is the family of the Java services: /ng/api, /pipeline/api, /template/api, /authz/api and others.
var NG = &client.Family{
	AccountParams: []string{"accountIdentifier"}, Org: "orgIdentifier", Project: "projectIdentifier",
	Envelope: "data", Recognises: client.IsNGReply,
	Paging: client.Paging{Page: "pageIndex", Size: "pageSize", Items: "content", Total: "totalItems"},
}

// NGBySize is NG for the lists that take "page" and "size".
var NGBySize = NG.Paged(client.Paging{Page: "page", Size: "size", Items: "content", Total: "totalItems"})

// Plain is the family of /cf, which takes NG's scope parameters and replies with no envelope.
var Plain = &client.Family{AccountParams: NG.AccountParams, Org: NG.Org, Project: NG.Project, Probe: client.ProbeAt("/cf/admin/features")}

// V1 is the family of /v1, whose routes hold the scope.
var V1 = &client.Family{
	AccountHeader: true, SnakeCase: true, Probe: ProbeCollection,
	Paging: client.Paging{Page: "page", Size: "limit", Total: "X-Total-Elements"},
}

var v1Collection = regexp.MustCompile(`^/v1(/orgs/[^/]+(/projects/[^/]+)?)?/[^/]+`)

// ProbeCollection is the Probe of /v1, where several services answer, each for its own collections.
func ProbeCollection(doubted, _ string) string { return v1Collection.FindString(doubted) }

// ScopePath is the optional scope of a V1 route.
const ScopePath = "[/orgs/{org_id}[/projects/{project_id}]]"

// The usual import patterns.
const (
	ScopePrefix     = "[{org_id}/[{project_id}/]]"
	ImportAnyScope  = ScopePrefix + "{identifier}"
	ImportInProject = "{org_id}/{project_id}/{identifier}"
)
