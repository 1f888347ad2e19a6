package idp

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	environmentKind = "environment"
	inactive        = "inactive"
)

func init() {
	family.Handle("POST /v1/idp-environments", createEnvironment)
	family.Handle("PUT /v1/idp-environments/{id}", kit.WithRecord(findEnvironment, func(c *kit.Call, r *kit.Record) (any, error) {
		body, err := c.JSON()
		if err != nil {
			return nil, err
		}
		return execute(c, r, kit.Text(r.Data, "spec.environmentBlueprint.identifier"), body)
	}))
	family.Handle("DELETE /v1/idp-environments/{id}", kit.WithRecord(findEnvironment, func(c *kit.Call, r *kit.Record) (any, error) {
		c.Store.Delete(r.Key)
		c.Status = http.StatusNoContent
		return kit.NoBody, nil
	}))
	// An execution is done as soon as it starts.
	family.Handle("GET /po/api/infrastructures/{id}", kit.WithRecord(findEnvironment, func(_ *kit.Call, r *kit.Record) (any, error) {
		execution := kit.Doc{"id": strconv.Itoa(r.Version), "startedAtMs": r.UpdatedAt, "progress": kit.Doc{"progress": "done"}}
		return kit.Doc{"identifier": r.ID, "activeExecutions": []any{execution}}, nil
	}))
}

func findEnvironment(c *kit.Call) (*kit.Record, error) {
	return c.Find(entityKey(c.Scope, environmentKind, c.Param("id")))
}

func createEnvironment(c *kit.Call) (any, error) {
	body, err := c.JSON()
	if err := cmp.Or(err, c.CheckScope(c.Scope), kit.Require(body, "environment_identifier", "owner")); err != nil {
		return nil, err
	}
	id := kit.Text(body, "environment_identifier")
	r := &kit.Record{Key: entityKey(c.Scope, environmentKind, id), Data: kit.Doc{
		"identifier": id, "kind": environmentKind, "name": cmp.Or(kit.Text(body, "environment_name"), id), "owner": body["owner"],
		"orgIdentifier": c.Scope.Org, "projectIdentifier": c.Scope.Project,
	}}
	if c.Store.Has(r.Key) {
		return nil, kit.Duplicate("environment [%s] already exists", id)
	}
	c.Status = http.StatusCreated
	return execute(c, r, kit.Text(body, "environment_blueprint_identifier"), body)
}

// execute stores an environment's new spec, and returns the change to the instances that its blueprint lists.
func execute(c *kit.Call, r *kit.Record, blueprint string, body kit.Doc) (any, error) {
	label := kit.Text(body, "environment_blueprint_version")
	version := c.Store.Get(kit.Key{Kind: versions.Kind, Scope: kit.Scope{Account: r.Account}, Parent: blueprint, ID: label})
	if version == nil {
		return nil, kit.Invalid("blueprint [%s] has no version [%s]", blueprint, label)
	}
	before, target := cmp.Or(kit.Text(r.Data, "spec.targetState.state"), inactive), cmp.Or(kit.Text(body, "target_state"), inactive)
	spec := kit.Doc{"environmentBlueprint": kit.Doc{"identifier": blueprint, "version": label}, "targetState": kit.Doc{"state": target}}
	for _, field := range []string{"overrides", "inputs"} {
		if text := kit.Text(body, field); text != "" {
			parsed, err := kit.ParseYAML(text)
			if err != nil {
				return nil, err
			}
			spec[field] = parsed
		}
	}
	if ref := kit.Text(body, "based_on_identifier"); ref != "" {
		base := environmentRef.FindStringSubmatch(ref)
		if base == nil || !c.Store.Has(entityKey(kit.Scope{Account: r.Account, Org: base[1], Project: base[2]}, environmentKind, base[3])) {
			return nil, kit.Invalid("there is no [%s] to build on", ref)
		}
		spec["basedOn"] = kit.Doc{"orgIdentifier": base[1], "projectIdentifier": base[2], "identifier": base[3]}
	}
	r.Data["spec"] = spec
	c.Store.Put(r)

	changes := []kit.Doc{}
	definition, _ := kit.ParseYAML(kit.Text(version.Data, "yaml"))
	for _, instance := range kit.Children(definition, "spec.entities") {
		if before != inactive || target != inactive {
			changes = append(changes, kit.Doc{"id": instance["identifier"], "currentState": before, "targetState": target})
		}
	}
	return kit.Doc{"change": kit.Doc{"instances": changes}}, nil
}

var environmentRef = regexp.MustCompile(`^environment:account\.([^./]+)\.([^./]+)/(.+)$`)
