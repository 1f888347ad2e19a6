package cv

import (
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const slosPath = "/cv/api/account/{account}/org/{org}/project/{project}/slo/v2"

var (
	notificationRules = entity("notification_rule", "notificationRule", "NotificationRule  with identifier %[2]s"+inScope,
		"conditions", "notificationMethod.type")
	monitoredServices = entity("monitored_service", "monitoredService", "Monitored Source Entity with identifier %[2]s",
		"serviceRef")
	slos = entity("slo", "serviceLevelObjectiveV2", "SLO with identifier %[2]s"+inScope, "userJourneyRefs", "sloTarget.type", "spec")
)

// inScope stands where Harness spells out the account, organization and project.
const inScope = ", in this account, organization and project,"

func init() {
	notificationRules.Path = "/cv/api/notification-rule"
	notificationRules.Routes.List = "-"
	notificationRules.Serve()

	monitoredServices.Path = "/cv/api/monitored-service"
	monitoredServices.Routes = kit.Routes{Read: "-", List: "-"}
	monitoredServices.Prepare = prepareMonitoredService
	monitoredServices.Serve()
	reads := monitoredServices.Family
	reads.Wrap = kit.NGReply
	reads.Handle("GET /cv/api/monitored-service/{id}", monitoredServices.Read)

	slos.Path = slosPath + "/identifier"
	slos.Routes = kit.Routes{Create: "POST " + slosPath, List: "-"}
	slos.Prepare = prepareSLO
	slos.Serve()
}

// entity declares a kind whose requests are bare and whose replies are wrapped. A missing one is an invalid request.
func entity(kind, wrapper, subject string, required ...string) *kit.Collection {
	family := kit.Rest.WithMissing(http.StatusBadRequest, "INVALID_REQUEST")
	family.NotFoundText = "Invalid request: " + subject + " is not present"
	return &kit.Collection{
		Family: family, Kind: kind, Wrapper: wrapper, Decode: (*kit.Call).JSON,
		OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
		Required: append(required, "name", "type", "orgIdentifier", "projectIdentifier"),
	}
}

func prepareMonitoredService(c *kit.Call, r, _ *kit.Record) error {
	if len(kit.Items(r.Data, "environmentRefList")) == 0 {
		r.Data["environmentRefList"] = []any{r.Data["environmentRef"]}
	}
	for _, source := range kit.Children(r.Data, "sources.changeSources") {
		if strings.HasPrefix(kit.Text(source, "type"), "Custom") {
			kit.Set(source, "spec.webhookUrl", "https://harness.example.com/cv/api/webhook/custom-change/"+r.ID)
		}
	}
	return checkNotificationRules(c, r)
}

func prepareSLO(c *kit.Call, r, _ *kit.Record) error {
	id := kit.Text(r.Data, "spec.monitoredServiceRef")
	if id != "" && !c.Store.Has(r.Scope.Key(monitoredServices.Kind, id)) {
		return monitoredServices.Family.NotFound(monitoredServices.Kind, id)
	}
	return checkNotificationRules(c, r)
}

func checkNotificationRules(c *kit.Call, r *kit.Record) error {
	for _, ref := range kit.Children(r.Data, "notificationRuleRefs") {
		if id := kit.Text(ref, "notificationRuleRef"); !c.Store.Has(r.Scope.Key(notificationRules.Kind, id)) {
			return kit.Invalid("There is no notification rule [%s] in this project", id)
		}
	}
	return nil
}
