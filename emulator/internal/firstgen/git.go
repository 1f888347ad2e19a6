package firstgen

import (
	"fmt"
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var connectors = table{kind: "firstgen_connector", missing: "Connector does not exist", unique: "name", complete: completeConnector}

// completeConnector follows ConnectorsController. GitConfig does not store generateWebhookUrl, but only the token that it made.
func completeConnector(c *kit.Call, doc kit.Doc) {
	doc["__typename"] = "GitConnector"
	if doc["generateWebhookUrl"] == true {
		doc["webhookUrl"] = fmt.Sprintf("https://harness.example/api/setup-as-code/yaml/webhook/%s?accountId=%s",
			doc["id"], c.Scope.Account)
	}
	doc["generateWebhookUrl"] = false
	kit.SetDefault(doc, "customCommitDetails", kit.Doc{})
}

// connectorChanges returns what GitConnector and SettingsServiceImpl take of an input. They pass over every null.
func connectorChanges(input, held kit.Doc) kit.Doc {
	changes, details := kit.Clone(input), kit.Clone(kit.Child(held, "customCommitDetails"))
	maps.DeleteFunc(changes, func(_ string, value any) bool { return value == nil })
	for name, value := range kit.Child(input, "customCommitDetails") {
		if value != nil {
			details[name] = value
		}
	}
	changes["customCommitDetails"] = details
	changes["generateWebhookUrl"] = input["generateWebhookUrl"] == true || held["generateWebhookUrl"] == true
	if input["passwordSecretId"] != nil {
		changes["sshSettingId"] = nil
	} else if input["sshSettingId"] != nil {
		changes["passwordSecretId"] = nil
	}
	if input["urlType"] == "ACCOUNT" || held["urlType"] == "ACCOUNT" {
		changes["branch"] = nil
	}
	return changes
}

func init() {
	serveField("connector", connectors.byID("connectorId"))
	serveField("connectors", connectors.list)
	serveMutation("createConnector", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		if input["connectorType"] != "GIT" {
			return nil, kit.Unknown("FirstGen connectors of type %s", input["connectorType"])
		}
		if err := kit.Require(input, "gitConnector.URL"); err != nil {
			return nil, err
		}
		return connectors.create(c, "connector", connectorChanges(kit.Child(input, "gitConnector"), nil))
	})
	serveMutation("updateConnector", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		if kit.Lookup(input, "gitConnector.urlType") != nil {
			return nil, kit.Invalid("urlType cannot be updated")
		}
		r, err := connectors.get(c, kit.Text(input, "connectorId"))
		if err != nil {
			return nil, err
		}
		return connectors.save(c, "connector", r, connectorChanges(kit.Child(input, "gitConnector"), r.Data))
	})
	serveMutation("deleteConnector", connectors.remove("connectorId"))

	serveMutation("updateApplicationGitSyncConfig", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		if err := kit.Require(input, "gitConnectorId", "branch", "syncEnabled"); err != nil {
			return nil, err
		}
		connector, err := connectors.get(c, popText(input, "gitConnectorId"))
		if err != nil {
			return nil, err
		}
		input["gitConnector"] = kit.Doc{"id": connector.ID}
		_, err = applications.update(c, "application", popText(input, "applicationId"), kit.Doc{"gitSyncConfig": input})
		return kit.Doc{"gitSyncConfig": input}, err
	})
	serveMutation("removeApplicationGitSyncConfig", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return applications.update(c, "application", kit.Text(input, "applicationId"), kit.Doc{"gitSyncConfig": nil})
	})
}
