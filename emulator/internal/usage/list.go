package usage

import (
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// entityTypes gives the name of each kind in Harness's EntityType.
var entityTypes = map[string]string{
	"secret": "Secrets", "connector": "Connectors", "service": "Service", "environment": "Environment", "template": "Template",
	"environment_group": "EnvironmentGroup", "infrastructure": "Infrastructure", "pipeline": "Pipelines",
}

func init() {
	kit.NG.WithPaging(kit.NGPaging.Named("page", "size")).Handle("GET /ng/api/entitySetupUsage/v2", listUsers)
}

// listUsers follows EntitySetupUsageResource.
func listUsers(c *kit.Call) (any, error) {
	var users []*kit.Record
	for _, user := range c.Store.Users(referredKey(c)) {
		users = append(users, &kit.Record{Key: user})
	}
	return c.Page(users, func(_ *kit.Call, user *kit.Record) any {
		reference := user.Identifiers()
		if reference["identifier"] = user.ID; user.Kind == "template" {
			reference["identifier"], reference["versionLabel"] = user.Parent, user.ID
		}
		return kit.Doc{"accountIdentifier": user.Account, "referredByEntity": kit.Doc{"type": entityTypes[user.Kind], "entityRef": reference}}
	})
}

// referredKey reads a name such as "account/org/project/id". An infrastructure's has its environment before the ID,
// and a template's ends in its version and a slash.
func referredKey(c *kit.Call) (key kit.Key) {
	for kind, entityType := range entityTypes {
		if strings.EqualFold(entityType, c.Query.Get("referredEntityType")) {
			key.Kind = kind
		}
	}
	name := c.Query.Get("referredEntityFQN")
	fields := []*string{&key.ID}
	if key.Kind == "infrastructure" || key.Kind == "template" {
		fields = append(fields, &key.Parent)
	}
	if key.Kind == "template" {
		var endsInSlash bool
		if name, endsInSlash = strings.CutSuffix(name, "/"); !endsInSlash {
			return kit.Key{}
		}
	}
	parts := strings.Split(name, "/")
	for _, field := range fields {
		if len(parts) > 1 {
			*field, parts = parts[len(parts)-1], parts[:len(parts)-1]
		}
	}
	parts = append(parts, "", "")
	if parts[0] != c.Scope.Account {
		return kit.Key{}
	}
	key.Scope = kit.Scope{Account: parts[0], Org: parts[1], Project: parts[2]}
	return key
}
