package schemagen

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

const description = "Manages Harness with Pulumi. An independent project, not affiliated with Harness or Pulumi."

// withLanguages sets the package's metadata, and the options that decide each SDK's names and signatures.
func withLanguages(provider tfbridge.ProviderInfo) tfbridge.ProviderInfo {
	provider.Description = description
	provider.Keywords = []string{"pulumi", "harness", "category/infrastructure"}
	provider.License = "Apache-2.0"
	// Otherwise the bridge calls the package a derived work of Harness's provider, in the README and in package.json.
	provider.TFProviderVersion = ""
	provider.TFProviderLicense = new(tfbridge.UnlicensedLicenseType)
	provider.NoDanglingReferences = true

	provider.JavaScript = &tfbridge.JavaScriptInfo{
		PackageName:          "@pulumi/harness",
		TypeScriptVersion:    "^5.9.0",
		RespectSchemaVersion: true,
	}
	provider.Python = &tfbridge.PythonInfo{PackageName: "pulumi_harness", RespectSchemaVersion: true}
	provider.Python.PyProject.Enabled = true
	provider.Golang = &tfbridge.GolangInfo{
		ImportBasePath:                 "github.com/pulumi/pulumi-harness/sdk/go/harness",
		GenerateResourceContainerTypes: true,
		RespectSchemaVersion:           true,
	}
	provider.CSharp = &tfbridge.CSharpInfo{
		RootNamespace:        "Pulumi",
		PackageReferences:    map[string]string{"Pulumi": "3.*"},
		RespectSchemaVersion: true,
	}
	provider.Java = &tfbridge.JavaInfo{BasePackage: "com.pulumi", BuildFiles: "gradle"}
	return provider
}
