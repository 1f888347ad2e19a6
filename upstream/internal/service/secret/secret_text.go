package secret

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = secret("SecretText", Resource{
	Name: "harness_platform_secret_text",
	Doc:  "A secret text, such as a token or a password. Harness never returns an inline value, so a change made there is not seen.",
	Fields: func() Fields {
		value := func() *Field { return String("value", "The secret, or the reference to it.").Secret() }
		return Fields{
			secretManager(),
			Enum("value_type", "Whether `value` is the secret itself or says where the secret manager has it.",
				"Reference", "Inline", "CustomSecretManagerValues").Required(),
			When("value_type", "Inline|CustomSecretManagerValues", value().Unreturned().KeptIfOmitted().BeforeReplace(needsValue)),
			When("value_type", "Reference", value()),
			additionalMetadata(managerOptions().Masked()),
		}
	},
	API:    secrets,
	Lookup: lookupWithMetadata(),
})

func needsValue(wanted, _ Doc) error {
	if wanted["value_type"] == "Inline" && wanted["value"] == nil {
		return ErrWouldBeLost
	}
	return nil
}
