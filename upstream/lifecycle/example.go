package lifecycle

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// docsFolder finds upstream/docs from any folder of the module.
var docsFolder = sync.OnceValue(func() string {
	for folder := must(os.Getwd()); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		docs := filepath.Join(folder, "upstream", "docs")
		if _, err := os.Stat(docs); err == nil {
			return docs
		}
	}
	panic("upstream/docs is not above the working folder")
})

// Example is the last resource of a file in upstream/docs.
type Example struct {
	Type   string
	Config Doc
	refers map[string]bool // the dotted paths of attributes that refer to other resources
}

func exampleFile(name string) string {
	return filepath.Join(docsFolder(), strings.TrimPrefix(name, "harness_")+".tf")
}

// ExampleText returns a resource's file in upstream/docs.
func ExampleText(name string) (string, error) {
	text, err := os.ReadFile(exampleFile(name))
	if err != nil {
		return "", fmt.Errorf("every resource needs an example: %w", err)
	}
	return string(text), nil
}

func (d *Driver) prepareExample(name string) (Example, error) {
	text, err := ExampleText(name)
	if err != nil {
		return Example{}, err
	}
	return d.PrepareText(exampleFile(name), text, d.createValid)
}

// PrepareText has create make all of a file's resources but the last, and returns that one's configuration.
func (d *Driver) PrepareText(file, text string, create func(typeName string, config Doc) (State, error)) (Example, error) {
	parsed, findings := hclsyntax.ParseConfig([]byte(text), file, hcl.InitialPos)
	if findings.HasErrors() {
		return Example{}, findings
	}
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}}
	created := map[string]map[string]cty.Value{}
	blocks := parsed.Body.(*hclsyntax.Body).Blocks
	for i, block := range blocks {
		example := Example{Type: block.Labels[0], refers: map[string]bool{}}
		if d.provider.ResourcesMap[example.Type] == nil {
			return example, fmt.Errorf("%s: there is no resource %s", file, example.Type)
		}
		var err error
		if example.Config, err = example.evaluate(block.Body, "", scope); err != nil || i == len(blocks)-1 {
			return example, err
		}
		state, err := create(example.Type, example.Config)
		if err != nil {
			return example, fmt.Errorf("%s: %w", file, err)
		}
		if created[example.Type] == nil {
			created[example.Type] = map[string]cty.Value{}
		}
		var value ctyjson.SimpleJSONValue
		if err := json.Unmarshal(must(json.Marshal(state.Values)), &value); err != nil {
			return example, err
		}
		created[example.Type][block.Labels[1]] = value.Value
		scope.Variables[example.Type] = cty.ObjectVal(created[example.Type])
	}
	return Example{}, fmt.Errorf("%s holds no resource", file)
}

func (d *Driver) createValid(typeName string, config Doc) (State, error) {
	if _, err := d.Validate(typeName, config); err != nil {
		return State{}, err
	}
	return d.Create(typeName, config)
}

func (e Example) evaluate(body *hclsyntax.Body, prefix string, scope *hcl.EvalContext) (Doc, error) {
	values := Doc{}
	for name, attribute := range body.Attributes {
		if name == "depends_on" {
			continue
		}
		value, findings := attribute.Expr.Value(scope)
		if findings.HasErrors() {
			return nil, findings
		}
		var plain any
		if err := json.Unmarshal(must(json.Marshal(ctyjson.SimpleJSONValue{Value: value})), &plain); err != nil {
			return nil, err
		}
		if text, _ := plain.(string); strings.HasPrefix(text, "files/") {
			plain = filepath.Join(docsFolder(), text)
		}
		values[name], e.refers[join(prefix, name)] = plain, len(attribute.Expr.Variables()) > 0
	}
	for _, block := range body.Blocks {
		item, err := e.evaluate(block.Body, join(prefix, block.Type), scope)
		if err != nil {
			return nil, err
		}
		items, _ := values[block.Type].([]any)
		values[block.Type] = append(items, item)
	}
	return values, nil
}
