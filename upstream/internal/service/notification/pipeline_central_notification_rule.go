package notification

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(rule("pipeline_central_notification_rule",
	"A notification rule, which tells channels of events in the pipelines of its scope.",
	func() Fields {
		return ruleFields(Name(), Block("notification_event_data", "Narrows the event.",
			String("type", `The kind of these details. It is "PIPELINE" if unset.`).Implied("PIPELINE").Masked(),
			String("scope_identifiers", "The organizations or projects whose pipelines to watch.").List().RefersTo(OrganizationKind, ProjectKind),
		).Plural())
	},
))
