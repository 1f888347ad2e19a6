package lifecycle

import "github.com/pulumi/pulumi-harness/emulator"

func hintConnector(name string, h Hints) bool { return hint("harness_platform_connector_"+name, h) }

var awsManager = Hints{Values: map[string][]any{"duration": {900, 3600}}, Keep: []string{"delegate_selectors"}}

var loginInTwoPlaces = Hints{Together: []string{"auth", "username", "username_ref", "password_ref"}}

var (
	_ = hintConnector("jira", loginInTwoPlaces)
	_ = hintConnector("service_now", loginInTwoPlaces)
	_ = hintConnector("awskms", awsManager)
	_ = hintConnector("aws_secret_manager", awsManager)
	_ = hintConnector("azure_key_vault", Hints{Keep: []string{"tenant_id", "client_id", "secret_key"}})
	_ = hintConnector("awscc", Hints{Keep: []string{"features_enabled"}})
	// The official provider crashes or fails without these.
	_ = hintConnector("gcp_cloud_cost", Hints{Keep: []string{"billing_export_spec"}})
	_ = hintConnector("jenkins", Hints{Keep: []string{"auth", "auth.jenkins_user_name_password"}})
	_ = hintConnector("azure_cloud_provider", Hints{Keep: []string{
		"credentials.azure_manual_details.auth", "credentials.azure_manual_details.auth.azure_client_secret_key.secret_ref",
		"azure_environment_type",
	}})

	_ = hintConnector("jdbc", Hints{Aliases: []string{"credentials.password_ref"}})
	_ = hintConnector("vault", Hints{
		Keep:     []string{"app_role_id", "secret_id", "secret_engine_version"},
		Together: []string{"access_type", "use_vault_agent", "use_aws_iam", "use_k8s_auth", "use_jwt_auth"},
		Apart:    [][]string{{"use_vault_agent"}, {"use_aws_iam"}, {"use_k8s_auth"}, {"use_jwt_auth"}, {"renew_app_role_token"}},
		Aliases:  []string{"is_read_only", "is_default"},
	})
	_ = hintConnector("splunk", Hints{
		// The two places of a user name and password have to agree.
		Values:        map[string][]any{"username": {"reader", "writer"}, "password_ref": {"first", "second"}},
		Keep:          []string{"url"},
		Aliases:       []string{"username"},
		Together:      []string{"username", "password_ref", "username_password"},
		LookupDiffers: []string{"username", "password_ref"},
	})
)

var _ = probe("harness_platform_gcp_projects", Probe{
	Example: "harness_platform_connector_gcp",
	Prepare: func(server *emulator.Server) {
		server.Put(emulator.Object{
			Kind: "gcp_project", Org: "acme", Project: "web", Parent: "gcp_prod", ID: "acme-web", Data: Doc{"name": "Storefront"},
		})
	},
	Inputs: func(state Doc) Doc { return Doc{"connector_id": state["id"], "org_id": "acme", "project_id": "web"} },
	Want:   map[string]string{"projects.id": "acme-web", "projects.name": "Storefront", "project_id": "web"},
})
