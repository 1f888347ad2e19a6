package server

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// visible is the JSON of what properties show in clear.
func (p *testPlugin) visible(properties ...resource.PropertyMap) string {
	var all []any
	for _, one := range properties {
		all = append(all, withoutSecrets(p.send(one).AsMap()))
	}
	text, err := json.Marshal(all)
	require.NoError(p.t, err)
	return string(text)
}

func withSecret(inputs resource.PropertyMap, properties ...resource.PropertyKey) resource.PropertyMap {
	inputs = maps.Clone(inputs)
	for _, property := range properties {
		if value, has := inputs[property]; has {
			inputs[property] = resource.MakeSecret(value)
		}
	}
	return inputs
}

// textsOnlyIn returns the texts of the secret inputs that could not show for any other reason: they are in no other
// input, and are neither too short nor in any of the words that are given.
func (p *testPlugin) textsOnlyIn(inputs resource.PropertyMap, words string) (texts []string) {
	elsewhere := p.visible(inputs) + words
	for _, value := range leaves(p.send(inputs)) {
		for _, text := range textsIn(secretIn(value)) {
			for _, piece := range append(strings.Split(text, "\n"), text) {
				if _, after, isEntry := strings.Cut(piece, ": "); isEntry && piece != text {
					piece = strings.Trim(after, `"'`)
				}
				inJSON, _ := json.Marshal(piece)
				if piece = strings.Trim(string(inJSON), `"`); len(piece) >= 4 && !strings.Contains(elsewhere, piece) {
					texts = append(texts, piece)
				}
			}
		}
	}
	return texts
}

// TestNoSecretInputIsRepeatedInClear takes a full configuration of each resource through a preview, a create, a refresh
// and an update with every input marked secret. It then marks one at a time, over a state that has no marks.
func TestNoSecretInputIsRepeatedInClear(t *testing.T) {
	for _, r := range upstream.Resources() {
		t.Run(strings.TrimPrefix(r.Name, "harness_"), func(t *testing.T) {
			t.Parallel()
			followSecretInputs(t, r)
		})
	}
}

func followSecretInputs(t *testing.T, r *upstream.Resource) {
	variants := variantsOf(t, r)
	variant := variants[slices.IndexFunc(variants, func(v lifecycle.Variant) bool { return strings.HasPrefix(v.Name, "full") })]
	p := startPlugin(t, stackFor(t, r, variant.Config), r.Name)
	names, followed := "true false null", 0 // of the properties, which are no secret
	for path := range r.Declared().Paths() {
		names += " " + path + " " + camelCase(path)
	}
	hidden := func(step string, inputs resource.PropertyMap) func(testState, error) testState {
		return func(state testState, err error) testState {
			require.NoError(t, err, step)
			shown := p.visible(state.inputs, state.outputs)
			for _, text := range p.textsOnlyIn(inputs, names) {
				followed++
				if at := strings.Index(shown, text); at >= 0 && standsApart(shown, at, at+len(text)) {
					t.Fatalf("%q is in clear after %s: %.200s", text, step, shown[max(0, at-80):])
				}
			}
			return state
		}
	}
	plain := p.spell(variant.Config)
	all := withSecret(plain, plain.StableKeys()...)
	hidden("a preview", all)(p.preview(testState{}, all))
	state := hidden("a create", all)(p.up(testState{}, all))
	state = hidden("a refresh", all)(p.refresh(state))

	// What lies below withSecrets sees no marks, so its replies are the same whichever input has one.
	inputs, outputs := p.plain(state.inputs), p.plain(state.outputs)
	ctx := context.WithValue(t.Context(), operationKey{}, &operation{server: p.server})
	for _, property := range plain.StableKeys() {
		one := withSecret(plain, property)
		checked, err := withSecrets(ctx, p.entity, &rpc.CheckRequest{News: p.send(one)},
			func(context.Context, *rpc.CheckRequest) (*rpc.CheckResponse, error) {
				return &rpc.CheckResponse{Inputs: inputs}, nil
			})
		require.NoError(t, err)
		read, err := withSecrets(ctx, p.entity, &rpc.ReadRequest{Inputs: checked.GetInputs(), Properties: outputs},
			func(context.Context, *rpc.ReadRequest) (*rpc.ReadResponse, error) {
				return &rpc.ReadResponse{Inputs: inputs, Properties: outputs}, nil
			})
		hidden("a refresh with only "+string(property)+" secret", one)(testState{"", p.decode(read.GetInputs()), p.decode(read.GetProperties())}, err)
	}
	diff, err := p.plan(testState{state.id, p.decode(inputs), p.decode(outputs)}, all)
	require.NoError(t, err)
	require.Empty(t, diff.GetDiffs(), "a mark is no change")

	if variant.Updated != nil {
		updated := p.spell(variant.Updated)
		updated = withSecret(updated, updated.StableKeys()...)
		hidden("an update", updated)(p.up(state, updated))
	}
	require.Positive(t, followed)
}

