package connector

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

// costFeatures lists what Cloud Cost Management may do through a connector.
func costFeatures(allowed ...string) *Field {
	return Enum("features_enabled", "What Cloud Cost Management uses the connector for.", allowed...).Set().Required()
}

// billingExport keeps its state when a reply lacks it, as replies may while BILLING is off.
func billingExport(name, doc string, fields ...*Field) *Field {
	for _, f := range fields {
		f.Required().Masked()
	}
	return Block(name, doc, fields...)
}
