package firstgen

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// objects is the API of a thing that GraphQL creates, reads, updates and deletes.
type objects struct {
	noun      string // as in createNoun, whose payload holds it as "noun"
	variable  string // the name of its mutations' variable
	idKey     string // where an update or a delete names it
	selection string

	byID, byName finder
	all          string // the field that lists them, if any
	perPage      int

	wrap   string // the key under which a write holds the document, if any
	beside Doc    // what a write holds beside that

	// cleared gives, by path, what clears a value for which Harness ignores or refuses null. A nil sends nothing.
	cleared Doc
}

func (o objects) Create(ctx context.Context, call *Call) (Doc, error) {
	return o.write(ctx, call, "create", o.input(call.Body))
}

func (o objects) Read(ctx context.Context, call *Call) (Doc, error) {
	return o.byID.find(ctx, call, call.ID, o.selection)
}

func (o objects) Update(ctx context.Context, call *Call) (Doc, error) {
	return o.updateWithout(ctx, call)
}

// updateWithout sends null for what was unset, because Harness keeps what an update leaves out.
func (o objects) updateWithout(ctx context.Context, call *Call, keys ...string) (Doc, error) {
	before, err := call.PriorBody()
	if err != nil {
		return nil, err
	}
	body := tree.Clone(call.Body)
	for path, empty := range o.cleared {
		if empty != nil && tree.At(body, path) == nil && !tree.IsZero(tree.At(before, path)) {
			tree.Put(body, path, empty)
		}
	}
	for key, value := range before {
		if _, refusesNull := o.cleared[key]; body[key] == nil && !tree.IsZero(value) && !refusesNull {
			body[key] = nil
		}
	}
	input := o.input(tree.Without(body, keys...))
	input[o.idKey] = call.ID
	return o.write(ctx, call.Repeatable(), "update", input)
}

func (o objects) Delete(ctx context.Context, call *Call) error { return o.remove(ctx, call, Doc{}) }

// List passes over objects of other types, for which the selection gives an empty document.
func (o objects) List(ctx context.Context, call *Call) ([]Doc, error) {
	if o.all == "" {
		return nil, errors.ErrUnsupported
	}
	docs, err := listAll(ctx, call, o.all, o.perPage, o.selection)
	return slices.DeleteFunc(docs, func(doc Doc) bool { return len(doc) == 0 }), err
}

// Search gives only the object of the call's name, which no other can have. Where there is a List, that stands in.
func (o objects) Search(ctx context.Context, call *Call) ([]Doc, error) {
	if o.all != "" {
		return nil, errors.ErrUnsupported
	}
	return listOfOne(o.byName.find(ctx, call, call.Text("name"), o.selection))
}

func (o objects) lookUp(ctx context.Context, call *Call) (Doc, error) {
	return byIDOrName(o.byID, o.byName, o.selection)(ctx, call)
}

func (o objects) input(body Doc) Doc {
	if o.wrap == "" {
		return body
	}
	input := Doc{o.wrap: body}
	maps.Copy(input, o.beside)
	return input
}

func (o objects) write(ctx context.Context, call *Call, verb string, input Doc) (Doc, error) {
	key := strings.ToLower(o.noun[:1]) + o.noun[1:]
	payload, err := mutate(ctx, call, verb+o.noun, o.variable, input, key+" { "+o.selection+" }")
	return tree.Object(payload[key]), err
}

func (o objects) remove(ctx context.Context, call *Call, input Doc) error {
	input[o.idKey] = call.ID
	_, err := mutate(ctx, call, "delete"+o.noun, o.variable, input, "clientMutationId")
	return err
}
