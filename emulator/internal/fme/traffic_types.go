package fme

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const attributesPath = v2 + "/schema/ws/{ws}/trafficTypes/{trafficTypeId}"

var trafficTypes = &kit.Collection{
	Family: family, Kind: "fme_traffic_type", IDField: "id", NewID: kit.UUID,
	Routes:   kit.Routes{Create: "POST " + v2 + "/trafficTypes/ws/{ws}", List: "GET " + v2 + "/trafficTypes/ws/{ws}"},
	Required: []string{"name"}, Defaults: kit.Doc{"displayAttributeId": "name"}, Prepare: uniqueName,
}

var attributes = &kit.Collection{
	Family: family, Kind: "fme_traffic_type_attribute", IDField: "id", Parent: trafficTypes, ParentParam: "trafficTypeId",
	Path:     attributesPath,
	Routes:   kit.Routes{Create: "-", Read: "-", Update: "PATCH " + attributesPath + "/{id}"},
	Defaults: kit.Doc{"isSearchable": false},
	Prepare: func(_ *kit.Call, r, _ *kit.Record) error {
		dataType := strings.ToUpper(kit.Text(r.Data, "dataType"))
		if !slices.Contains([]string{"", "STRING", "NUMBER", "DATETIME", "SET"}, dataType) {
			return kit.Invalid("there is no data type [%s]", dataType)
		}
		r.Data["dataType"] = dataType
		return nil
	},
}

func init() {
	trafficTypes.Serve()
	attributes.Serve()
	family.Handle("DELETE "+v2+"/trafficTypes/{id}", inScopeOfObject(trafficTypes.Kind, trafficTypes.Delete))
	family.Handle("POST "+attributesPath, saveAttribute)
	kit.Seed(func(s *kit.Store, scope kit.Scope) {
		if scope.Project != "" {
			id := fixedID("user", scope)
			s.Provide(scope.Key(trafficTypes.Kind, id), kit.Doc{"id": id, "name": "user", "displayAttributeId": "name"})
		}
	})
}

// saveAttribute overwrites an attribute that is there.
func saveAttribute(c *kit.Call) (any, error) {
	doc, err := c.JSON()
	if err != nil {
		return nil, err
	}
	key := attributes.Key(c)
	if key.ID = kit.Text(doc, "id"); c.Store.Has(key) {
		return attributes.Update(c)
	}
	return attributes.Create(c)
}

// ofTrafficType declares flags or a kind of segment: each is made for a traffic type, and then goes by its name.
func ofTrafficType(kind, path string, hasID bool) *kit.Collection {
	path = v2 + path + "/ws/{ws}"
	return &kit.Collection{
		Family: family, Kind: kind, IDField: "name", IDParam: "name", Path: path, Reply: creationTime.Reply,
		Routes: kit.Routes{Create: "POST " + path + "/trafficTypes/{trafficTypeId}", Update: "-", List: "-"},
		Prepare: func(c *kit.Call, r, _ *kit.Record) error {
			trafficType, err := c.Find(c.Scope.Key(trafficTypes.Kind, c.Param("trafficTypeId")))
			if err != nil {
				return err
			}
			r.Data["trafficType"] = kit.Doc{"id": trafficType.ID, "name": trafficType.Data["name"]}
			if hasID {
				r.Data["id"] = kit.UUID(c.Store, kind)
			}
			return nil
		},
	}
}