// standsApart is false for a short word inside a longer one, such as "account" in "accountId".
func standsApart(text string, start, end int) bool {
	isLetter := func(at int) bool { return at >= 0 && at < len(text) && text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z' }
	return end-start >= 8 || !isLetter(start-1) && !isLetter(end)
}

// example starts the plugin where a resource's example can be made, and returns the example's inputs.
func example(t *testing.T, name string) (*lifecycle.Stack, *testPlugin, resource.PropertyMap) {
	stack := lifecycle.NewStack(t, lifecycle.StoppedClock())
	config := stack.Prepare(t, name)
	stack.Expect(name, config)
	p := startPlugin(t, stack, name)
	return stack, p, p.spell(config)
}

func TestPartsOfASecretDocumentStaySecretThroughDrift(t *testing.T) {
	_, p, inputs := example(t, "harness_platform_manual_freeze")
	freeze := func(word string) resource.PropertyMap {
		return withInput(inputs, "yaml", fmt.Sprintf(`freeze:
  identifier: %s
  name: %[2]s1
  description: "%[2]s\u00202"
  tags: {k: %[2]s3, %[2]s4: ""}
  status: Enabled
  entityConfigs: [{name: all, entities: [{type: Service, filterType: All}]}]
  windows: [{timeZone: UTC, startTime: "2099-01-02 03:04 PM", duration: 30m}]
`, inputs["identifier"].StringValue(), word))
	}
	state := p.must(p.up(testState{}, withSecret(freeze("q"), "yaml")))
	require.Contains(t, fmt.Sprint(p.decode(p.plain(state.outputs))), "k:q3")
	require.NotRegexp(t, `q ?\d|2099|startTime":`, p.visible(state.inputs, state.outputs))
	require.Contains(t, p.visible(state.outputs), `"identifier":"`+inputs["identifier"].StringValue(), "the program gave it in clear")

	// The stored state is of a release that marked less, and someone has edited the freeze since.
	stored := withSecret(p.decode(p.plain(state.outputs)), "yaml")
	_, err := p.plan(testState{state.id, state.inputs, stored}, withSecret(freeze("q"), "yaml"))
	require.NoError(t, err)
	require.Contains(t, fmt.Sprint(p.warnings()), "in clear, in `currentOrUpcomingWindows`, `description`, `freezeWindows`, `name`")
	p.must(p.up(state, freeze("z")))
	state = p.must(p.refresh(testState{state.id, state.inputs, stored}))
	require.Contains(t, fmt.Sprint(p.decode(p.plain(state.outputs))), "k:z3")
	require.NotRegexp(t, `z ?\d`, p.visible(state.inputs, state.outputs))
}

func TestAFileAtASecretPathStaysSecret(t *testing.T) {
	_, p, inputs := example(t, "harness_platform_file_store_file")
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte("planted"), 0o600))
	delete(inputs, "content")
	state := p.must(p.up(testState{}, withSecret(withInput(inputs, "fileContentPath", path), "fileContentPath")))
	require.Equal(t, resource.MakeSecret(resource.NewProperty("planted")), state.outputs["content"])
	state = p.must(p.up(state, withInput(inputs, "description", "the path is gone, and the content stays")))
	require.Equal(t, resource.MakeSecret(resource.NewProperty("planted")), state.outputs["content"])
}

func TestASlightSecretHidesOnlyItself(t *testing.T) {
	for _, slight := range []string{"a", "true", "paym"} {
		_, p, inputs := example(t, "harness_platform_project")
		state := p.must(p.up(testState{}, withSecret(withInput(inputs, "description", slight), "description")))
		for property, value := range p.must(p.refresh(state)).outputs {
			assert.Equal(t, property == "description", value.ContainsSecrets(), "%s with a secret %q", property, slight)
		}
		require.Empty(t, p.warnings())
	}
}

