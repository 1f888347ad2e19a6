package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// ChaosGuard's conditions and rules each have a GraphQL API and a REST one, for the same objects.

const (
	guardImport   = ScopePrefix + "{id}"
	guardImportV3 = "{org_id}/{project_id}/{id}"
)

// selfNamed is an API whose client chooses each new object's ID.
type selfNamed struct {
	API
	noun string
}

func (s selfNamed) Create(ctx context.Context, call *Call) (Doc, error) {
	// The ID stays for a second try, so that a lost reply cannot lead to two objects.
	call.ID = cmp.Or(call.ID, fmt.Sprintf("tf-%s-%d", s.noun, rand.Int64()))
	call.Body[s.noun+"Id"] = call.ID
	_, err := s.API.Create(ctx, call)
	return Doc{s.noun + "Id": call.ID}, err
}

func (s selfNamed) Update(ctx context.Context, call *Call) (Doc, error) {
	call.Body[s.noun+"Id"] = call.ID
	return s.API.Update(ctx, call)
}

func guardREST(noun string) API {
	return selfNamed{noun: noun, API: Routes(manager + "/v3/chaosguard-" + noun + "s/{id}?{scope}").Listed()}
}

func guardLookupV3(api API) *Lookup {
	return &Lookup{
		Required: []string{"org_id", "project_id"},
		Computed: []string{"name"},
		Extra:    func() Fields { return Fields{String("identity", "Its ID. Give this or `name`.").Local()} },
		Find:     byKeyOrName(api, "identity"),
	}
}

// guardGraph is the GraphQL API of conditions or of rules.
type guardGraph struct {
	Unlisted
	kind      string // as in the names of operations
	input     string // the type of a write's request
	selection string
	items     string // the field of a list that holds its items, if any
}

func (g guardGraph) noun() string { return strings.ToLower(g.kind) }

func (g guardGraph) entry() string { return "{ createdAt " + g.noun() + " " + g.selection + " }" }

func (g guardGraph) write(ctx context.Context, call *Call, verb string) (Doc, error) {
	_, err := graph(ctx, call, fmt.Sprintf(`mutation($identifiers: IdentifiersRequest!, $request: %s!) {
		%s(identifiers: $identifiers, request: $request) { message } }`, g.input, verb+g.kind), Doc{"request": call.Body})
	return nil, err
}

func (g guardGraph) byID(ctx context.Context, call *Call, operation, verb, selection string) (any, error) {
	key := g.noun() + "Id"
	return graph(ctx, call, fmt.Sprintf(`%s($identifiers: IdentifiersRequest!, $%s: String!) {
		%s(identifiers: $identifiers, %[2]s: $%[2]s) %[4]s }`, operation, key, verb+g.kind, selection), Doc{key: call.ID})
}

func (g guardGraph) Create(ctx context.Context, call *Call) (Doc, error) {
	return g.write(ctx, call, "add")
}

func (g guardGraph) Update(ctx context.Context, call *Call) (Doc, error) {
	return g.write(ctx, call.Repeatable(), "update")
}

func (g guardGraph) Read(ctx context.Context, call *Call) (Doc, error) {
	reply, err := g.byID(ctx, call, "query", "get", g.entry())
	if object, present := tree.Object(reply)[g.noun()]; present && object == nil {
		return nil, ErrNotFound
	}
	return REST{Unwrap: g.noun()}.Unwrapped(tree.Object(reply)), err
}

func (g guardGraph) Delete(ctx context.Context, call *Call) error {
	_, err := g.byID(ctx, call, "mutation", "delete", "{ message }")
	return err
}

func (g guardGraph) List(ctx context.Context, call *Call) ([]Doc, error) {
	selection := g.entry()
	if g.items != "" {
		selection = "{ " + g.items + " " + selection + " }"
	}
	docs, err := graphList(ctx, call, fmt.Sprintf(`query($identifiers: IdentifiersRequest!, $request: List%sRequest!) {
		list%[1]s(identifiers: $identifiers, request: $request) %s }`, g.kind, selection), g.items)
	for i, doc := range docs {
		docs[i] = REST{Unwrap: g.noun()}.Unwrapped(doc)
	}
	return docs, err
}
