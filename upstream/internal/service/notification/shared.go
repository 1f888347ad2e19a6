package notification

import (
	"context"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

// inScope begins the routes of these resources, which name their scope org and project.
const inScope = "/v1[/orgs/{org}[/projects/{project}]]"

func scope() *Field {
	return Group(
		String("org", "Identifier of the organization that holds it.").Replace().Unreturned(),
		String("project", "Identifier of the project that holds it.").Replace().Unreturned().Needs("org"),
	)
}

func account() *Field { return String("account", "Identifier of the account that holds it.").Output() }

func status() *Field { return String("status", `"ENABLED" or "DISABLED".`).Default("ENABLED") }

func times() *Field {
	return Group(
		Int("created", "When it was created, in milliseconds since 1970.").Output(),
		Int("last_modified", "When it last changed, in milliseconds since 1970.").Output().ReadFrom("last_modified", "updated"),
	)
}

func template(name, doc string, variableType func(*Field) *Field) *Field {
	return Block(name, doc,
		String("template_ref", `Identifier of a notification template. Prefix "account." or "org." for one of a wider scope.`).
			Required().RefersTo(harness.TemplateKind),
		String("version_label", "Its version.").Required(),
		Blocks("variables", "Values for its inputs.",
			String("name", "Name of the input.").Required(),
			String("value", "Its value.").Required(),
			variableType(String("type", `Its type, such as "string".`)),
		),
	)
}

// lookupWithInputs makes a data source that accepts all of the resource's inputs, though it reads by identifier and scope.
// Those that are required stay so, except the ones named.
func lookupWithInputs(fields Fields, optional ...string) *Lookup {
	lookup := &Lookup{Optional: optional}
	for path, f := range fields.Paths() {
		switch {
		case f.Has(IsOutput) || slices.Contains(optional, path):
		case f.Has(IsRequired):
			lookup.Required = append(lookup.Required, path)
		default:
			lookup.Optional = append(lookup.Optional, path)
		}
	}
	return lookup
}

// inAccount adds the account to replies, which need not repeat it.
type inAccount struct{ API }

func (a inAccount) Create(ctx context.Context, call *Call) (Doc, error) {
	return withAccount(ctx, call, a.API.Create)
}

func (a inAccount) Read(ctx context.Context, call *Call) (Doc, error) {
	return withAccount(ctx, call, a.API.Read)
}

func (a inAccount) Update(ctx context.Context, call *Call) (Doc, error) {
	return withAccount(ctx, call, a.API.Update)
}

func withAccount(ctx context.Context, call *Call, send func(context.Context, *Call) (Doc, error)) (Doc, error) {
	doc, err := send(ctx, call)
	if doc["identifier"] != nil {
		doc["account"] = call.Account()
	}
	return doc, err
}
