// Package harness holds what resources of several areas share: the API families and the usual attributes.
package harness

import "github.com/pulumi/pulumi-harness/upstream/internal/client"

// NG is the family of the Java services: /ng/api, /pipeline/api, /template/api, /authz/api and others.
var NG = &client.Family{
	AccountParams: []string{"accountIdentifier"}, Org: "orgIdentifier", Project: "projectIdentifier",
	Envelope: "data", Stamp: "status",
	Paging: client.Paging{Page: "pageIndex", Size: "pageSize", Items: "content", Total: "totalItems"},
}

// NGBySize is NG for the lists that take "page" and "size".
var NGBySize = NG.Paged(client.Paging{Page: "page", Size: "size", Items: "content", Total: "totalItems"})

// Plain is the base of the families that take NG's scope parameters and reply with no envelope.
var Plain = &client.Family{AccountParams: NG.AccountParams, Org: NG.Org, Project: NG.Project}

// V1 is the family of /v1, whose routes hold the scope.
var V1 = &client.Family{
	AccountHeader: true, SnakeCase: true,
	Paging: client.Paging{Page: "page", Size: "limit", Total: "X-Total-Elements"},
}

// ScopePath is the optional scope of a V1 route.
const ScopePath = "[/orgs/{org_id}[/projects/{project_id}]]"

// The usual import patterns.
const (
	ScopePrefix     = "[{org_id}/[{project_id}/]]"
	ImportAnyScope  = ScopePrefix + "{identifier}"
	ImportInProject = "{org_id}/{project_id}/{identifier}"
)
