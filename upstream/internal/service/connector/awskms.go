package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("awskms", "AwsKms", "A secret manager that encrypts secrets with a key in AWS KMS.",
	ByIdentifier(), func() Fields {
		return Fields{
			SecretRef("arn_ref", "key's ARN").Wire("kmsArn"),
			String("arn_plaintext", "The key's ARN, in place of `arn_ref`.").Wire("kmsArnInPlainText"),
			String("region", "AWS region of the key.").Required(),
			awsManagerCredentials("externalName", awsAccessKeyRef().Required()),
			delegateSelectors().Wire("delegateSelectors", "credential.spec.delegateSelectors").ReadFrom("delegateSelectors"),
			executeOnDelegate().Default(true),
			defaultManager("default").Default(false),
		}
	})
