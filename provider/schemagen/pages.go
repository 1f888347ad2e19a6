package schemagen

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/provider/schemagen/example"
)

// addPages follows each resource's description with its example and the ways to import it.
func (g *generator) addPages() error {
	converter, err := example.NewConverter(g.Provider, *g.spec)
	if err != nil {
		return err
	}
	var errs []error
	for _, name := range sortedKeys(g.Provider.Resources) {
		token := string(g.Provider.Resources[name].Tok)
		usage, err := g.exampleSection(converter, name)
		errs = append(errs, err)
		resource := g.spec.Resources[token]
		if declaration := g.Declarations[name]; declaration != nil {
			usage += importSection(token, declaration.ImportForms())
		} else {
			usage += "## Import\n\nImport an existing one by the ID that the official provider's documentation gives.\n"
		}
		resource.Description += "\n\n" + usage
		g.spec.Resources[token] = resource
	}
	return errors.Join(errs...)
}

// exampleSection is empty for a resource whose example is not written yet, which the tests of the schema report.
func (g *generator) exampleSection(converter *example.Converter, name string) (string, error) {
	file := strings.TrimPrefix(name, g.Provider.Name+"_") + ".tf"
	source, err := fs.ReadFile(g.Examples, file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	programs, err := converter.Convert(file, source)
	if err != nil {
		return "", err
	}
	section := "## Example Usage\n\n<!--Start PulumiCodeChooser -->\n"
	for _, program := range programs {
		section += fmt.Sprintf("```%s\n%s\n```\n", program.Language, strings.TrimSpace(program.Source))
	}
	return section + "<!--End PulumiCodeChooser -->\n\n", nil
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func importSection(token string, forms []string) string {
	if len(forms) == 0 {
		return "## Import\n\nThis resource cannot be imported.\n"
	}
	section := "## Import\n\nImport an existing one by its ID:\n\n```sh\n"
	if len(forms) > 1 {
		section = "## Import\n\nImport an existing one by the form of ID that fits it:\n\n```sh\n"
	}
	for _, form := range forms {
		// Words in capitals belong to no language, and a shell leaves them alone.
		id := placeholder.ReplaceAllStringFunc(form, func(part string) string { return strings.ToUpper(strings.Trim(part, "{}")) })
		section += fmt.Sprintf("$ pulumi import %s example %s\n", token, id)
	}
	return section + "```\n"
}
