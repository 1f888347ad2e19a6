package firstgen

import (
	"context"
	"fmt"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_trigger",
	Doc:  "Looks up a trigger, and the way to call its webhook, by its ID or by its application and name.",
	Fields: func() Fields {
		return Fields{
			idOrName(),
			String("app_id", "ID of the application in which `name` is sought.").Local(),
			harness.Description(),
			Outputs(Block("condition", "What sets it off.",
				String("trigger_condition_type", `The kind of event, such as "WEBHOOK" or "SCHEDULED".`),
				Block("on_webhook", "Its webhook, if it has one.", Block("webhook_details", "The request that sets it off.",
					String("method", "Its HTTP method."),
					String("header", "A header that it needs."),
					String("payload", "A sample of its body."),
					String("webhook_url", "Its address, which holds the token.").Secret().Wire("webhookURL"),
					String("webhook_token", "The token in that address.").Secret().Wire("webhookURL").Via(Convert{From: webhookToken}),
				).Set()).Set().Inline(),
			)),
		}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		const selection = `id name description
			condition { triggerConditionType ... on OnWebhook { webhookDetails { method header payload webhookURL } } }`
		switch name, appID := call.Text("name"), call.Text("app_id"); {
		case call.ID != "":
			return finder("trigger(triggerId: %s)").find(ctx, call, call.ID, selection)
		case name != "":
			field := fmt.Sprintf("triggerByName(triggerName: %s, applicationId: %s) { %s }", quoted(name), quoted(appID), selection)
			return query(ctx, call, field, nil)
		}
		return nil, errNothingGiven
	}},
})

func webhookToken(address any) any {
	_, rest, _ := strings.Cut(tree.Text(address, ""), "/webhooks/")
	token, _, _ := strings.Cut(rest, "?")
	return token
}
