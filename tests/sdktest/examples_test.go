package sdktest_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/provider"
	"github.com/pulumi/pulumi-harness/provider/schemagen/example"
	"github.com/pulumi/pulumi-harness/provider/sdkgen"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
	"github.com/pulumi/pulumi-harness/upstream"
)

var chosen = flag.String("examples", "", "check the examples of the resources whose Terraform names match")

func TestExamples(t *testing.T) {
	if *chosen == "" {
		t.Skip("slow: run `make test-docs`")
	}
	pattern, err := regexp.Compile(*chosen)
	require.NoError(t, err)
	var spec schema.PackageSpec
	require.NoError(t, json.Unmarshal(read(t, schemaFile), &spec))
	mapping := provider.Provider()

	// examples returns one language's, each under a file name in which * stands for the resource.
	examples := func(t *testing.T, language, file string) sdkgen.Files {
		files := sdkgen.Files{}
		for name, resource := range mapping.Resources {
			if pattern.MatchString(name) && upstream.Find(name) != nil { // a patch has no example
				_, code, found := strings.Cut(spec.Resources[string(resource.Tok)].Description, "```"+language+"\n")
				code, _, _ = strings.Cut(code, "```\n")
				if assert.True(t, found, "schema.json has no example of %s: run `make generate`", name) {
					files[strings.ReplaceAll(file, "*", name)] = []byte(code)
				}
			}
		}
		require.NotEmpty(t, files, "no example matches %s", pattern)
		return files
	}

	t.Run("typescript", func(t *testing.T) {
		files := examples(t, "typescript", "*.ts")
		names := slices.Sorted(maps.Keys(files))
		run(t, workspace(t, files), tsc, append(strictly("--module", "commonjs", "--noEmit"), names...)...)
	})
	t.Run("python", func(t *testing.T) {
		files := examples(t, "python", "examples/*.py")
		maps.Copy(files, testdata(t, "python_examples.py"))
		run(t, workspace(t, files), python, "python_examples.py")
	})
	t.Run("go", func(t *testing.T) {
		files := examples(t, "go", "*/example.go")
		for name, code := range files { // linking each would take seconds and show nothing more
			files[name] = []byte(strings.Replace(string(code), "package main", "package example", 1))
		}
		run(t, workspace(t, files), "go", "build", "./...")
	})
	t.Run("yaml", func(t *testing.T) {
		t.Parallel()
		converter, err := example.NewConverter(mapping, spec)
		require.NoError(t, err)
		programs, err := converter.Convert("baseline.tf", read(t, enginetest.Path("upstream/docs/baseline.tf")))
		require.NoError(t, err)
		baseline := programs[slices.IndexFunc(programs, func(p example.Program) bool { return p.Language == "yaml" })].Source
		for name, code := range examples(t, "yaml", "*") {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				program, resources := afterBaseline(t, baseline, code)
				stack := enginetest.New(t, program)
				require.NoError(t, os.CopyFS(filepath.Join(stack.Dir, "files"), os.DirFS(enginetest.Path("upstream/docs/files"))))
				if name == "harness_delegate_approval" { // a delegate registers itself, so no program can make one
					stack.Emulator.Put(emulator.Object{Kind: "firstgen_delegate", ID: "id-of-the-waiting-delegate", Data: map[string]any{
						"delegateName": "builder", "status": "WAITING_FOR_APPROVAL",
					}})
				}
				assert.Contains(t, stack.Up(), fmt.Sprintf("+ %d created", resources+1), "counting the stack itself")
			})
		}
	})
}

// afterBaseline joins the baseline and an example, which names the baseline's objects without referring to them.
func afterBaseline(t *testing.T, baseline string, code []byte) (program string, resources int) {
	type resource struct {
		Type       string
		Properties yaml.Node `yaml:",omitempty"`
		Options    struct {
			DependsOn []string `yaml:"dependsOn,omitempty"`
		}
	}
	var first, second struct{ Resources map[string]*resource }
	require.NoError(t, yaml.Unmarshal([]byte(strings.ReplaceAll(baseline, "${", "${baseline-")), &first))
	require.NoError(t, yaml.Unmarshal(code, &second))
	own := slices.Collect(maps.Values(second.Resources))
	for name, r := range first.Resources {
		second.Resources["baseline-"+name] = r
		for _, r := range own {
			r.Options.DependsOn = append(r.Options.DependsOn, "${baseline-"+name+"}")
		}
	}
	text, err := yaml.Marshal(second)
	require.NoError(t, err)
	return string(text), len(second.Resources)
}
