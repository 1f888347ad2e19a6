package firstgen

import (
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// bySecretName is how a file refers to a secret. In a reply, the prefix may name the secret's manager instead.
var bySecretName = Convert{
	To: func(name any) any { return "secretName:" + tree.Text(name, "") },
	From: func(reference any) any {
		if _, name, prefixed := strings.Cut(tree.Text(reference, ""), ":"); prefixed {
			return name
		}
		return reference
	},
}

// variables is a set of variables in a file. The value of an encrypted one refers to a secret.
func variables(name, doc string, valueType *Field, more ...*Field) *Field {
	ifEncrypted := func(convert func(any) any) func(any) any {
		return func(item any) any {
			variable := tree.Clone(tree.Object(item))
			if variable["valueType"] == "ENCRYPTED_TEXT" {
				variable["value"] = convert(variable["value"])
			}
			return variable
		}
	}
	return Blocks(name, doc,
		String("name", "Name by which expressions refer to it.").Required(),
		String("value", "The text, or the name of the secret that holds it.").Required(),
		valueType.Required().Wire("valueType"),
		Group(more...),
	).Set().Via(Each(Convert{To: ifEncrypted(bySecretName.To), From: ifEncrypted(bySecretName.From)}))
}

// withoutRetyped returns an update that lacks the variables whose type changes, or nil if there are none.
// Harness keeps a variable's first type, and would take a secret's name for plain text, so such a one must be deleted first.
func withoutRetyped(call *Call) *Call {
	for _, key := range []string{"configVariables", "variableOverrides"} {
		wanted := tree.Objects(call.Body, key)
		others := slices.DeleteFunc(slices.Clone(wanted), func(variable Doc) bool {
			return slices.ContainsFunc(tree.Objects(call.Present, key), func(held Doc) bool {
				same := func(name string) bool { return tree.Text(held, name) == tree.Text(variable, name) }
				return same("name") && same("serviceName") && !same("valueType")
			})
		})
		if len(others) < len(wanted) {
			first := call.Without(key)
			first.Body[key] = tree.List(others)
			return first
		}
	}
	return nil
}
