package server

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
	"github.com/pulumi/pulumi-harness/upstream"
)

// Terraform's protocol compares a configuration with a state, and nothing else. Pulumi also stores the inputs, which say
// what the program asked for last time. This file brings that knowledge into the comparison.

// A comparison is a request for a diff or an update.
type comparison interface {
	GetOlds() *structpb.Struct
	GetOldInputs() *structpb.Struct
	GetNews() *structpb.Struct
	GetIgnoreChanges() []string
}

// reconcile prepares a request's outputs and new inputs, in place.
// It returns the inputs that it newly takes on trust, because Harness never returns them.
func (e *entity) reconcile(req comparison) (trusted []string) {
	outputs, oldInputs, news := req.GetOlds(), req.GetOldInputs(), req.GetNews()
	e.mendOldState(outputs, oldInputs)
	if e == nil || len(outputs.GetFields()) == 0 || news.GetFields() == nil {
		return nil
	}
	if isUnsure(outputs) {
		e.assumeLanded(outputs.Fields, oldInputs.GetFields(), news.Fields)
	}
	if len(req.GetIgnoreChanges()) > 0 {
		fillEmptySetItems(e.block(), outputs)
		fillEmptySetItems(e.block(), news)
	}
	e.emptyDroppedRelation(oldInputs.GetFields(), news.Fields)
	e.completeImported(outputs, oldInputs)
	for _, path := range e.pathsWith(upstream.IsNotImported) {
		held, property := e.locate(outputs, path)
		if wanted, _ := e.locate(news, path); held != nil && isZero(held[property].AsInterface()) && !isZero(wanted[property].AsInterface()) {
			trusted = append(trusted, path)
		}
	}
	return trusted
}

// completeImported gives outputs what an import could not read and a later run took on trust, so that a change of it shows.
func (e *entity) completeImported(outputs, inputs *structpb.Struct) {
	for _, path := range e.pathsWith(upstream.IsNotImported) {
		held, property := e.locate(outputs, path)
		if given, _ := e.locate(inputs, path); len(held) > 0 && isZero(held[property].AsInterface()) && !isZero(given[property].AsInterface()) {
			held[property] = given[property]
			delete(outputs.Fields, reservedkeys.RawStateDelta) // it describes the old shape
		}
	}
}

// importedKey marks inputs that an import made up from the object, until a program's own take their place.
const importedKey = "__imported"

// importMarker sets importedKey, where it matters, and keeps it through a refresh.
type importMarker struct{ rpc.ResourceProviderServer }

func (m importMarker) Read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	isImported := len(req.GetProperties().GetFields()) == 0 || req.GetInputs().GetFields()[importedKey] != nil
	response, err := m.ResourceProviderServer.Read(ctx, req)
	if inputs := response.GetInputs().GetFields(); isImported && inputs != nil && operationOf(ctx).entity.pathsWith(upstream.IsRelation) != nil {
		inputs[importedKey] = structpb.NewBoolValue(true)
	}
	return response, err
}

// emptyDroppedRelation tells a list that the program took out, which empties a relation, from one that it never stated.
func (e *entity) emptyDroppedRelation(oldInputs, news map[string]*structpb.Value) {
	var dropped string
	for _, form := range e.pathsWith(upstream.IsRelation) {
		if news[e.property(form)].AsInterface() != nil || oldInputs[importedKey] != nil {
			return
		}
		if !isZero(oldInputs[e.property(form)].AsInterface()) {
			dropped = e.property(form)
		}
	}
	if dropped != "" {
		news[dropped] = structpb.NewListValue(&structpb.ListValue{})
	}
}

func (e *entity) block() block.Block { return block.Block{Schema: e.schema, Fields: e.fields} }

// locate returns the object that holds the attribute at a dotted path, and its property there. A list stands for its first item.
func (e *entity) locate(properties *structpb.Struct, path string) (object map[string]*structpb.Value, property string) {
	level, steps := e.block(), strings.Split(path, ".")
	for _, step := range steps[:len(steps)-1] {
		attribute, _ := level.Get(step)
		items := itemsOf(properties.GetFields()[attribute.Name])
		if len(items) == 0 {
			return nil, ""
		}
		properties, level = items[0].GetStructValue(), attribute.Nested
	}
	attribute, _ := level.Get(steps[len(steps)-1])
	return properties.GetFields(), attribute.Name
}

// itemsOf gives a block's items, whether Pulumi shows it as a list or as its one item.
func itemsOf(value *structpb.Value) []*structpb.Value {
	if value.GetStructValue() != nil {
		return []*structpb.Value{value}
	}
	return value.GetListValue().GetValues()
}

// attributeValues spells properties as upstream does: by their Terraform names, and with each block as a list.
func attributeValues(level block.Block, properties *structpb.Struct) map[string]any {
	values := map[string]any{}
	for _, attribute := range level.Attributes() {
		value := properties.GetFields()[attribute.Name]
		if value.AsInterface() == nil {
			continue
		}
		if values[attribute.Key] = value.AsInterface(); attribute.Nested.Schema != nil {
			var items []any
			for _, item := range itemsOf(value) {
				items = append(items, attributeValues(attribute.Nested, item.GetStructValue()))
			}
			values[attribute.Key] = items
		}
	}
	return values
}

// withoutWriteOnly takes out of a block's value, in place, the inputs that must be in no output.
func withoutWriteOnly(level block.Block, value *structpb.Value) *structpb.Value {
	for _, attribute := range level.Attributes() {
		for _, item := range itemsOf(value) {
			if fields := item.GetStructValue().GetFields(); attribute.WriteOnly() {
				delete(fields, attribute.Name)
			} else {
				withoutWriteOnly(attribute.Nested, fields[attribute.Name])
			}
		}
	}
	return value
}

// metaOf returns the private part of a state, which the bridge keeps as JSON text.
func metaOf(outputs *structpb.Struct) map[string]any {
	meta := map[string]any{}
	_ = json.Unmarshal([]byte(input(outputs, reservedkeys.Meta)), &meta) // a state may have none
	return meta
}

// setMeta sets an entry of the private part of a state, or removes it for nil.
func setMeta(outputs *structpb.Struct, key string, value any) {
	meta := metaOf(outputs)
	if outputs.GetFields() == nil || value == nil && meta[key] == nil {
		return
	}
	if meta[key] = value; value == nil {
		delete(meta, key)
	}
	text, _ := json.Marshal(meta)
	outputs.Fields[reservedkeys.Meta] = structpb.NewStringValue(string(text))
}
