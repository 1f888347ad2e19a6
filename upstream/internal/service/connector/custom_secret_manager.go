package connector

import (
	"maps"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = connector("custom_secret_manager", "CustomSecretManager", "A secret manager that runs a script template.",
	withInputs(ByIdentifier(), "delegate_selectors"), func() Fields {
		return Fields{
			String("type", "Type of the connector.").Default("CustomSecretManager").Unused("this resource has only one type"),
			Object("template",
				String("template_ref", `Secret manager template to run. Prefix "account." or "org." for one of a wider scope.`).
					Required().RefersTo(TemplateKind),
				String("version_label", "Version of the template.").Required(),
				Blocks("template_inputs", "Values for the template's inputs. Give them all in one item.",
					Blocks("environment_variable", "Variables that the script gets.",
						String("name", "Its name.").Required(),
						String("type", `Its type: "String" or "Secret".`).Required(),
						String("value", "Its value, or the reference to a secret.").Required(),
						Bool("default", "Whether every secret uses this value, rather than giving its own.").Default(false).Wire("useAsDefault"),
					).Wire(scriptVariables),
				).Via(joinedInputs),
			),
			Int("timeout", "Seconds that the script may take.").Unchanged(noChangeWhile(func(config, state Doc) bool {
				return config["timeout"] == nil && state["timeout"] == usualScriptTimeout
			})),
			delegateSelectors(),
			Bool("on_delegate", "Whether the script runs on the delegate itself rather than on `target_host`.").Default(true),
			When("on_delegate", "false",
				String("target_host", "Host on which the script runs.").Wire("host"),
				SecretRef("ssh_secret_ref", "SSH credentials for the host").Wire("connectorRef"),
				String("working_directory", "Directory on the host in which the script runs."),
			),
		}
	})

// usualScriptTimeout is what Harness may fill in. No source shows whether replies hold it.
const usualScriptTimeout = 20

const scriptVariables = "environmentVariables"

// joinedInputs sends the variables of all items as one list.
var joinedInputs = Convert{
	To: func(items any) any {
		inputs, variables := Doc{}, []Doc{}
		for _, item := range tree.Objects(items, "") {
			variables = append(variables, tree.Objects(item, scriptVariables)...)
			maps.Copy(inputs, item)
		}
		inputs[scriptVariables] = tree.List(variables)
		return inputs
	},
	From: func(inputs any) any {
		if tree.At(inputs, scriptVariables) == nil {
			return nil
		}
		return []any{inputs}
	},
}
