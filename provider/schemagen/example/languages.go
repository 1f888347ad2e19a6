package example

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	dotnet "github.com/pulumi/pulumi-dotnet/pulumi-language-dotnet/v3/codegen"
	yaml "github.com/pulumi/pulumi-yaml/pkg/pulumiyaml/codegen"
	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
)

// language is one of Pulumi's program generators, with repairs for what it gets wrong.
type language struct {
	name     string
	generate func(*pcl.Program) (map[string][]byte, hcl.Diagnostics, error)
	// unescaped is text that the generator copies as it is into some kinds of string, where it needs a backslash.
	unescaped []string
	repair    func(string) string
}

// Java is absent because its generator writes templates and lists of outputs that do not compile.
var languages = []language{
	{name: "typescript", generate: nodejs.GenerateProgram, unescaped: []string{`\`, "`", "${"}},
	{name: "python", generate: python.GenerateProgram, unescaped: []string{`\`}},
	{name: "go", generate: golang.GenerateProgram, repair: combineIDsAsStrings},
	{name: "csharp", generate: dotnet.GenerateProgram},
	{name: "yaml", generate: yaml.GenerateProgram},
}

func marker(i int) string { return fmt.Sprintf("@@escape%d@@", i) }

// mask hides from the generator what write then escapes.
func (l language) mask(text string) string {
	for i, special := range l.unescaped {
		text = strings.ReplaceAll(text, special, marker(i))
	}
	return text
}

func (l language) write(program *pcl.Program) (string, error) {
	files, diagnostics, err := l.generate(program)
	if err != nil {
		return "", err
	} else if len(diagnostics) > 0 {
		return "", diagnostics
	}
	var source string
	for _, contents := range files { // one, as an example has no components
		source += string(contents)
	}
	for i, special := range l.unescaped {
		source = strings.ReplaceAll(source, marker(i), `\`+special)
	}
	if l.repair != nil {
		source = l.repair(source)
	}
	return source, nil
}

var combinedOutputs = regexp.MustCompile(`pulumi\.All\(.*\)\.ApplyT`)

// combineIDsAsStrings prevents a panic: the generated callback asserts that each value is a string, and an ID is not.
func combineIDsAsStrings(source string) string {
	return combinedOutputs.ReplaceAllStringFunc(source, func(call string) string {
		return strings.ReplaceAll(call, ".ID()", ".ID().ToStringOutput()")
	})
}
