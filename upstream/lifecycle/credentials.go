package lifecycle

import (
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func registered(name string) *engine.Resource {
	all := engine.Registered()
	return all[slices.IndexFunc(all, func(r *engine.Resource) bool { return r.Name == name })]
}

// HasCredentials reports whether a resource, or the data source of that name, has a secret attribute.
func HasCredentials(name string) bool {
	r := registered(name)
	fields := r.Declared()
	if r.Lookup != nil {
		fields = slices.Concat(fields, r.LookupFields())
	}
	return hasSecret(fields)
}

func hasSecret(fields engine.Fields) bool {
	return slices.ContainsFunc(fields, func(f *engine.Field) bool { return f.Has(engine.IsSecret) || hasSecret(f.Children) })
}

// Credentials returns the texts of the secret attributes in a resource's configuration or state.
func Credentials(name string, values Doc) []string {
	return credentials(registered(name).Declared(), values)
}

// LookupCredentials is Credentials for a data source's result.
func LookupCredentials(name string, values Doc) []string {
	return credentials(registered(name).LookupFields(), values)
}

// credentials leaves out texts so short that they could turn up by chance.
func credentials(fields engine.Fields, values Doc) (found []string) {
	visit(fields, values, "", func(_ string, f *engine.Field, block Doc) {
		if !f.Has(engine.IsSecret) {
			return
		}
		texts := append(tree.Texts(block, f.Name), tree.Text(block, f.Name))
		entries, _ := block[f.Name].(Doc)
		for _, entry := range entries {
			texts = append(texts, tree.Text(entry, ""))
		}
		found = append(found, slices.DeleteFunc(texts, func(text string) bool { return len(text) < 8 })...)
	})
	return found
}
