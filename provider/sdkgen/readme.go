package sdkgen

import (
	"bytes"
	"embed"
	"maps"
	"path"
	"text/template"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

//go:embed templates
var templates embed.FS

// addReadme puts one README at the SDK's root, in place of those that Pulumi's generators write.
func addReadme(files Files, language string, pkg *schema.Package) error {
	readme, err := template.ParseFS(templates, "templates/README.md.tmpl")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := readme.Execute(&text, map[string]any{"Language": language, "Version": pkg.Version}); err != nil {
		return err
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return path.Base(name) == "README.md" })
	files["README.md"] = text.Bytes()
	return nil
}
