package ng

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

// vaultMethods are the ways to sign in that a flag chooses, with what VaultConnectorDTO needs for each.
// JWT is newer than that class, so what it needs is not known.
var vaultMethods = []struct {
	flag, accessType string
	needs            []string
}{
	{"useVaultAgent", "VAULT_AGENT", []string{"sinkPath", "delegateSelectors"}},
	{"useAwsIam", "AWS_IAM", []string{"vaultAwsIamRole", "awsRegion", "delegateSelectors"}},
	{"useK8sAuth", "K8s_AUTH", []string{"vaultK8sAuthRole", "serviceAccountTokenPath", "delegateSelectors"}},
	{"useJwtAuth", "JWT", nil},
}

func completeVault(spec kit.Doc) error {
	if kit.Int(spec, "secretEngineVersion") <= 0 {
		return kit.Invalid("the secret engine version must be 1 or more")
	}
	accessType, needs, chosen := "TOKEN", []string{"authToken"}, 0
	if kit.Text(spec, "appRoleId") != "" {
		accessType, needs = "APP_ROLE", []string{"secretId"}
	}
	for _, method := range vaultMethods {
		kit.SetDefault(spec, method.flag, false)
		if spec[method.flag] == true {
			accessType, needs, chosen = method.accessType, method.needs, chosen+1
		}
	}
	if chosen > 1 {
		return kit.Invalid("only one way to sign in to Vault can be turned on")
	}
	spec["accessType"] = accessType // it has only a getter
	if accessType == "APP_ROLE" {
		spec["renewAppRoleToken"] = false // ConnectorServiceImpl
	}
	// These are the names of Java fields. In JSON they have no "is".
	delete(spec, "isReadOnly")
	delete(spec, "isDefault")
	for _, flag := range []string{"readOnly", "default", "renewAppRoleToken", "secretEngineManuallyConfigured"} {
		kit.SetDefault(spec, flag, false)
	}
	return kit.Require(spec, needs...)
}
