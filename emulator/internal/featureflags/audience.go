package featureflags

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// cf reads an environment from the query or the body. It does not check that the targets named in lists exist.
var cf = func() kit.Family {
	family := kit.Plain
	family.Scope = func(c *kit.Call) error {
		body, _ := c.JSON()
		c.Query.Set(environmentParam, cmp.Or(c.Query.Get(environmentParam), kit.Text(body, "environment")))
		c.Scope.Project = cmp.Or(c.Scope.Project, kit.Text(body, "project"))
		if c.Scope.Project == "" {
			return kit.Invalid("the project must not be empty")
		}
		return nil
	}
	return family
}()

const environmentParam = "environmentIdentifier"

var environments = &kit.Collection{Kind: "environment"}

var targets = &kit.Collection{
	Family: cf.WithPaging(kit.CountedPaging("targets")), Kind: "feature_flag_target",
	Parent: environments, ParentParam: environmentParam,
	Path:     "/cf/admin/targets",
	Routes:   kit.Routes{Create: "-"},
	Required: []string{"name", "environment"},
	Prepare: func(_ *kit.Call, r, _ *kit.Record) error {
		delete(r.Data, "createdAt")
		return nil
	},
	Reply: times.Reply,
}

var segments = &kit.Collection{
	Family: cf.WithPaging(kit.CountedPaging("segments")), Kind: "feature_flag_target_group",
	Parent: environments, ParentParam: environmentParam,
	Path:     "/cf/admin/segments",
	Routes:   kit.Routes{Create: "-", Update: "-"},
	Required: []string{"name", "environment"},
	Prepare:  prepareSegment,
	Reply: func(c *kit.Call, r *kit.Record) any {
		r.Data["included"], r.Data["excluded"] = asTargets(kit.Items(r.Data, "included")), asTargets(kit.Items(r.Data, "excluded"))
		return times.Reply(c, r)
	},
}

var sdkKeys = &kit.Collection{
	Family: cf, Kind: "feature_flag_api_key",
	Parent: environments, ParentParam: environmentParam,
	Path:     "/cf/admin/apikey",
	Routes:   kit.Routes{Update: "-", List: "-"},
	Required: []string{"name", "type"},
	Hidden:   []string{"description", "expiredAt"},
	Prepare: func(c *kit.Call, r, _ *kit.Record) error {
		r.Data["apiKey"] = kit.UUID(c.Store, r.Kind)
		return nil
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		if c.Request.Method == http.MethodGet && !strings.EqualFold(kit.Text(r.Data, "type"), "client") {
			r.Data["apiKey"] = kit.Text(r.Data, "apiKey")[:4] + "****"
		}
		return r.Data
	},
}

func init() {
	for _, col := range []*kit.Collection{targets, segments} {
		col.Serve()
		cf.Handle("POST "+col.Path, kit.ReplyWith(http.StatusCreated, kit.NoBody, col.Create))
	}
	sdkKeys.Serve()
	cf.Handle("PATCH /cf/admin/segments/{id}", patchSegment)
}

var times = kit.Timestamps{Created: "createdAt", Updated: "modifiedAt"}

func asTargets(ids []any) []any {
	described := make([]any, len(ids))
	for i, id := range ids {
		described[i] = kit.Doc{"identifier": id, "name": id}
	}
	return described
}

func prepareSegment(c *kit.Call, r, _ *kit.Record) error {
	for _, target := range kit.Items(r.Data, "included") {
		if slices.Contains(kit.Items(r.Data, "excluded"), target) {
			return kit.Invalid("target [%v] cannot be both included and excluded", target)
		}
	}
	for _, item := range kit.Items(r.Data, "rules") {
		if rule, isObject := item.(kit.Doc); isObject && kit.Text(rule, "id") == "" {
			rule["id"] = kit.UUID(c.Store, "clause")
		}
	}
	return nil
}

func patchSegment(c *kit.Call) (any, error) {
	body, bodyErr := c.JSON()
	r, err := segments.Find(c)
	if err = cmp.Or(bodyErr, err); err != nil {
		return nil, err
	}
	for _, instruction := range kit.Children(body, "instructions") {
		if err := applyInstruction(r.Data, kit.Text(instruction, "kind"), kit.Child(instruction, "parameters")); err != nil {
			return nil, err
		}
	}
	if r, err = segments.Replace(c, r.Data); err != nil {
		return nil, err
	}
	return segments.Render(c, r), nil
}

func applyInstruction(segment kit.Doc, kind string, parameters kit.Doc) error {
	list, named := "included", kit.Items(parameters, "targets")
	if strings.HasSuffix(kind, "ExcludeList") {
		list = "excluded"
	}
	others := func() []any {
		return slices.DeleteFunc(kit.Items(segment, list), func(target any) bool { return slices.Contains(named, target) })
	}
	switch rules := kit.Items(segment, "rules"); kind {
	case "updateName":
		segment["name"] = parameters["name"]
	case "addToIncludeList", "addToExcludeList":
		segment[list] = append(others(), named...)
	case "removeFromIncludeList", "removeFromExcludeList":
		segment[list] = others()
	case "addClause":
		segment["rules"] = append(rules, parameters)
	case "removeClause":
		at := slices.IndexFunc(rules, func(rule any) bool { return rule.(kit.Doc)["id"] == parameters["clauseID"] })
		if at < 0 {
			return kit.Invalid("clause [%v] does not exist", parameters["clauseID"])
		}
		segment["rules"] = slices.Delete(rules, at, at+1)
	default:
		return kit.Unknown("the instruction %s", kind)
	}
	return nil
}
