package sdkgen

import (
	"bytes"
	"embed"
	"maps"
	"path"
	"strings"
	"text/template"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

//go:embed templates
var templates embed.FS

// render fills in the template of the file with this name.
func render(name string, data any) ([]byte, error) {
	parsed, err := template.New(name+".tmpl").Funcs(template.FuncMap{"split": strings.Split}).ParseFS(templates, "templates/"+name+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, data)
	return text.Bytes(), err
}

// addReadme puts one README at the SDK's root, in place of those that Pulumi's generators write.
func addReadme(files Files, language string, pkg *schema.Package) (err error) {
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return path.Base(name) == "README.md" })
	files["README.md"], err = render("README.md", map[string]any{"Language": language, "Version": pkg.Version})
	return err
}
