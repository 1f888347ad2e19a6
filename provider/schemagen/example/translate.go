package example

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"github.com/pulumi/pulumi-harness/provider/block"
)

// resource is one block of an example.
type resource struct {
	variable, token string
	schema          block.Block
	body            *hclsyntax.Body
}

// translator writes PCL. It goes on after a problem, so that one run reports them all.
type translator struct {
	// resources holds those written so far, by "type.label".
	resources map[string]*resource
	// waits says, for each resource that the current one needs, whether only dependsOn would make it wait.
	waits map[string]bool
	// mask is applied to every string.
	mask     func(string) string
	problems hcl.Diagnostics
}

func translate(provider tfbridge.ProviderInfo, file string, source []byte, mask func(string) string) (string, error) {
	parsed, diagnostics := hclsyntax.ParseConfig(source, file, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return "", diagnostics
	}
	body := parsed.Body.(*hclsyntax.Body)
	t := translator{resources: map[string]*resource{}, mask: mask}
	if len(body.Attributes) > 0 || len(body.Blocks) == 0 {
		t.fail(body.Range(), "an example is one or more resource blocks")
	}
	taken := reservedNames(provider)
	var text strings.Builder
	for _, b := range body.Blocks {
		if b.Type != "resource" || len(b.Labels) != 2 || provider.Resources[b.Labels[0]] == nil {
			t.fail(b.DefRange(), "%s %s is not a resource of this provider", b.Type, strings.Join(b.Labels, " "))
			continue
		}
		token := provider.Resources[b.Labels[0]].Tok
		r := &resource{token: string(token), schema: block.OfResource(provider, b.Labels[0]), body: b.Body}
		r.variable = tfbridge.TerraformToPulumiNameV2(strings.ReplaceAll(b.Labels[1], "-", "_"), nil, nil)
		for taken[strings.ToLower(r.variable)] {
			r.variable += string(token.Name())
		}
		taken[strings.ToLower(r.variable)] = true
		text.WriteString(t.resource(r))
		t.resources[strings.Join(b.Labels, ".")] = r
	}
	if t.problems.HasErrors() {
		return "", errors.Join(t.problems.Errs()...)
	}
	return text.String(), nil
}

// reservedNames are those that a variable would hide in one of the generated programs, or that a generator fails to escape.
func reservedNames(provider tfbridge.ProviderInfo) map[string]bool {
	names := map[string]bool{provider.Name: true}
	for name := range strings.FieldsSeq("pulumi ctx err fmt json main string default internal public private package import") {
		names[name] = true
	}
	for _, r := range provider.Resources {
		names[strings.ToLower(path.Dir(string(r.Tok.Module().Name())))] = true
	}
	return names
}

func (t *translator) fail(at hcl.Range, format string, args ...any) string {
	t.problems = append(t.problems, &hcl.Diagnostic{
		Severity: hcl.DiagError, Subject: &at, Summary: "cannot convert the example", Detail: fmt.Sprintf(format, args...),
	})
	return "null"
}

func (t *translator) resource(r *resource) string {
	t.waits = map[string]bool{}
	members := t.members(r.body, r.schema, true)
	maps.DeleteFunc(t.waits, func(_ string, explicit bool) bool { return !explicit })
	if len(t.waits) > 0 {
		members += fmt.Sprintf("options {\ndependsOn = [%s]\n}\n", strings.Join(slices.Sorted(maps.Keys(t.waits)), ", "))
	}
	return fmt.Sprintf("resource %q %q {\n%s}\n\n", r.variable, r.token, members)
}

// members writes a body's attributes and blocks in the order of the source.
func (t *translator) members(body *hclsyntax.Body, schema block.Block, top bool) string {
	first := map[string]hcl.Range{}
	for key, attribute := range body.Attributes {
		first[key] = attribute.NameRange
	}
	for _, b := range slices.Backward(body.Blocks) {
		first[b.Type] = b.TypeRange
	}
	keys := slices.SortedFunc(maps.Keys(first), func(a, b string) int { return cmp.Compare(first[a].Start.Byte, first[b].Start.Byte) })

	var text strings.Builder
	for _, key := range keys {
		attribute, known := schema.Get(key)
		assigned := body.Attributes[key]
		switch {
		case top && key == "depends_on" && assigned != nil:
			t.dependsOn(assigned.Expr)
		case !known:
			t.fail(first[key], "there is no attribute %s here", key)
		case (assigned == nil) != (attribute.Nested.Schema != nil):
			t.fail(first[key], "write a block as `%s { ... }`, and any other attribute as `%[1]s = ...`", key)
		case assigned != nil:
			fmt.Fprintf(&text, "%s = %s\n", attribute.Name, t.attribute(assigned.Expr, attribute))
		default:
			fmt.Fprintf(&text, "%s = %s\n", attribute.Name, t.blocks(blocksOf(body, key), attribute))
		}
	}
	return text.String()
}

func blocksOf(body *hclsyntax.Body, key string) hclsyntax.Blocks {
	return slices.DeleteFunc(slices.Clone(body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != key })
}

func (t *translator) blocks(blocks hclsyntax.Blocks, attribute block.Attribute) string {
	objects := make([]string, len(blocks))
	for i, b := range blocks {
		objects[i] = "{\n" + t.members(b.Body, attribute.Nested, false) + "}"
	}
	if !attribute.Single {
		return "[" + strings.Join(objects, ", ") + "]"
	}
	if len(blocks) > 1 {
		return t.fail(blocks[1].TypeRange, "only one %s block is allowed", attribute.Key)
	}
	return objects[0]
}

func (t *translator) dependsOn(list hclsyntax.Expression) {
	for _, traversal := range list.Variables() {
		if r := t.target(traversal); r != nil {
			t.waitFor(r)
		}
	}
}

// waitFor puts r in dependsOn, unless a reference already orders the two.
func (t *translator) waitFor(r *resource) {
	if _, noted := t.waits[r.variable]; !noted {
		t.waits[r.variable] = true
	}
}
