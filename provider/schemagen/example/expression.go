package example

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/pulumi/pulumi-harness/provider/block"
)

var primitives = map[shim.ValueType]cty.Type{
	shim.TypeString: cty.String, shim.TypeBool: cty.Bool, shim.TypeInt: cty.Number, shim.TypeFloat: cty.Number,
}

// attribute writes the value of an attribute that is not a block.
func (t *translator) attribute(e hclsyntax.Expression, attribute block.Attribute) string {
	leaf, primitive := primitives[attribute.Type()]
	if !primitive {
		leaf = cty.String
		if element, ok := attribute.Elem().(shim.Schema); ok {
			leaf = primitives[element.Type()]
		}
	}
	if list, ok := e.(*hclsyntax.TupleConsExpr); ok && attribute.Single && len(list.Exprs) == 1 {
		e = list.Exprs[0]
	}
	return t.expression(e, leaf)
}

// expression writes e. HCL lets "5" stand for 5 and the reverse, so its literals become of type leaf, unless that is cty.NilType.
func (t *translator) expression(e hclsyntax.Expression, leaf cty.Type) string {
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		items := make([]string, len(e.Exprs))
		for i, item := range e.Exprs {
			items[i] = t.expression(item, leaf)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case *hclsyntax.ObjectConsExpr:
		text := "{\n"
		for _, item := range e.Items {
			text += t.literal(item.KeyExpr, cty.String) + " = " + t.expression(item.ValueExpr, leaf) + "\n"
		}
		return text + "}"
	case *hclsyntax.FunctionCallExpr:
		if e.Name != "jsonencode" || len(e.Args) != 1 {
			return t.fail(e.Range(), "the only function is jsonencode, with one argument")
		}
		return "toJSON(" + t.expression(e.Args[0], cty.NilType) + ")"
	case *hclsyntax.ScopeTraversalExpr:
		return t.reference(e.Traversal, leaf)
	case *hclsyntax.TemplateWrapExpr:
		return t.expression(e.Wrapped, leaf)
	case *hclsyntax.TemplateExpr:
		if len(e.Variables()) > 0 {
			return t.template(e)
		}
	}
	return t.literal(e, leaf)
}

func (t *translator) literal(e hclsyntax.Expression, want cty.Type) string {
	value, diagnostics := e.Value(nil)
	if diagnostics.HasErrors() {
		return t.fail(e.Range(), "use a literal, a list, a map, a template, a reference or jsonencode")
	}
	if want != cty.NilType {
		var err error
		if value, err = convert.Convert(value, want); err != nil {
			return t.fail(e.Range(), "%v", err)
		}
	}
	if value.Type() == cty.String && !value.IsNull() {
		value = cty.StringVal(t.mask(value.AsString()))
	}
	return string(hclwrite.TokensForValue(value).Bytes())
}

func (t *translator) template(e *hclsyntax.TemplateExpr) string {
	var text strings.Builder
	for _, part := range e.Parts {
		if written := t.expression(part, cty.String); strings.HasPrefix(written, `"`) {
			text.WriteString(written[1 : len(written)-1])
		} else {
			text.WriteString("${" + written + "}")
		}
	}
	return `"` + text.String() + `"`
}

// target finds the resource with which a traversal starts.
func (t *translator) target(traversal hcl.Traversal) *resource {
	address := traversal.RootName()
	if len(traversal) > 1 {
		address += "." + stepName(traversal[1])
	}
	r := t.resources[address]
	if r == nil {
		t.fail(traversal.SourceRange(), "%s is not a resource above this one", address)
	}
	return r
}

func stepName(step hcl.Traverser) string {
	attribute, _ := step.(hcl.TraverseAttr)
	return attribute.Name
}

// reference writes another resource's attribute. TypeScript and Go refuse an output that may be absent where a value is
// required, so such a reference becomes the value that the example gave it.
func (t *translator) reference(traversal hcl.Traversal, leaf cty.Type) string {
	r := t.target(traversal)
	if r == nil {
		return "null"
	}
	if len(traversal) == 2 {
		return t.fail(traversal.SourceRange(), "name an attribute of the resource")
	}
	text, optional := r.variable, false
	schema, body := r.schema, r.body
	var attribute block.Attribute
	var given hclsyntax.Expression
	for i, step := range traversal[2:] {
		if index, ok := step.(hcl.TraverseIndex); ok {
			if !attribute.Single {
				text += "[" + string(hclwrite.TokensForValue(index.Key).Bytes()) + "]"
			}
			given, body = nil, nthBlock(body, attribute.Key, index.Key)
			continue
		}
		var known bool
		if attribute, known = schema.Get(stepName(step)); i == 0 && stepName(step) == "id" {
			text += ".id"
			continue
		} else if !known {
			return t.fail(step.SourceRange(), "there is no attribute %s here", stepName(step))
		}
		text, schema = text+"."+attribute.Name, attribute.Nested
		optional = optional || attribute.Optional() && !attribute.Computed()
		if assigned := body.Attributes[attribute.Key]; assigned != nil {
			given = assigned.Expr
		}
	}
	if optional && given != nil {
		t.waitFor(r)
		return t.expression(given, leaf)
	}
	t.waits[r.variable] = false
	return text
}

// nthBlock is the body of one block, or an empty one if the example has no such block.
func nthBlock(body *hclsyntax.Body, key string, index cty.Value) *hclsyntax.Body {
	for i, b := range blocksOf(body, key) {
		if index.RawEquals(cty.NumberIntVal(int64(i))) {
			return b.Body
		}
	}
	return &hclsyntax.Body{}
}
