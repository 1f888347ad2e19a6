package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var awsKeys = []string{
	"accessKey", "accessKeySecretId", "assumeCrossAccountRole", "crossAccountAttributes", "secretKey", "useIRSA", "useEc2IamCredentials",
	"usageRestrictions", "tag",
}

var _ = cloudProvider("AWS", awsKeys, Resource{
	Name: "harness_cloudprovider_aws",
	Doc:  "A cloud provider for an AWS account, reached with an access key or with a delegate's own role.",
	Fields: func() Fields {
		return Fields{
			OneOf(
				String("access_key_id", "ID of the access key.").Wire("accessKey"),
				secretName("access_key_id_secret_name", "accessKeySecretId", "ID of the access key").Check(notWithUsageScope),
			).Optional(),
			secretName("secret_access_key_secret_name", "secretKey", "secret access key").Check(notWithUsageScope),
			Block("assume_cross_account_role", "A role in another account, which Harness assumes once it has signed in.",
				Const("^assumeCrossAccountRole", true),
				String("role_arn", "ARN of the role.").Required().Wire("crossAccountRoleArn"),
				String("external_id", "The external ID that the role's trust policy asks for."),
			).Wire("crossAccountAttributes"),
			String("delegate_selector", "Selector of the delegate whose credentials are used.").Wire("tag"),
			Bool("use_irsa", "Whether to use the IAM role of the delegate's Kubernetes service account.").
				Wire("useIRSA").Needs("delegate_selector"),
			Bool("use_ec2_iam_credentials", "Whether to use the IAM role of the delegate's EC2 instance.").Needs("delegate_selector"),
		}
	},
})
