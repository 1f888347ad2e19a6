package provider

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"google.golang.org/protobuf/types/known/structpb"
)

// autoName makes names like web-b2233f0.
var autoName = tfbridge.AutoNameOptions{Separator: "-", Maxlen: 255, Randlen: 7}

func isAutoName(urn resource.URN, name string) bool {
	suffix, hasPrefix := strings.CutPrefix(name, urn.Name()+autoName.Separator)
	return hasPrefix && len(suffix) == autoName.Randlen && strings.Trim(suffix, "0123456789abcdef") == ""
}

// fillOmittedName makes a resource's name input optional. It is then the name in state, else the one in the resource's
// YAML, else its identifier, else Pulumi's auto-name.
func (e Entity) fillOmittedName() {
	name, has := e.Schema.GetOk("name")
	if !has || name.Type() != shim.TypeString || !name.Required() && !name.Optional() {
		return
	}
	e.Fields["name"] = &tfbridge.SchemaInfo{Default: &tfbridge.DefaultInfo{
		AutoNamed: true,
		ComputeDefault: func(ctx context.Context, options tfbridge.ComputeDefaultOptions) (any, error) {
			if options.PriorValue.IsString() && options.PriorValue.StringValue() != "" {
				return options.PriorValue.StringValue(), nil
			}
			if derived, ok := e.derivedName(options.Properties); ok {
				return derived, nil
			}
			return tfbridge.ComputeAutoNameDefault(ctx, autoName, options)
		},
	}}
}

// derivedName returns the name that the other inputs give. It is unknown while the YAML or the identifier is.
func (e Entity) derivedName(inputs resource.PropertyMap) (string, bool) {
	if e.Declared == nil {
		return "", false
	}
	if imposed, _ := e.nameAt.Get(resource.NewProperty(inputs)); imposed.IsString() {
		return imposed.StringValue(), true
	} else if imposed.IsComputed() {
		return tfbridge.TerraformUnknownVariableValue, true
	}
	attributes := map[string]any{}
	for attribute := range e.Schema.Range {
		switch value := inputs[resource.PropertyKey(e.Property(attribute))]; {
		case attribute == "name":
		case value.IsString():
			attributes[attribute] = value.StringValue()
		case value.IsComputed() && strings.HasSuffix(attribute, "yaml"):
			return tfbridge.TerraformUnknownVariableValue, true
		case value.IsComputed():
			attributes[attribute] = tfbridge.TerraformUnknownVariableValue
		}
	}
	return e.Declared.DefaultName(attributes)
}

// ForgetDerivedName removes the name from the old inputs if it only repeats what their YAML says, so that renaming the
// object in its YAML renames it. Any other name in state stays, unless Harness never used it.
func (e Entity) ForgetDerivedName(urn resource.URN, olds, news *structpb.Struct) error {
	old := olds.GetFields()["name"].GetStringValue()
	if old == "" || news.GetFields()["name"] != nil {
		return nil
	}
	oldInputs, err := plugin.UnmarshalProperties(olds, plugin.MarshalOptions{KeepUnknowns: true})
	if err != nil {
		return err
	}
	// A refresh can copy an auto-name into the input that would have given the name.
	if derived, _ := e.derivedName(oldInputs); (derived != old || isAutoName(urn, old)) && e.nameAt == nil {
		return nil
	}
	newInputs, err := plugin.UnmarshalProperties(news, plugin.MarshalOptions{KeepUnknowns: true})
	if err != nil {
		return err
	}
	if _, stillDerived := e.derivedName(newInputs); stillDerived {
		delete(olds.Fields, "name")
	}
	return nil
}
