package lifecycle

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// standIns has an object of each kind that a strict emulator looks for when a field refers to it.
var standIns = map[string]emulator.Object{
	harness.SecretKind: {Kind: "secret", Data: Doc{
		"type": "SecretText", "spec": Doc{"secretManagerIdentifier": "harnessSecretManager", "valueType": "Inline"},
	}},
	harness.ConnectorKind: {Kind: "connector", Data: Doc{"type": "Vault", "spec": Doc{}}},
}

func hasStandIn(kinds []string) bool { return len(kinds) == 1 && standIns[kinds[0]].Kind != "" }

// placeReferred puts a stand-in on the emulator for each missing object that a configuration refers to.
func (s *Stack) placeReferred(r *engine.Resource, config Doc) {
	var org, project string
	references := r.References()
	for _, name := range sortedKeys(config) {
		if slices.Equal(references[name], []string{engine.OrganizationKind}) {
			org = cmp.Or(org, tree.Text(config, name))
		} else if slices.Equal(references[name], []string{engine.ProjectKind}) {
			project = cmp.Or(project, tree.Text(config, name))
		}
	}
	visit(r.Declared(), config, "", func(_ string, f *engine.Field, block Doc) {
		if hasStandIn(f.Targets) {
			for _, reference := range append(tree.Texts(block, f.Name), tree.Text(block, f.Name)) {
				s.place(f.Targets[0], org, project, reference)
			}
		}
	})
}

// place puts a stand-in where a reference from a scope leads, unless something is there.
func (s *Stack) place(kind, org, project, reference string) {
	object := standIns[kind]
	prefix, id := engine.SplitReference(reference)
	switch prefix {
	case "":
		object.Org, object.Project = org, project
	case "org.":
		object.Org = org
	}
	if _, exists := s.Emulator.Object(object.Kind, object.Org, object.Project, id); exists || id == "" {
		return
	}
	object.ID, object.Data = id, tree.Clone(object.Data)
	object.Data["identifier"], object.Data["name"] = id, id
	s.Emulator.Put(object)
}
