package cd

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const infrastructureRoot = "infrastructureDefinition"

var infrastructures = &kit.Collection{
	Kind: "infrastructure", Path: "/ng/api/infrastructures", Required: []string{"name", "yaml"},
	Parent: environments, ParentParam: "environmentRef",
	Decode: func(c *kit.Call) (kit.Doc, error) {
		request, err := c.JSON()
		if err != nil {
			return nil, err
		}
		return infrastructureOf(c, request)
	},
	// InfrastructureEntityServiceImpl.validateImmutableFieldsAndThrow
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if r.Data["environmentRef"] = r.Parent; old != nil {
			return checkUnchanged(old.Data, r.Data, "type", "deploymentType")
		}
		return kit.CheckIdentifier(c, r, old)
	},
}

// infrastructureOf takes from the request only what its YAML lacks (InfrastructureMapper), and moves the result to the
// scope of its environment (InfrastructureEntityServiceImpl.modifyInfraRequest).
func infrastructureOf(c *kit.Call, request kit.Doc) (kit.Doc, error) {
	stated, err := gitx.Definition(kit.Text(request, "yaml"), infrastructureRoot)
	if err == nil {
		err = checkAgreement(request, stated, "identifier", "name", "type", "orgIdentifier", "projectIdentifier")
	}
	if err != nil {
		return nil, err
	}
	if len(kit.Child(stated, "tags")) == 0 {
		delete(stated, "tags")
	}
	maps.Copy(request, gitx.Pick(stated, yamlFields...))
	scope := kit.Scope{Account: c.Scope.Account, Org: kit.Text(request, "orgIdentifier"), Project: kit.Text(request, "projectIdentifier")}
	key := infrastructureKey(scope, kit.Text(request, "environmentRef"), "")
	delete(request, "orgIdentifier")
	delete(request, "projectIdentifier")
	maps.Copy(request, gitx.Pick(key.Identifiers(), "orgIdentifier", "projectIdentifier"))
	request["environmentRef"], request["deploymentType"] = key.Parent, stated["deploymentType"]
	return request, nil
}

func infrastructureKey(from kit.Scope, environmentRef, id string) kit.Key {
	environment := from.Resolve(environments.Kind, environmentRef)
	return kit.Key{Kind: "infrastructure", Scope: environment.Scope, Parent: environment.ID, ID: id}
}

// inEnvironmentsScope follows the prefix of the query's environment.
func inEnvironmentsScope(c *kit.Call) error {
	key := infrastructureKey(c.Scope, c.Query.Get("environmentIdentifier"), "")
	c.Scope = key.Scope
	c.Query.Set("environmentRef", key.Parent)
	return nil
}
