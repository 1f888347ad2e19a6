package server

import (
	"context"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/upstream/scrub"
)

// A plugin cannot hide a secret in an ID, or in state that the engine keeps without asking. It warns of those.

// warnOfClearState is for a resource that does not change, whose outputs the engine keeps as they were stored.
func (s *requestSecrets) warnOfClearState(ctx context.Context) {
	var inClear []string
	for name, value := range s.markedOutputs(s.state).GetFields() {
		// The engine itself hides an output that is named like a wholly secret input.
		if secretIn(s.inputs.GetFields()[name]) == nil && !reservedkeys.IsBridgeReservedKey(name) &&
			len(clearTexts(value)) < len(clearTexts(s.state.GetFields()[name])) {
			inClear = append(inClear, name)
		}
	}
	if slices.Sort(inClear); len(inClear) > 0 {
		showWarning(ctx, "The stored state repeats a secret input in clear, in "+quoted(inClear)+". "+
			"Run `pulumi refresh` after this update to encrypt it.")
	}
}

func clearTexts(value *structpb.Value) (texts []string) {
	for _, leaf := range leaves(&structpb.Struct{Fields: map[string]*structpb.Value{"": value}}) {
		if text := textOf(leaf); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// warnOfID warns of those among some inputs that are secret.
func (s *requestSecrets) warnOfID(ctx context.Context, inID []string) {
	for _, name := range inID {
		if holdsSecret(s.inputs.GetFields()[name]) {
			showWarning(ctx, "`"+name+"` is secret, but it is a part of the resource's ID, which Pulumi stores and shows in clear.")
		}
	}
}

// inputsRepeatedIn finds what inputsInID cannot foresee: an ID that Harness or an official binary makes of an input.
func (s *requestSecrets) inputsRepeatedIn(id string) (names []string) {
	if s.texts.public[id] {
		return nil
	}
	for path, value := range leaves(s.inputs) {
		var secret scrub.Secrets
		texts := textsIn(secretIn(value))
		if secret.AddWords(texts...); slices.Contains(texts, id) || secret.In(id) {
			names = append(names, path[:strings.IndexAny(path+".", ".[")])
		}
	}
	return names
}

// inputsInID names the inputs of which the ID is made.
func (e entity) inputsInID() (names []string) {
	if declared := e.Declared; declared != nil {
		for _, f := range declared.Declared().Attributes() {
			if strings.Contains(declared.ID, "{"+f.Name+"}") {
				names = append(names, e.Property(f.Name))
			}
		}
	}
	return names
}
