package notification

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(centralRule())

func centralRule() Resource {
	r := rule("central_notification_rule", "A notification rule, which tells channels of events in its scope.", func() Fields {
		data := String("notification_event_data", `Narrows the event. It needs a "type", such as "PIPELINE". `+
			`A list, such as "scope_identifiers", is divided by commas.`).Map().Check(warnOfUnsentDetails).ServerDefault(bareDetails())
		return ruleFields(Name().Optional(), ComparedAsSent(data, eventDetails{}))
	})
	r.Deprecated = "Use `harness_platform_pipeline_central_notification_rule`."
	return r
}

var commaList = Convert{
	To: func(text any) any {
		return tree.List(strings.FieldsFunc(tree.Text(text, ""), func(r rune) bool { return r == ',' || r == ' ' }))
	},
	From: func(items any) any { return strings.Join(tree.Texts(items, ""), ",") },
}

// detailCodecs has the details that the API knows.
var detailCodecs = map[string]Codec{
	"type": Convert{}, "scope_identifiers": commaList, "chaos_experiment_ids": commaList, "delegate_group_ids": commaList,
	"error_budget_remaining_percentage": Numeric, "error_budget_remaining_minutes": Numeric,
	"error_budget_burn_rate_percentage": Numeric, "error_budget_burn_rate_lookback_duration": Numeric,
}

// eventDetails sends a map of texts as the typed object that the API takes.
type eventDetails struct{}

func (eventDetails) Encode(texts any) (any, error) {
	if tree.Text(texts, "type") == "" {
		return nil, nil
	}
	known := maps.Clone(tree.Object(texts))
	maps.DeleteFunc(known, func(_ string, value any) bool { _, isText := value.(string); return !isText }) // a preview lacks some
	return convertDetails(known, Codec.Encode)
}

func (eventDetails) Decode(raw any) (any, error) { return convertDetails(raw, Codec.Decode) }

func convertDetails(details any, convert func(Codec, any) (any, error)) (_ any, err error) {
	converted := Doc{}
	for key, codec := range detailCodecs {
		if value := tree.At(details, key); tree.Text(value, "") != "" || len(tree.Texts(value, "")) > 0 {
			if converted[key], err = convert(codec, value); err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return converted, nil
}

func warnOfUnsentDetails(value any, _ Doc) error {
	details := tree.Object(value)
	if details["type"] == nil {
		return Warning(`is not sent, because it has no "type"`)
	}
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(details)), func(key string) bool { return detailCodecs[key] != nil })
	if len(unknown) > 0 {
		return Warning(fmt.Sprintf("has keys that are not sent: %q", unknown))
	}
	return nil
}
