package notification

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// rule declares one of the two resources of the notification rule API. They differ in the two fields that ruleFields takes.
func rule(name, doc string, fields func() Fields) Resource {
	return Resource{
		Name:    "harness_platform_" + name,
		Doc:     doc,
		Family:  V1,
		Fields:  fields,
		API:     inAccount{rules{Routes(inScope + "/notification-rules/{id}")}},
		Reread:  true,
		Unique:  []string{"identifier", "org", "project"},
		Lookup:  lookupWithInputs(fields(), "notification_channel_refs", "notification_conditions"),
		Address: Address{Kind: "platform_central_notification_rule"},
	}
}

func ruleFields(name, eventData *Field) Fields {
	return Fields{
		AnyIdentifier(), name, scope(), account(), status(), times(),
		String("notification_channel_refs", "Identifiers of the channels that get its messages.").List().Required().
			RefersTo("platform_central_notification_channel"),
		Blocks("notification_conditions", "When to send a message.",
			String("condition_name", "Name of the condition.").Required(),
			Blocks("notification_event_configs", "The events that meet it.",
				String("notification_entity", `What the event happens to, such as "PIPELINE" or "DELEGATE".`).Required(),
				String("notification_event", `The event, such as "PIPELINE_FAILED".`).Required(),
				String("entity_identifiers", "Identifiers of the entities to watch. If unset, all are.").List(),
				eventData,
			).Required().IdentifiedBy("notification_entity", "notification_event"),
		).Required().IdentifiedBy("condition_name"),
		template("custom_notification_template_ref", "The template that words its messages.", (*Field).Optional),
	}
}

// bareDetails narrow a pipeline's event no further.
func bareDetails() Doc { return Doc{"type": "PIPELINE"} }

type rules struct{ REST }

// Read spells out bare details, for which Harness may answer null. A lookup shows the reply as it is.
func (r rules) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := r.REST.Read(ctx, call)
	if call.Operation == LookingUp {
		return doc, err
	}
	for _, condition := range tree.Objects(doc, "notification_conditions") {
		for _, event := range tree.Objects(condition, "notification_event_configs") {
			if event["notification_entity"] == "PIPELINE" && event["notification_event_data"] == nil {
				event["notification_event_data"] = bareDetails()
			}
		}
	}
	return doc, err
}
