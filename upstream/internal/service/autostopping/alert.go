package autostopping

import (
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_autostopping_alert",
	Doc:    "Sends email or Slack messages when something happens to AutoStopping rules, such as a failed warm-up.",
	Family: lightwing.Paged(client.Paging{Page: "page", Size: "limit", First: 1, InBody: true, Items: "records", Total: "total"}),
	Fields: func() Fields {
		return Fields{
			harness.Name(),
			alertEnabled(),
			Const("entity_type", "autostopping_rule"),
			Block("recipients", "Who is told.", AnyOf(
				String("email", "Email addresses.").List().Unordered(),
				String("slack", "Slack webhook URLs or channels.").List().Unordered().Secret(),
			)).Required().Via(recipientsByType),
			String("events", `What to report, such as "autostopping_warmup_failed" or "autostopping_rule_created".`).
				List().Required().Min(1).Unordered().Via(Each(Convert{
				To:   func(event any) any { return Doc{"id": event, "event": event} },
				From: func(item any) any { return tree.At(item, "event") },
			})),
			OneOf(
				Bool("applicable_to_all_rules", "Whether it watches every rule of the account. Set this or `rule_id_list`.").
					Default(false).Wire("associated_entities").Via(allRules),
				Int("rule_id_list", "IDs of the rules that it watches.").List().Unordered().
					Wire("associated_entities").Via(someRules).RefersTo(ruleKind),
			).Optional(),
		}
	},
	API: idInBody{Routes(root + "/alerts/{id}").With(REST{
		Put: "PUT " + root + "/alerts", All: "POST " + root + "/alerts/list", AllBody: Doc{"entity_type": "autostopping_rule"},
	})},
	ServerID: "id",
	Import:   importByID,
	Reread:   true,
	Rule: func(alert Doc) error {
		if tree.IsZero(alert["applicable_to_all_rules"]) && tree.IsZero(alert["rule_id_list"]) {
			return Warning("the alert watches no rule: set `applicable_to_all_rules` or `rule_id_list`")
		}
		return nil
	},
	Lookup: &Lookup{
		Doc:      "Looks up an existing AutoStopping alert by `name`. The other inputs do not narrow the search.",
		Required: []string{"name", "events", "recipients"},
		Optional: []string{"recipients.email", "recipients.slack", "applicable_to_all_rules", "rule_id_list"},
		Extra:    func() Fields { return Fields{identifier(), alertEnabled()} },
	},
})

func alertEnabled() *Field { return Bool("enabled", "Whether messages are sent.").Default(true) }

var recipientsByType = Convert{
	To: func(block any) any {
		recipients := []any{}
		for _, kind := range []string{"email", "slack"} {
			if ids := tree.At(block, kind); ids != nil {
				recipients = append(recipients, Doc{"type": kind, "ids": ids})
			}
		}
		return recipients
	},
	From: func(recipients any) any {
		block := Doc{}
		for _, recipient := range tree.Objects(recipients, "") {
			block[tree.Text(recipient, "type")] = recipient["ids"]
		}
		return block
	},
}

var allRules = Convert{
	To: func(any) any { return []any{Doc{"relation_type": "all"}} },
	From: func(entities any) any {
		return slices.ContainsFunc(tree.Objects(entities, ""), func(entity Doc) bool { return entity["relation_type"] == "all" })
	},
}

var someRules = Convert{
	To: func(ids any) any {
		var entities []any
		for _, id := range tree.Texts(ids, "") {
			entities = append(entities, Doc{"relation_type": "specific", "entity_id": id})
		}
		return entities
	},
	From: func(entities any) any {
		var ids []any
		for _, entity := range tree.Objects(entities, "") {
			if entity["relation_type"] == "specific" {
				ids = append(ids, entity["entity_id"])
			}
		}
		return ids
	},
}
