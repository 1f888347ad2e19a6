package firstgen

import (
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
