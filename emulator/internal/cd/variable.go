package cd

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var variables = &kit.Collection{
	Family: kit.NG, Kind: "variable", Wrapper: "variable",
	Path:     "/ng/api/variables",
	Routes:   kit.Routes{Update: "PUT /ng/api/variables"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "type", "spec.valueType", "spec.fixedValue"},
	Prepare:  kit.CheckIdentifier,
}

func init() {
	variables.Family.Deleted = false // even when it did delete (VariableServiceImpl.delete)
	variables.Serve()
}
