package lifecycle

import (
	"fmt"
	"hash/crc32"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// firstGenScoped is the hints of a resource that has a usage scope, and the modes that exclude one another.
func firstGenScoped(apart ...[]string) Hints {
	return Hints{
		Values: map[string][]any{"environment_filter_type": {"PRODUCTION_ENVIRONMENTS", "NON_PRODUCTION_ENVIRONMENTS"}},
		Apart:  apart,
	}
}

// firstGenByID looks a resource up by its ID alone.
func firstGenByID(h Hints) Hints {
	h.LookupInputs = func(state Doc) Doc { return Doc{"id": state["id"]} }
	return h
}

var (
	_ = hint("harness_user", firstGenByID(Hints{}))
	_ = hint("harness_cloudprovider_datacenter", firstGenScoped())
	_ = hint("harness_encrypted_text", firstGenScoped())
	_ = hint("harness_ssh_credential", firstGenByID(firstGenScoped()))
	_ = hint("harness_git_connector", firstGenByID(firstGenScoped([]string{"usage_scope"}, []string{"password_secret_id"})))
	_ = hint("harness_cloudprovider_gcp", firstGenScoped([]string{"usage_scope", "skip_validation"}, []string{"secret_file_id"}))
	_ = hint("harness_cloudprovider_aws",
		firstGenScoped([]string{"usage_scope"}, []string{"access_key_id_secret_name", "secret_access_key_secret_name"}))
	_ = hint("harness_cloudprovider_kubernetes", firstGenScoped(
		[]string{"usage_scope"}, []string{"authentication.username_password", "authentication.oidc", "authentication.service_account"}))
)

var _ = hint("harness_infrastructure_definition", Hints{
	// The official provider cannot create these, so they come last.
	Apart: [][]string{{"azure_vmss", "datacenter_ssh", "datacenter_winrm"}},
	Adjust: func(config Doc, _ bool) {
		// Only this tells the two kinds of EC2 target apart in Harness.
		for target, deploymentType := range map[string]string{"aws_ssh": "SSH", "aws_winrm": "WINRM"} {
			if config[target] != nil {
				config["deployment_type"] = deploymentType
			}
		}
	},
})

var _ = hint("harness_yaml_config", Hints{
	LookupInputs: func(state Doc) Doc { return Doc{"app_id": state["app_id"], "path": state["path"]} },
})

var _ = hint("harness_environment", Hints{
	LookupInputs: func(state Doc) Doc { return Doc{"app_id": state["app_id"], "environment_id": state["id"]} },
})

var (
	_ = hint("harness_user_group", firstGenByID(Hints{}))
	_ = hint("harness_user_group_permissions", Hints{Skip: map[Step]string{Gone: "the group stays, with no permissions"}})
)

var _ = hint("harness_delegate_approval", Hints{
	Prepare: func(server *emulator.Server, config Doc) {
		placeFirstGenDelegate(server, tree.Text(config, "delegate_id"), "builder", "WAITING_FOR_APPROVAL")
	},
	Skip: map[Step]string{Gone: "an approval cannot be undone"},
})

func placeFirstGenDelegate(server *emulator.Server, id, name, status string) {
	server.Put(emulator.Object{Kind: "firstgen_delegate", ID: id, Data: Doc{
		"delegateName": name, "status": status, "delegateType": "KUBERNETES", "hostName": id + "-host", "ip": "192.0.2.10",
		"lastHeartBeat": 1_800_000_000_000, "polllingModeEnabled": true, "version": "1.0.0", "delegateProfileId": "primary",
	}})
}

// placeFirstGenDelegates fills more than a page. Only the last two are named "deployer", and only the very last is enabled.
func placeFirstGenDelegates(server *emulator.Server) {
	for i := range 100 {
		placeFirstGenDelegate(server, fmt.Sprintf("d%03d", i), "builder", "ENABLED")
	}
	placeFirstGenDelegate(server, "d100", "deployer", "WAITING_FOR_APPROVAL")
	placeFirstGenDelegate(server, "d101", "deployer", "ENABLED")
}

var _ = probe("harness_delegate", Probe{
	Prepare: placeFirstGenDelegates,
	Inputs:  func(Doc) Doc { return Doc{"hostname": "d101-host"} },
	Want: map[string]string{
		"id": "d101", "name": "deployer", "type": "KUBERNETES", "profile_id": "primary", "polling_mode_enabled": "true",
		"last_heartbeat": "2027-01-15 08:00:00 +0000 UTC",
	},
})

var _ = probe("harness_delegate_ids", Probe{
	Prepare: placeFirstGenDelegates,
	Inputs:  func(Doc) Doc { return Doc{"name": "deployer", "status": "ENABLED"} },
	Want:    map[string]string{"name": "deployer", "id": fmt.Sprint(crc32.ChecksumIEEE([]byte("deployerENABLED")))},
})

var _ = probe("harness_current_account", Probe{Want: map[string]string{"id": emulator.AccountID, "account_id": emulator.AccountID}})

var _ = probe("harness_secret_manager", Probe{
	Inputs: func(Doc) Doc { return Doc{"name": "Harness Secrets Manager"} },
	Want:   map[string]string{"id": emulator.AccountID},
})

var _ = probe("harness_service", Probe{
	Example: "harness_service_kubernetes",
	Inputs:  func(state Doc) Doc { return Doc{"id": state["id"], "app_id": state["app_id"]} },
	Want:    map[string]string{"name": "checkout", "type": "KUBERNETES", "artifact_type": "DOCKER", "helm_version": "V3"},
})

var _ = probe("harness_sso_provider", Probe{
	Prepare: func(server *emulator.Server) {
		server.Put(emulator.Object{Kind: "firstgen_sso_provider", ID: "s1", Data: Doc{"name": "staff-old", "ssoType": "LDAP"}})
		server.Put(emulator.Object{Kind: "firstgen_sso_provider", ID: "s2", Data: Doc{"name": "staff", "ssoType": "SAML"}})
	},
	Inputs: func(Doc) Doc { return Doc{"name": "staff"} },
	Want:   map[string]string{"id": "s2", "type": "SAML"},
})

var _ = probe("harness_trigger", Probe{
	Prepare: func(server *emulator.Server) {
		server.Put(emulator.Object{Kind: "firstgen_trigger", ID: "t1", Data: Doc{
			"name": "on push", "applicationId": "shop", "condition": Doc{"triggerConditionType": "WEBHOOK", "webhookDetails": Doc{
				"method": "POST", "payload": "{}", "webhookURL": "https://harness.example/api/webhooks/sample?accountId=emulated",
			}},
		}})
	},
	Inputs: func(Doc) Doc { return Doc{"name": "on push", "app_id": "shop"} },
	Want:   map[string]string{"id": "t1", "condition.on_webhook.webhook_details.webhook_token": "sample"},
})
