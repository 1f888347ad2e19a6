package engine

// From names the input from which a top-level output is worked out, where their texts differ. It is secret when that input is.
func (f *Field) From(input string) *Field {
	f.from = input
	return f
}

// Derivations maps each attribute that has a From to that input.
func (r *Resource) Derivations() map[string]string {
	inputs := map[string]string{}
	for _, f := range r.Declared().Attributes() {
		if f.from != "" {
			inputs[f.Name] = f.from
		}
	}
	return inputs
}

// ShownOnce names the credentials that Harness makes with the object and hides from later reads, so that an import lacks them.
func (r *Resource) ShownOnce() (names []string) {
	for _, f := range r.Declared().Attributes() {
		if f.Has(IsSecret) && f.Has(IsMasked) && (f.Has(IsOutput) || f.UnusedWhy != "") {
			names = append(names, f.Name)
		}
	}
	return names
}
