package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Codec converts one field's whole value. For a block it sees the encoded object, or array of objects.
// Decode gets whatever the server sent, except null.
type Codec interface {
	Encode(value any) (any, error)
	Decode(raw any) (any, error)
}

// Convert makes a Codec of two functions that cannot fail. Either may be nil, to leave the value alone.
type Convert struct{ To, From func(any) any }

// Encode implements Codec.
func (c Convert) Encode(value any) (any, error) { return apply(c.To, value), nil }

// Decode implements Codec.
func (c Convert) Decode(raw any) (any, error) { return apply(c.From, raw), nil }

func apply(convert func(any) any, value any) any {
	if convert == nil {
		return value
	}
	return convert(value)
}

// Joined sends a list as one text.
func Joined(separator string) Codec {
	return Convert{
		To: func(value any) any { return strings.Join(tree.Texts(value, ""), separator) },
		From: func(raw any) any {
			if text := tree.Text(raw, ""); text != "" {
				return tree.List(strings.Split(text, separator))
			}
			return raw
		},
	}
}

// Wrapped sends each item of a list as an object with one key.
func Wrapped(key string) Codec {
	return Each(Convert{To: func(item any) any { return Doc{key: item} }, From: func(item any) any { return tree.At(item, key) }})
}

// KeyedBy sends blocks as an object of objects, keyed by a value that each also keeps.
func KeyedBy(key string) Codec { return Entries(key, "") }

// Entries sends blocks as an object that maps one of their values to another, or to the whole block if value is "".
func Entries(key, value string) Codec {
	return Convert{
		To: func(blocks any) any {
			object := Doc{}
			for _, block := range tree.Objects(blocks, "") {
				object[tree.Text(block, key)] = tree.At(block, value)
			}
			return object
		},
		From: func(raw any) any {
			object, blocks := tree.Object(raw), []any{}
			for _, name := range slices.Sorted(maps.Keys(object)) {
				block := Doc{value: object[name]}
				if value == "" {
					block = tree.Clone(tree.Object(object[name]))
				}
				block[key] = name
				blocks = append(blocks, block)
			}
			return blocks
		},
	}
}

// Each applies a codec to the items of a list.
func Each(codec Codec) Codec { return each{codec} }

type each struct{ item Codec }

func (e each) Encode(value any) (any, error) { return mapItems(value, e.item.Encode) }
func (e each) Decode(raw any) (any, error)   { return mapItems(raw, e.item.Decode) }

func mapItems(value any, convert func(any) (any, error)) (_ any, err error) {
	items, _ := value.([]any)
	converted := make([]any, len(items))
	for i, item := range items {
		if converted[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// Numeric sends text that holds a number as a number.
var Numeric Codec = numeric{}

type numeric struct{ Convert }

func (numeric) Encode(value any) (any, error) {
	text := strings.TrimSpace(tree.Text(value, ""))
	if number, _ := tree.ParseJSON(text); number != json.Number(text) {
		return nil, fmt.Errorf("%q is not a number", text)
	}
	return json.Number(text), nil
}

// JSON declares text that holds JSON, which is sent as the value that it spells and compared by meaning.
func JSON(name, doc string) *Field { return String(name, doc).Via(jsonText{}).Same(sameJSON) }

type jsonText struct{}

func (jsonText) Encode(value any) (any, error) {
	parsed, err := tree.ParseJSON(tree.Text(value, ""))
	if err != nil {
		return nil, errors.New("it is not valid JSON: " + err.Error())
	}
	return parsed, nil
}

func (jsonText) Decode(raw any) (any, error) {
	text, err := json.Marshal(raw)
	return string(text), err
}

// sameJSON reports whether two texts spell the same JSON value.
func sameJSON(a, b string) bool {
	left, leftErr := tree.ParseJSON(a)
	right, rightErr := tree.ParseJSON(b)
	return a == b || leftErr == nil && rightErr == nil && reflect.DeepEqual(left, right)
}
