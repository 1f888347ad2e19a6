package iacm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// fromTemplate gives the place in a template's spec of each field that a workspace inherits. The first step of a place is
// a section, which may be locked. The source is the official provider's TestAccResourceWorkspaceAssociatedTemplate_LockedFields.
var fromTemplate = map[string]string{
	"cost_estimation_enabled": "cost_estimation.enabled",
	"provisioner_version":     "provisioner.version",
	"repository":              "repository.name",
	"repository_connector":    "repository.connector",
	"repository_branch":       "repository.branch",
}

func linkOf(c *kit.Call, workspace *kit.Record) (found kit.Doc) {
	for _, link := range c.Store.List(linkKind, workspace.Scope) {
		if link.Parent == workspace.ID {
			found = link.Data
		}
	}
	return found
}

// templateSpec is nil if there is no link, or no such template.
func templateSpec(c *kit.Call, scope kit.Scope, link kit.Doc) kit.Doc {
	key := scope.Resolve("template", kit.Text(link, "template_id"))
	key.Parent, key.ID = key.ID, kit.Text(link, "version")
	template := c.Store.Get(key)
	if template == nil {
		return nil
	}
	definition, _ := kit.ParseYAML(kit.Text(template.Data, "yaml"))
	return kit.Child(definition, "template.spec")
}

func isLocked(spec kit.Doc, place string) bool {
	section, _, _ := strings.Cut(place, ".")
	return kit.Lookup(spec, section+".locked") == true
}

func checkLocks(workspace, spec kit.Doc) error {
	for _, field := range slices.Sorted(maps.Keys(fromTemplate)) {
		place := fromTemplate[field]
		if given := workspace[field]; given != nil && isLocked(spec, place) && fmt.Sprint(given) != kit.Text(spec, place) {
			return kit.Invalid("Attempted to update locked fields: %s", field)
		}
	}
	return nil
}

// inherit leaves a workspace its own values, even if a template that is linked later locks them (TestAccResourceIacmWorkspaceTemplate).
func inherit(workspace, spec kit.Doc) {
	hasRevision := len(pick(workspace, revisions...)) > 0
	for field, place := range fromTemplate {
		hasOwn := workspace[field] != nil || hasRevision && slices.Contains(revisions, field)
		if value := kit.Lookup(spec, place); value != nil && !hasOwn {
			workspace[field] = value
		}
	}
}
