package filter

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = Register(savedFilter("filters", "/ng/api",
	"A saved filter for a list of connectors, delegates, environments or files.",
	func() Fields {
		types := []string{"Connector", "DelegateProfile", "Delegate", "EnvironmentGroup", "FileStore", "Environment"}
		return Fields{listType(types...), visibility().Computed(), properties(types)}
	},
))
