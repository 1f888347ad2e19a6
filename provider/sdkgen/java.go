package sdkgen

import (
	"path"

	"github.com/pulumi/pulumi-java/pkg/codegen/java"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
)

// javaSDK adds a Maven build to Pulumi's Gradle one, and with it the two resources that Gradle writes while it builds.
func javaSDK(pkg *schema.Package) (Files, error) {
	files, err := java.GeneratePackage(tool, pkg, nil, nil, false, false)
	if err != nil {
		return nil, err
	}
	resources := path.Join("src/main/resources/com/pulumi", pkg.Name)
	files[path.Join(resources, "version.txt")] = []byte(pkg.Version.String())
	required := plugin.PulumiPluginJSON{Resource: true, Name: pkg.Name, Version: pkg.Version.String(), Server: pkg.PluginDownloadURL}
	if files[path.Join(resources, "plugin.json")], err = required.JSON(); err != nil {
		return nil, err
	}
	libraries := java.PackageInfo{}.WithDefaultDependencies().WithJavaSdkDependencyDefault(java.DefaultSdkVersion)
	files["pom.xml"], err = render("pom.xml", map[string]any{"Package": pkg, "Dependencies": libraries.Dependencies})
	return files, err
}
