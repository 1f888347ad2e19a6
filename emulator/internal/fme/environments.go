package fme

import (
	"strings"
	"unicode/utf8"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	environmentKind = "fme_environment"
	apiKeyKind      = "fme_api_key"
	longestName     = 20
)

var environments = &kit.Collection{
	Family: family, Kind: environmentKind, IDField: "id", NewID: kit.UUID,
	Routes:   kit.Routes{List: "GET " + v2 + "/environments/ws/{ws}"},
	Required: []string{"name"}, Defaults: kit.Doc{"production": false}, Hidden: []string{"changePermissions", "dataExportPermissions"},
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if utf8.RuneCountInString(kit.Text(r.Data, "name")) > longestName {
			return kit.Invalid("an environment's name has at most %d characters", longestName)
		}
		return uniqueName(c, r, old)
	},
}

var apiKeys = &kit.Collection{Family: family, Kind: apiKeyKind}

func init() {
	environments.Serve()
	family.Handle("POST "+v2+"/environments/ws/{ws}", createEnvironment)
	family.Handle("PATCH "+v2+"/environments/ws/{ws}/{id}", patchEnvironment)
	family.Handle("DELETE "+v2+"/environments/ws/{ws}/{id}", deleteEnvironment)
	family.Handle("POST "+v2+"/apiKeys", createKey)
	family.Handle("GET "+v2+"/apiKeys/{id}", notAllowed)
	family.Handle("DELETE "+v2+"/apiKeys/{id}", inScopeOfObject(apiKeyKind, apiKeys.Delete))
}

// createEnvironment also makes a key of each type, which only its reply names.
func createEnvironment(c *kit.Call) (any, error) {
	doc, err := c.JSON()
	if err != nil {
		return nil, err
	}
	r, err := environments.Insert(c, doc)
	if err != nil {
		return nil, err
	}
	var tokens []kit.Doc
	for _, keyType := range []string{"server_side", "client_side"} {
		key := issueKey(c, r.ID, kit.Text(doc, "name")+"-"+keyType, keyType)
		tokens = append(tokens, kit.Doc{"id": key["key"], "name": key["name"], "type": key["type"], "apiKeyType": keyType})
	}
	r.Data["apiTokens"] = tokens
	return creationTime.Reply(c, r), nil
}

func patchEnvironment(c *kit.Call) (any, error) {
	var operations []struct {
		Op, Path string
		Value    any
	}
	if err := kit.DecodeJSON(c.Body, &operations); err != nil {
		return nil, kit.Invalid("the body must be a JSON Patch")
	}
	doc := kit.Doc{}
	for _, operation := range operations {
		if operation.Op != "replace" || strings.LastIndex(operation.Path, "/") != 0 {
			return nil, kit.Unknown("the patch %s %s", operation.Op, operation.Path)
		}
		doc[operation.Path[1:]] = operation.Value
	}
	r, err := environments.Replace(c, doc)
	if err != nil {
		return nil, err
	}
	return creationTime.Reply(c, r), nil
}

func deleteEnvironment(c *kit.Call) (any, error) {
	id := c.Param("id")
	if c.Store.Select(apiKeyKind, func(r *kit.Record) bool { return r.Scope == c.Scope && r.Data["environmentId"] == id }) != nil {
		return nil, kit.Invalid("environment [%s] still has API keys: revoke them first", id)
	}
	if _, err := environments.Remove(c); err != nil {
		return nil, err
	}
	for _, placed := range []*kit.Collection{flagDefinitions, activeSegments, activeLargeSegments, activeRuleSegments} {
		for _, r := range c.Store.Select(placed.Kind, func(r *kit.Record) bool { return r.Scope == c.Scope && r.ID == id }) {
			c.Store.Delete(r.Key)
		}
	}
	return true, nil
}

func createKey(c *kit.Call) (any, error) {
	doc, err := c.JSON()
	if err != nil {
		return nil, err
	}
	if err := kit.Require(doc, "name", "apiKeyType", "workspace.id"); err != nil {
		return nil, err
	}
	keyType, targets := kit.Text(doc, "apiKeyType"), kit.Items(doc, "environments")
	if keyType != "server_side" && keyType != "client_side" {
		return nil, kit.Unknown("API keys of type %s", keyType)
	}
	if len(targets) != 1 {
		return nil, kit.Invalid("an SDK key belongs to exactly one environment")
	}
	if err := enterWorkspace(c, kit.Text(doc, "workspace.id")); err != nil {
		return nil, err
	}
	target, _ := targets[0].(kit.Doc)
	environment, err := c.Find(c.Scope.Key(environmentKind, kit.Text(target, "id")))
	if err != nil {
		return nil, err
	}
	return issueKey(c, environment.ID, kit.Text(doc, "name"), keyType), nil
}

// issueKey returns a key that has no ID but its own value.
func issueKey(c *kit.Call, environmentID, name, keyType string) kit.Doc {
	value := kit.UID(c.Store, apiKeyKind)
	c.Store.Put(&kit.Record{
		Key: c.Scope.Key(apiKeyKind, value), Data: kit.Doc{"name": name, "apiKeyType": keyType, "environmentId": environmentID},
	})
	return kit.Doc{"key": value, "name": name, "type": "api_key", "apiKeyType": keyType}
}

// inEnvironment declares what a flag or segment has in each environment. Its ID is the environment's.
func inEnvironment(kind string, parent *kit.Collection, col kit.Collection) *kit.Collection {
	col.Kind, col.Parent, col.ParentParam, col.IDField, col.IDParam = kind, parent, "name", "environment.id", "env"
	col.Filter = func(c *kit.Call, r *kit.Record) bool { return r.ID == c.Param("env") }
	return &col
}
