package official

import (
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/patches"
)

// overlay turns one patch into schemas.
type overlay struct {
	attributes patches.Attributes
	immutable  bool
	// unchanged is nil for a data source. It is given a top-level attribute's name, or "" for a nested one.
	unchanged func(attribute string, added bool, d *schema.ResourceData) bool
}

// over returns the block at prefix, patched. own is nil for a new block, and is never changed: others may share it.
func (o *overlay) over(own map[string]*schema.Schema, prefix string) map[string]*schema.Schema {
	fields := map[string]*schema.Schema{}
	maps.Copy(fields, own)
	for path := range o.attributes {
		rest, inside := strings.CutPrefix(path, prefix)
		if name, _, _ := strings.Cut(rest, "."); inside && fields[name] == own[name] {
			if field := o.field(own, prefix, name); field != nil {
				fields[name] = field
			}
		}
	}
	return fields
}

func (o *overlay) field(own map[string]*schema.Schema, prefix, name string) *schema.Schema {
	fact, patched := o.attributes[prefix+name]
	added := own[name] == nil
	var field schema.Schema
	switch {
	case !added:
		field = *own[name]
		if patched {
			relax(&field, fact)
		}
	case patched:
		field = newField(fact)
		if own != nil && field.Required {
			// Programs that use the built-in implementation must go on working. The release still insists.
			field.Required, field.Optional = false, true
		}
	default:
		return nil
	}
	if block, ok := field.Elem.(*schema.Resource); ok {
		field.Elem = &schema.Resource{Schema: o.over(block.SchemaMap(), prefix+name+".")}
	}
	if o.unchanged != nil && (field.Required || field.Optional) {
		field.ForceNew = field.ForceNew || o.immutable && !field.WriteOnly
		same := field.DiffSuppressFunc
		if prefix != "" {
			name = ""
		}
		field.DiffSuppressFunc = func(key, before, after string, d *schema.ResourceData) bool {
			return same != nil && same(key, before, after, d) || o.unchanged(name, added, d)
		}
	}
	return &field
}

func relax(field *schema.Schema, fact patches.Attribute) {
	field.Sensitive = field.Sensitive || fact.Sensitive
	if fact.Optional {
		field.Required, field.Optional, field.MinItems = false, true, 0
		field.Computed = field.Computed || fact.Computed && field.Default == nil
	} else if fact.Required && !field.Required {
		field.Optional = true
	}
}

func newField(fact patches.Attribute) schema.Schema {
	field := ofType(fact.Type)
	field.Description = describe("property")
	field.Required, field.Optional, field.Computed = fact.Required, fact.Optional, fact.Computed
	field.Sensitive, field.WriteOnly = fact.Sensitive, fact.WriteOnly
	if fact.IsInput() {
		field.MaxItems = fact.MaxItems
	}
	return field
}

func ofType(text string) schema.Schema {
	outer, inner, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	field := schema.Schema{Type: map[string]schema.ValueType{
		"string": schema.TypeString, "bool": schema.TypeBool, "int": schema.TypeInt, "number": schema.TypeFloat,
		"list": schema.TypeList, "set": schema.TypeSet, "map": schema.TypeMap,
	}[outer]}
	if inner == "block" {
		field.Elem = &schema.Resource{}
	} else if inner != "" {
		field.Elem = new(ofType(inner))
	}
	return field
}
