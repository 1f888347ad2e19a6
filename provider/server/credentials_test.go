package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// TestNoCredentialLeavesThePluginInClear makes every call that the engine would, for each configuration of each resource
// that holds a credential. The inputs go in unmarked, as from a program that takes no care.
func TestNoCredentialLeavesThePluginInClear(t *testing.T) {
	for _, r := range upstream.Resources() {
		if !lifecycle.HasCredentials(r.Name) {
			continue
		}
		t.Run(strings.TrimPrefix(r.Name, "harness_"), func(t *testing.T) {
			t.Parallel()
			for _, variant := range variantsOf(t, r) {
				followCredentials(t, r, variant)
			}
		})
	}
}

func TestNoLookupGivesACredentialInClear(t *testing.T) {
	for _, name := range lifecycle.StandaloneLookups() {
		if !lifecycle.HasCredentials(name) {
			continue
		}
		t.Run(strings.TrimPrefix(name, "harness_"), func(t *testing.T) {
			t.Parallel()
			stack := lifecycle.NewStack(t, lifecycle.StoppedClock())
			inputs := stack.PrepareProbe(t, name)
			found, err := stack.Lookup(name, inputs)
			require.NoError(t, err)
			w := watch(t, stack, name, lifecycle.LookupCredentials(name, found))
			w.lookUp(inputs)
			w.requireAllSeen()
		})
	}
}

func followCredentials(t *testing.T, r *upstream.Resource, variant lifecycle.Variant) {
	// A twin, with no bridge, tells which credentials the server will give out.
	twin := stackFor(t, r, variant.Config)
	state, err := twin.Create(r.Name, variant.Config)
	require.NoError(t, err)
	given := lifecycle.Credentials(r.Name, variant.Config)
	credentials := slices.Concat(given, lifecycle.Credentials(r.Name, state.Values), lifecycle.Credentials(r.Name, variant.Updated))
	if r.Lookup != nil {
		found, err := twin.Lookup(r.Name, lifecycle.LookupInputs(r, state.Values))
		require.NoError(t, err)
		credentials = append(credentials, lifecycle.LookupCredentials(r.Name, found)...)
	}
	// Pulumi cannot hide an ID. The tests of upstream allow these only where docs/reliability.md lists them.
	credentials = slices.DeleteFunc(credentials, func(credential string) bool { return strings.Contains(state.ID(), credential) })

	w := watch(t, stackFor(t, r, variant.Config), r.Name, credentials)
	ctx, urn := t.Context(), urnOf(t, r.Name)
	check := func(olds *structpb.Struct, config lifecycle.Doc) *structpb.Struct {
		checked, err := w.Check(ctx, &rpc.CheckRequest{Urn: urn, Olds: olds, News: w.send(w.spell(config))})
		w.saw("checked inputs", checked, err)
		require.Empty(t, checked.Failures)
		return unmarked(checked.Inputs)
	}
	inputs := check(nil, variant.Config)
	planned, err := w.Create(ctx, &rpc.CreateRequest{Urn: urn, Properties: inputs, Preview: true})
	w.saw("a create's preview", planned, err)
	w.refused(given, func() (proto.Message, error) { return w.Create(ctx, &rpc.CreateRequest{Urn: urn, Properties: inputs}) })
	created, err := w.Create(ctx, &rpc.CreateRequest{Urn: urn, Properties: inputs})
	w.saw("a create's outputs", created, err)
	id, outputs := created.Id, unmarked(created.Properties)
	read, err := w.Read(ctx, &rpc.ReadRequest{Urn: urn, Id: id, Properties: outputs, Inputs: inputs})
	w.saw("a refresh", read, err)
	if r.Import != "" {
		importID, err := r.ImportID(emulator.AccountID, id, state.Values)
		require.NoError(t, err)
		imported, err := w.Read(ctx, &rpc.ReadRequest{Urn: urn, Id: importID})
		w.saw("an import", imported, err)
	}
	if r.Lookup != nil {
		w.lookUp(lifecycle.LookupInputs(r, state.Values))
	}
	if variant.Updated != nil {
		news := check(inputs, variant.Updated)
		diff, err := w.Diff(ctx, &rpc.DiffRequest{Urn: urn, Id: id, Olds: outputs, OldInputs: inputs, News: news})
		w.saw("a diff", diff, err)
		update := func(preview bool) (proto.Message, error) {
			return w.Update(ctx, &rpc.UpdateRequest{Urn: urn, Id: id, Olds: outputs, OldInputs: inputs, News: news, Preview: preview})
		}
		w.refused(lifecycle.Credentials(r.Name, variant.Updated), func() (proto.Message, error) { return update(false) })
		for _, preview := range []bool{true, false} {
			updated, err := update(preview)
			w.saw("an update's outputs", updated, err)
		}
	}
	w.requireAllSeen()
}

// A watcher looks at all that the plugin hands to the engine.
type watcher struct {
	*testPlugin
	emulator    *emulator.Server
	credentials []string
	seen        strings.Builder // secrets too
}

func watch(t *testing.T, stack *lifecycle.Stack, name string, credentials []string) *watcher {
	return &watcher{testPlugin: startPlugin(t, stack, name), emulator: stack.Emulator, credentials: credentials}
}

func (w *watcher) lookUp(config lifecycle.Doc) {
	token := string(w.mapping.Info.DataSources[w.name].Tok)
	result, err := w.Invoke(w.t.Context(), &rpc.InvokeRequest{Tok: token, Args: w.send(w.spellFor(w.entityOf(token), config))})
	w.saw("a lookup's result", result, err)
	require.Empty(w.t, result.Failures)
}

// refused makes a call that the server refuses, quoting the key and the credentials. The error may carry partial state.
func (w *watcher) refused(quoted []string, call func() (proto.Message, error)) {
	body, err := json.Marshal(values{"message": "bad: " + emulator.PlatformAPIKey + " " + strings.Join(quoted, " ")})
	require.NoError(w.t, err)
	w.emulator.Inject(emulator.Fault{Status: 403, Body: string(body)})
	defer w.emulator.ClearFaults()
	before := w.emulator.FaultsFired()
	if _, err = call(); w.emulator.FaultsFired() > before {
		require.ErrorContains(w.t, err, "bad: [secret]")
	}
	w.saw("an error", status.Convert(err).Proto(), nil)
}

func (w *watcher) saw(what string, message proto.Message, err error) {
	w.t.Helper()
	require.NoError(w.t, err, what)
	text, err := protojson.Marshal(message)
	require.NoError(w.t, err)
	var whole any
	require.NoError(w.t, json.Unmarshal(text, &whole))
	fmt.Fprint(&w.seen, whole)
	visible := fmt.Sprint(withoutSecrets(whole))
	for _, credential := range append([]string{emulator.PlatformAPIKey, emulator.FirstGenAPIKey}, w.credentials...) {
		if at := strings.Index(visible, credential); at >= 0 {
			w.t.Fatalf("%q is in clear in %s: %.400s", credential, what, visible[max(0, at-200):])
		}
	}
}

func (w *watcher) requireAllSeen() {
	for _, credential := range w.credentials {
		require.True(w.t, strings.Contains(w.seen.String(), credential), "%q never came by, so nothing was tested", credential)
	}
}

func withoutSecrets(value any) any {
	switch value := value.(type) {
	case values:
		if value[resource.SigKey] == resource.SecretSig {
			return nil
		}
		for key, item := range value {
			value[key] = withoutSecrets(item)
		}
	case []any:
		for i, item := range value {
			value[i] = withoutSecrets(item)
		}
	}
	return value
}
