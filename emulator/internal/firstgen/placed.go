package firstgen

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// No request makes these objects. A test puts them there, with the fields that GraphQL shows.
var (
	delegates = table{kind: "firstgen_delegate", missing: "Delegate does not exist", complete: func(c *kit.Call, doc kit.Doc) {
		doc["uuid"], doc["accountId"] = doc["id"], c.Scope.Account
	}}
	ssoProviders = table{kind: "firstgen_sso_provider", missing: "SSO Provider does not exist"}
	triggers     = table{kind: "firstgen_trigger", missing: "Trigger does not exist", complete: func(_ *kit.Call, doc kit.Doc) {
		if kit.Text(doc, "condition.triggerConditionType") == "WEBHOOK" {
			kit.Set(doc, "condition.__typename", "OnWebhook")
		}
	}}
)

func init() {
	serveField("delegateList", listDelegates)
	serveMutation("delegateApproveReject", decideOnDelegate)
	serveField("ssoProvider", ssoProviders.byID("ssoProviderId"))
	serveField("ssoProviders", ssoProviders.list)
	serveField("trigger", triggers.byID("triggerId"))
	serveField("triggerByName", func(c *kit.Call) (kit.Doc, error) {
		for _, trigger := range triggers.all(c) {
			if kit.Text(trigger, "name") == c.Args["triggerName"] && kit.Text(trigger, "applicationId") == c.Args["applicationId"] {
				return trigger, nil
			}
		}
		return nil, kit.NotFound("%s", triggers.missing)
	})
}

func listDelegates(c *kit.Call) (kit.Doc, error) {
	found := delegates.all(c)
	for _, filter := range kit.Children(c.Args, "filters") {
		for name := range filter {
			key := cmp.Or(map[string]string{"delegateStatus": "status"}[name], name)
			found = slices.DeleteFunc(found, func(delegate kit.Doc) bool { return kit.Text(delegate, key) != kit.Text(filter, name) })
		}
	}
	return connection(found, c.Args), nil
}

func decideOnDelegate(c *kit.Call, input kit.Doc) (kit.Doc, error) {
	r, err := delegates.get(c, kit.Text(input, "delegateId"))
	if err != nil {
		return nil, err
	}
	status := map[string]string{"ACTIVATE": "ENABLED", "REJECT": "DELETED"}[kit.Text(input, "delegateApproval")]
	if status == "" {
		return nil, kit.Invalid("delegateApproval must be ACTIVATE or REJECT")
	} else if r.Data["status"] != "WAITING_FOR_APPROVAL" {
		return nil, kit.Invalid("The delegate is not waiting for approval")
	}
	r.Data["status"] = status
	c.Store.Put(r)
	return kit.Doc{"delegate": delegates.render(c, r)}, nil
}
