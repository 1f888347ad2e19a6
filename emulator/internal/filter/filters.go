// Package filter emulates the saved filters of each module. An identifier is unique among the filters of one type.
package filter

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

func init() {
	java := kit.NG
	java.NotFoundText = "No Filter exists with the identifier %[2]s"
	for module, kind := range map[string]string{
		"ng": "filter", "pipeline": "pipeline_filter", "template": "template_filter", "ccm": "ccm_filter",
	} {
		col := filters(java, module, kind, "type", "filterProperties.filterType")
		col.Prepare = prepareProperties
		java.WithMissing(400, "INVALID_REQUEST").Handle(col.Routes.Update, col.Update) // an update has its own code for a missing one
		col.Routes.Update = "-"
		col.Serve()
	}

	gitops := filters(kit.GRPC, "gitops", "gitops_filter", "filterType", "filterType")
	gitops.Prepare = func(_ *kit.Call, r, _ *kit.Record) error {
		delete(r.Data, "createdAt") // generated clients send zero times
		delete(r.Data, "lastModifiedAt")
		return nil
	}
	gitops.Reply = kit.GitOpsTimestamps.Reply
	gitops.Serve()
}

// filters declares a module's filters. A write gives their type in a field, and other requests in a query parameter.
func filters(family kit.Family, module, kind, typeParam, typeField string) *kit.Collection {
	path := "/" + module + "/api/filters"
	return &kit.Collection{
		Family: family, Kind: kind, ParentParam: typeParam,
		Path:     path,
		Routes:   kit.Routes{Update: "PUT " + path},
		OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
		Required: []string{"name", "filterProperties", typeField},
		Defaults: kit.Doc{"filterVisibility": "EveryOne"},
		Decode: func(c *kit.Call) (kit.Doc, error) {
			doc, err := c.JSON()
			c.Query.Set(typeParam, kit.Text(doc, typeField))
			return doc, err
		},
	}
}

// unstored lists the criteria of the other type, which PipelineFilterPropertiesMapper and PipelineExecutionFilterPropertiesMapper drop.
var unstored = map[string][]string{"PipelineSetup": {"pipelineName"}, "PipelineExecution": {"name", "description"}}

func prepareProperties(_ *kit.Call, r, _ *kit.Record) error {
	for _, criterion := range unstored[r.Parent] {
		kit.Unset(r.Data, "filterProperties."+criterion)
	}
	// Clients send this as a text, and read it as a list.
	const path = "filterProperties.moduleProperties.cd.serviceDefinitionTypes"
	if text := kit.Text(r.Data, path); text != "" {
		kit.Set(r.Data, path, []any{text})
	}
	return nil
}
