package firstgen

import (
	"fmt"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var connectors = table{kind: "firstgen_connector", missing: "Connector does not exist", unique: "name", complete: completeConnector}

func completeConnector(c *kit.Call, doc kit.Doc) {
	doc["__typename"] = "GitConnector"
	if doc["generateWebhookUrl"] == true {
		doc["webhookUrl"] = fmt.Sprintf("https://harness.example/api/setup-as-code/yaml/webhook/%s?accountId=%s",
			doc["id"], c.Scope.Account)
	}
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
		return connectors.create(c, "connector", kit.Child(input, "gitConnector"))
	})
	serveMutation("updateConnector", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		if kit.Lookup(input, "gitConnector.urlType") != nil {
			return nil, kit.Invalid("urlType cannot be updated")
		}
		return connectors.update(c, "connector", kit.Text(input, "connectorId"), kit.Child(input, "gitConnector"))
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
