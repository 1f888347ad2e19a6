package firstgen

import (
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// Harness checks the permission for an application first, and nobody has that for one that does not exist.
var applications = table{kind: "firstgen_application", missing: "User not authorized", unique: "name"}

func init() {
	serveField("application", applications.byID("applicationId"))
	serveField("applicationByName", applications.byUnique)
	serveField("applications", applications.list)
	serveMutation("createApplication", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return applications.create(c, "application", input)
	})
	serveMutation("updateApplication", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		// UpdateApplicationDataFetcher turns off each switch that is left out.
		for _, name := range []string{"isManualTriggerAuthorized", "areWebHookSecretsMandated", "disableTriggers"} {
			kit.SetDefault(input, name, false)
		}
		return applications.update(c, "application", popText(input, "applicationId"), input)
	})
	serveMutation("deleteApplication", applications.remove("applicationId"))
	serveMutation("attachTag", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return setTag(c, input, kit.Doc{"name": input["name"], "value": kit.Text(input, "value")})
	})
	serveMutation("detachTag", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return setTag(c, input) })
}

// setTag replaces the tag that the input names, if there is one, with those given.
func setTag(c *kit.Call, input kit.Doc, with ...any) (kit.Doc, error) {
	if err := kit.Require(input, "entityId", "entityType", "name"); err != nil {
		return nil, err
	}
	if input["entityType"] != "APPLICATION" {
		return nil, kit.Unknown("tags of a FirstGen %s", input["entityType"])
	}
	r, err := applications.get(c, kit.Text(input, "entityId"))
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(kit.Items(r.Data, "tags"), func(tag any) bool { return tag.(kit.Doc)["name"] == input["name"] })
	r.Data["tags"] = append(others, with...)
	c.Store.Put(r)
	return kit.Doc{"tagLink": input}, nil
}
