package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("aws_secret_manager", "AwsSecretManager", "A secret manager that keeps secrets in AWS Secrets Manager.",
	withInputs(ByIdentifier("credentials.manual.access_key_plain_text"), "force_delete_without_recovery", "recovery_window_in_days"),
	func() Fields {
		return Fields{
			String("region", "AWS region that holds the secrets.").Required(),
			String("secret_name_prefix", "Text that Harness puts before the name of each secret that it stores."),
			awsManagerCredentials("externalId", Group(
				awsAccessKeyRef(),
				String("access_key_plain_text", "The access key ID, in place of `access_key_ref`."),
			)),
			delegateSelectors(),
			executeOnDelegate().Default(true),
			defaultManager("default").Default(false),
			Bool("use_put_secret", "Whether to change values with PutSecretValue rather than UpdateSecret.").Default(false),
			Bool("force_delete_without_recovery", "Whether a deleted secret is gone from AWS at once."),
			Int("recovery_window_in_days", "Days during which AWS can restore a deleted secret."),
		}
	})
