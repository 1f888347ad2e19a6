package firstgen

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var userGroups = objects{
	noun: "UserGroup", variable: "input", idKey: "userGroupId",
	byID: "userGroup(userGroupId: %s)", byName: "userGroupByName(name: %s)", cleared: Doc{"ssoSetting": nil},
	selection: `id name description importedByScim isSSOLinked
		notificationSettings { groupEmailAddresses microsoftTeamsWebhookUrl sendMailToNewMembers sendNotificationToMembers
			pagerDutyIntegrationKey slackNotificationSetting { slackChannelName slackWebhookURL } }
		ldapSettings: ssoSetting { ... on LDAPSettings { groupDN groupName ssoProviderId } }
		samlSettings: ssoSetting { ... on SAMLSettings { groupName ssoProviderId } } ` + permissionsSelection,
}

var _ = register(Resource{
	Name: "harness_user_group",
	Doc:  "A group of users, with what they may do and where they are notified.",
	Fields: func() Fields {
		return Fields{
			serverID(),
			harness.Name().Replace(),
			harness.Description().Replace().NotInUpdate(),
			Bool("imported_by_scim", "Whether an identity provider made it through SCIM.").Output(),
			Bool("is_sso_linked", "Whether its members come from a group of an SSO provider.").Output().Wire("isSSOLinked"),
			OneOf(
				ssoLink("ldap_settings", "An LDAP group whose members it has.", "ldapSettings",
					String("group_dn", "The group's distinguished name.").Wire("groupDN")),
				ssoLink("saml_settings", "A group of a SAML provider whose members it has.", "samlSettings"),
			).Optional(),
			Block("notification_settings", "Where notifications for the group go.",
				String("group_email_addresses", "Addresses that get them.").List().Unordered(),
				Bool("send_notifications_to_members", "Whether each member gets them too.").Wire("sendNotificationToMembers"),
				Bool("send_mail_to_new_members", "Whether a user is told of being added."),
				String("microsoft_teams_webhook_url", "Webhook of a channel in Microsoft Teams.").Secret(),
				String("slack_channel", "Name of a Slack channel.").Wire("slackNotificationSetting.slackChannelName"),
				String("slack_webhook_url", "Webhook of that channel.").Secret().Wire("slackNotificationSetting.slackWebhookURL"),
			),
			Block("permissions", "What its members may do. Leave it out if another resource sets the group's permissions.",
				permissions()),
		}
	},
	API:    userGroupAPI{userGroups},
	Import: "{id}",
	Unique: []string{"name"},
	Reread: true,
	Lookup: &Lookup{
		Doc:      "Looks up a user group by its ID or its name.",
		Optional: []string{"id", "name"},
		Omit: []string{
			"description", "imported_by_scim", "is_sso_linked", "ldap_settings", "saml_settings", "notification_settings", "permissions",
		},
		Find: byIDOrName(userGroups.byID, userGroups.byName, "id name"),
	},
})

func ssoLink(name, doc, wire string, more ...*Field) *Field {
	return Block(name, doc,
		String("sso_provider_id", "ID of the SSO provider.").RefersTo("sso_provider"),
		String("group_name", "The group's name there."),
		Group(more...),
	).Wire("ssoSetting." + wire).ReadFrom(wire)
}

type userGroupAPI struct{ objects }

// Read passes over permissions that the resource does not manage, which its next update would otherwise revoke.
// An import, which has no name yet, gets them all.
func (u userGroupAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := u.objects.Read(ctx, call)
	if call.Text("name") != "" && tree.IsZero(call.Attrs["permissions"]) {
		delete(doc, "permissions")
	}
	return actionsAsWritten(doc, tree.At(call.Attrs, "permissions.app_permissions")), err
}

// Update links the group anew only if the link changed, since linking resets its members.
func (u userGroupAPI) Update(ctx context.Context, call *Call) (Doc, error) {
	if call.Changed("permissions") && tree.IsZero(call.Body["permissions"]) {
		call.Body["permissions"] = noPermissions()
	}
	if !call.Changed("ldap_settings") && !call.Changed("saml_settings") {
		return u.updateWithout(ctx, call, "ssoSetting")
	}
	// Harness puts no link in place of another. The refusals that are passed over are those of a write that was sent twice.
	if tree.Flag(call.Present, "isSSOLinked") {
		err := command(ctx, call, "updateUserGroup", Doc{"userGroupId": call.ID, "ssoSetting": Doc{}})
		if err != nil && !failedWith(err, "not linked") {
			return nil, err
		}
		call.Client.Warn(ctx, "The group was unlinked from its sign-on provider, which removes the members that it had.")
	}
	doc, err := u.objects.Update(ctx, call)
	if failedWith(err, "already linked") {
		return nil, nil
	}
	return doc, err
}