func TestASecretInAnIDGetsAWarning(t *testing.T) {
	_, p, inputs := example(t, "harness_platform_organization")
	p.must(p.preview(testState{}, withSecret(inputs, "identifier")))
	require.Equal(t, []string{"`identifier` is secret, but it is a part of the resource's ID, which Pulumi stores and shows in clear."}, p.warnings())

	// No declaration foretells this one.
	s := widgetServer(t, found)
	_, err := s.Create(t.Context(), &rpc.CreateRequest{Urn: widgetURN, Properties: p.send(withSecret(resource.NewPropertyMapFromMap(values{"name": "id"}), "name"))})
	require.NoError(t, err)
	_, warned := s.warned.Load([2]string{widgetURN, strings.Replace(p.warnings()[0], "identifier", "name", 1)})
	require.True(t, warned)
}

func TestMessagesHideSecretInputs(t *testing.T) {
	stack, p, inputs := example(t, "harness_platform_organization")
	stack.Emulator.Inject(emulator.Fault{Status: 503, Body: `{"message": "bad: planted-caf\\u00E9"}`})
	_, err := p.up(testState{}, withSecret(withInput(inputs, "description", "planted-café"), "description"))
	require.ErrorContains(t, err, "bad: [secret]")
	require.Contains(t, fmt.Sprint(p.messages(rpc.LogSeverity_INFO)), "[secret]")

	_, err = p.preview(testState{}, withSecret(withInput(inputs, "identifier", "planted-id"), "identifier"))
	require.ErrorContains(t, err, "`identifier` is \"[secret]\"")
	p.must(p.preview(testState{}, withSecret(withInput(inputs, "identifier", "step"), "identifier")))
	require.Contains(t, fmt.Sprint(p.warnings()), `"[secret]"`)
	require.NotContains(t, fmt.Sprint(p.warnings(), p.messages(rpc.LogSeverity_INFO)), "planted")
}

func TestTheStateOfAFailureIsMarked(t *testing.T) {
	_, p, _ := example(t, "harness_platform_secret_text")
	inputs := withSecret(resource.NewPropertyMapFromMap(values{"name": "planted-name"}), "name")
	s := unwrapSecrets(p.entity, &rpc.UpdateRequest{News: p.send(inputs)})
	failure, err := status.New(codes.Unknown, "planted-name").WithDetails(&rpc.ErrorResourceInitFailed{
		Id: "id", Reasons: []string{"planted-name"}, Properties: wire(t, values{
			"name": "planted-old-name", "value": "planted-value", "description": "of planted-name", "identifier": "id",
			"__meta": `{"note": "planted-name"}`, "__pulumi_raw_state_delta": values{"el": values{"planted-name": values{}}},
		}),
	})
	require.NoError(t, err)
	err = s.markFailure(s.hideIn(t.Context()), failure.Err())
	state := p.afterFailure(testState{}, err)
	require.Len(t, state.outputs, 6)
	require.Equal(t, resource.NewProperty("id"), state.outputs["identifier"])
	require.NotContains(t, fmt.Sprint(p.visible(state.outputs), err, status.Convert(err).Details()[0].(*rpc.ErrorResourceInitFailed).Reasons), "planted")
}

func TestWhatASecretArgumentFindsIsSecret(t *testing.T) {
	_, p, inputs := example(t, "harness_platform_organization")
	p.must(p.up(testState{}, inputs))
	for _, secret := range []bool{false, true} {
		args := resource.PropertyMap{"identifier": inputs["identifier"]}
		if secret {
			args = withSecret(args, "identifier")
		}
		result, err := p.Invoke(t.Context(), &rpc.InvokeRequest{Tok: "harness:platform/getOrganization:getOrganization", Args: p.send(args)})
		require.NoError(t, err)
		for _, property := range []resource.PropertyKey{"id", "name"} {
			require.Equal(t, secret, p.decode(result.GetReturn())[property].IsSecret())
		}
	}
}

func TestTextThatIsNotSentAsWrittenGetsAWarning(t *testing.T) {
	_, p, inputs := example(t, "harness_platform_secret_text")
	p.must(p.preview(testState{}, withInput(inputs, "value", "p\u00e4ss")))
	require.Empty(t, p.warnings())
	p.must(p.preview(testState{}, withSecret(withInput(withInput(inputs, "value", "pa\u0308ss"), "tags", []any{"a", "e\u0301"}), "value")))
	require.Len(t, p.warnings(), 2)
	require.Contains(t, p.warnings()[0], "`tags[1]` is not in Unicode's composed form")
	require.Contains(t, p.warnings()[1], "`value` is not in Unicode's composed form")
	require.NotRegexp(t, "p.+ss\\b\\W*$|\u0308", p.warnings()[1])
}
