package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var connectors = REST{
	Post:   "POST /ng/api/connectors",
	Get:    "GET /ng/api/connectors/{id}?{scope}",
	Put:    "PUT /ng/api/connectors",
	Remove: "DELETE /ng/api/connectors/{id}?{scope}&forceDelete={force_delete}",
	Wrap:   "connector",
}

// connector registers one type of connector, whose own fields stand under "spec".
func connector(name, wireType, doc string, lookup *Lookup, spec func() Fields) *Resource {
	return Register(Resource{
		Name:   "harness_platform_connector_" + name,
		Doc:    doc,
		Family: NG,
		Fields: func() Fields {
			return Fields{Entity(), AnyScope(), OfType("type", wireType), Object("spec", spec()...)}
		},
		API:    connectors,
		Import: ImportAnyScope,
		Lookup: lookup,
	})
}

func delegateSelectors() *Field {
	return String("delegate_selectors", "Tags of the delegates that may use it.").Set()
}

func executeOnDelegate() *Field {
	return Bool("execute_on_delegate", "Whether to connect through a delegate rather than from Harness's own servers.")
}

// textOrRef is a value that is given either as it is or through a secret.
func textOrRef(name, what string) *Field {
	return OneOf(String(name, "The "+what+"."), SecretRef(name+"_ref", what))
}
