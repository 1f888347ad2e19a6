package chaos

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var conditionsV3 = guardREST("condition")

var _ = Register(Resource{
	Name:   "harness_chaos_security_governance_condition_v3",
	Doc:    conditionDoc + " This one uses the REST API, and can match namespaces by label.",
	Family: restFamily("condition", "conditions"),
	Fields: func() Fields {
		return conditionFields("Linux|Windows|CloudFoundry|Container", String("namespace_labels", "Labels that their namespace has.").Map())
	},
	API:      conditionsV3,
	ServerID: "conditionId",
	Import:   guardImportV3,
	Reread:   true,
	Lookup:   guardLookupV3(conditionsV3),
	Address:  Address{Kind: "chaos_security_governance_condition"},
})
