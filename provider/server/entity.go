package server

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider"
	"github.com/pulumi/pulumi-harness/upstream"
)

// An entity is the resource or function that a call is about. It is the zero value in a call about the provider itself.
type entity struct{ provider.Entity }

func (s *server) entityOf(token string) entity { return entity{s.mapping.Entity(token)} }

// pathsWith lists the dotted paths of the attributes to which upstream gives a trait.
func (e entity) pathsWith(trait upstream.Trait) []string {
	if e.Declared == nil {
		return nil
	}
	return e.Declared.PathsWith(trait)
}

// declaredOrAssumed says which objects a resource stands for, even one that only an official release has.
func (e entity) declaredOrAssumed() *upstream.Resource {
	if e.Declared == nil {
		return upstream.Undeclared(e.ResourceName)
	}
	return e.Declared
}

// identities returns those of the objects that a resource's properties stand for. Each attribute is taken from the first
// of the sets of properties that has it.
func (e entity) identities(settings upstream.Settings, id string, properties ...*structpb.Struct) []upstream.Identity {
	values := map[string]any{}
	for _, set := range properties {
		for name, value := range attributeValues(e.Block, set) {
			if isZero(values[name]) {
				values[name] = value
			}
		}
	}
	return e.declaredOrAssumed().Identities(settings, id, values)
}
