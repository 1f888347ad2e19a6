package soak

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

// An item is a resource as the program declares it, and what the model remembers of it.
type item struct {
	modelKind
	removed      bool
	renames      int      // how often its name in the program has changed
	generation   int      // how often its identifier has
	mark, note   string   // an empty note is left out
	ignored      []string // ignoreChanges
	aliases      []string
	importOption string
	explicit     bool // it uses the explicit provider
	deleteFirst  bool
	settings     []flagSetting

	unsettled bool // no whole run has succeeded since it was added, removed, renamed or moved
	memory
}

// A flagSetting with no state only names the environment.
type flagSetting struct{ environment, state string }

// ruledEnvironment alone has a target rule, whenever the flag lists it.
const ruledEnvironment = "trial"

func (it *item) label() string      { return fmt.Sprint(it.name, it.renames) }
func (it *item) identifier() string { return fmt.Sprintf("id_%s_%d", it.name, it.generation) }
func (it *item) typ() string        { return "harness:" + it.token }

func (it *item) urn() string {
	return fmt.Sprintf("urn:pulumi:%s::%s::%s::%s", enginetest.StackName, enginetest.ProjectName, it.typ(), it.label())
}

func (it *item) ignores(input string) bool { return slices.Contains(it.ignored, input) }

func (it *item) inputs() (inputs map[string]any, err error) {
	text := strings.NewReplacer("SELF", it.identifier(), "MARK", it.mark).Replace(it.properties)
	if err := yaml.Unmarshal([]byte("{"+text+"}"), &inputs); err != nil {
		return nil, err
	}
	if it.note != "" {
		inputs["description"] = it.note
	}
	var settings []any
	for _, setting := range it.settings {
		entry := map[string]any{"identifier": "@" + setting.environment}
		if setting.state != "" {
			entry["state"] = setting.state
		}
		if setting.environment == ruledEnvironment {
			entry["addTargetRules"] = []any{map[string]any{"variation": "shown", "targets": []any{"tester"}}}
		}
		settings = append(settings, entry)
		inputs["environments"] = settings
	}
	return inputs, nil
}

type registered struct {
	pulumi.CustomResourceState
	Identifier pulumi.StringOutput `pulumi:"identifier"`
}

// run is the program.
func (m *model) run(ctx *pulumi.Context) error {
	var explicit struct{ pulumi.ProviderResourceState }
	// Another spelling of the default provider's endpoint.
	settings := pulumi.Map{"endpoint": pulumi.String(strings.TrimSuffix(m.Emulator.Endpoint(), "gateway"))}
	if slices.ContainsFunc(m.items, func(it *item) bool { return it.explicit && !it.removed }) {
		if err := ctx.RegisterResource("pulumi:providers:harness", "explicit", settings, &explicit); err != nil {
			return err
		}
	}
	made := map[string]*registered{}
	for _, it := range m.declared() {
		options := []pulumi.ResourceOption{pulumi.IgnoreChanges(it.ignored)}
		for _, urn := range it.aliases {
			options = append(options, pulumi.Aliases([]pulumi.Alias{{URN: pulumi.URN(urn)}}))
		}
		// Pulumi shows a resource that was imported and then updated as a replacement for as long as it has the option.
		if it.importOption != "" && !ctx.DryRun() {
			options = append(options, pulumi.Import(pulumi.ID(it.importOption)))
		}
		if it.explicit {
			options = append(options, pulumi.Provider(&explicit))
		}
		if it.deleteFirst {
			options = append(options, pulumi.DeleteBeforeReplace(true))
		}
		inputs, err := it.inputs()
		if err != nil {
			return err
		}
		made[it.name] = &registered{}
		if err := ctx.RegisterResource(it.typ(), it.label(), resolved(inputs, made), made[it.name], options...); err != nil {
			return err
		}
	}
	return nil
}

// resolved puts an output in the place of each reference.
func resolved(value any, made map[string]*registered) pulumi.Input {
	switch value := value.(type) {
	case map[string]any:
		object := pulumi.Map{}
		for key, member := range value {
			object[key] = resolved(member, made)
		}
		return object
	case []any:
		var list pulumi.Array
		for _, member := range value {
			list = append(list, resolved(member, made))
		}
		return list
	case bool:
		return pulumi.Bool(value)
	}
	if other, isReference := strings.CutPrefix(value.(string), "@"); isReference {
		return made[other].Identifier
	}
	return pulumi.String(value.(string))
}
