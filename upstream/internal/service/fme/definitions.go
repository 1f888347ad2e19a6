package fme

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// model lists the keys of a definition that Harness keeps and returns. A key's own model, if it has one, applies to its objects.
type model map[string]model

var condition = model{"combiner": nil, "matchers": {
	"negate": nil, "type": nil, "attribute": nil, "string": nil, "bool": nil,
	"strings": nil, "number": nil, "date": nil, "between": nil, "depends": nil,
}}

// definition declares JSON text that is a request's whole body.
func definition(name, doc string) *Field {
	return JSON(name, doc).Required().Wire("definition").Same(sameDefinition).Check(func(value any, _ Doc) error {
		if parsed, err := tree.ParseJSON(tree.Text(value, "")); err == nil {
			if _, isObject := parsed.(Doc); !isObject {
				return errors.New("must be a JSON object")
			}
		}
		return nil
	})
}

// document puts a reply's definition where the attribute is read from.
func (m model) document(reply Doc, text string) Doc {
	written, _ := tree.ParseJSON(text)
	doc := Doc{"definition": m.keep(reply, written)}
	maps.Copy(doc, reply)
	return doc
}

// keep drops what Harness adds to a definition. A key outside the model, such as a change's title, counts only
// if the user wrote it, and stays as written unless the reply has it.
func (m model) keep(reply, written any) any {
	switch reply := reply.(type) {
	case []any:
		items, _ := written.([]any)
		kept := make([]any, len(reply))
		copy(kept, items)
		for i, item := range reply {
			kept[i] = m.keep(item, kept[i])
		}
		return kept
	case Doc:
		if m == nil {
			return reply
		}
		kept := Doc{}
		maps.Copy(kept, tree.Object(written))
		for key := range kept {
			if reply[key] != nil && reply[key] != "" {
				kept[key] = reply[key]
			}
		}
		for key, inner := range m {
			if kept[key] = inner.keep(reply[key], tree.Object(written)[key]); kept[key] == nil {
				delete(kept, key)
			}
		}
		return kept
	}
	return reply
}

func sameDefinition(a, b string) bool {
	left, leftErr := tree.ParseJSON(a)
	right, rightErr := tree.ParseJSON(b)
	return leftErr == nil && rightErr == nil && reflect.DeepEqual(essence(left), essence(right))
}

// essence leaves out the keys whose values are empty, and the order of excluded keys.
func essence(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = essence(item)
		}
	case Doc:
		maps.DeleteFunc(value, func(_ string, item any) bool { return tree.IsZero(essence(item)) })
		if keys := tree.Texts(value, "excludedKeys"); len(keys) > 0 {
			value["excludedKeys"] = slices.Sorted(slices.Values(keys))
		}
	}
	return value
}
