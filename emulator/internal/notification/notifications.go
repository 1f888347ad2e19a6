package notification

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var channels = &kit.Collection{
	Family: kit.V1, Kind: "notification_channel",
	Path:     "/v1[scope]/notification-channels",
	OrgField: "org", ProjectField: "project",
	Required: []string{"notification_channel_type", "channel"},
	Defaults: kit.Doc{"status": "ENABLED"},
	Prepare:  func(_ *kit.Call, r, _ *kit.Record) error { return cmp.Or(checkStatus(r), checkChannelType(r)) },
	Reply:    withAccountAndTimes,
}

var rules = &kit.Collection{
	Family: kit.V1, Kind: "central_notification_rule",
	Path:     "/v1[scope]/notification-rules",
	OrgField: "org", ProjectField: "project",
	Defaults: kit.Doc{"status": "ENABLED"},
	Prepare:  func(_ *kit.Call, r, _ *kit.Record) error { return checkStatus(r) },
	Reply:    withAccountAndTimes,
}

var templateSets = &kit.Collection{
	Family: kit.V1, Kind: "notification_template_set",
	Path:     "/v1[scope]/default-notification-template-set",
	Routes:   kit.Routes{List: "-"},
	Required: []string{"name", "notification_entity", "notification_channel_type", "event_template_configuration_set"},
	Prepare:  func(_ *kit.Call, r, _ *kit.Record) error { return checkChannelType(r) },
	Reply: func(_ *kit.Call, r *kit.Record) any {
		maps.Copy(r.Data, kit.Doc{"org_identifier": r.Org, "project_identifier": r.Project})
		return kit.Doc{"default_notification_template_set": r.Data, "created": r.CreatedAt, "updated": r.UpdatedAt}
	},
}

func init() {
	channels.Serve()
	rules.Serve()
	templateSets.Serve()
}

func withAccountAndTimes(_ *kit.Call, r *kit.Record) any {
	r.Data["account"] = r.Account
	return kit.Timestamps{Created: "created", Updated: "last_modified"}.Add(r.Data, r)
}

func checkStatus(r *kit.Record) error { return checkEnum(r, "status", "ENABLED", "DISABLED") }

func checkChannelType(r *kit.Record) error {
	return checkEnum(r, "notification_channel_type", "EMAIL", "SLACK", "PAGERDUTY", "MSTEAMS", "WEBHOOK", "DATADOG")
}

func checkEnum(r *kit.Record, field string, allowed ...string) error {
	if value := kit.Text(r.Data, field); !slices.Contains(allowed, value) {
		return kit.Invalid("%s is [%s] but must be one of %v", field, value, allowed)
	}
	return nil
}
