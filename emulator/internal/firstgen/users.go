package firstgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var (
	users      = table{kind: "firstgen_user", missing: "User does not exist", unique: "email", complete: completeUser}
	userGroups = table{kind: "firstgen_user_group", missing: "No User Group exists", unique: "name", complete: completeGroup}
)

func completeUser(c *kit.Call, doc kit.Doc) {
	doc["userGroups"] = func(args kit.Doc) kit.Doc {
		return connection(slices.DeleteFunc(userGroups.all(c), func(group kit.Doc) bool {
			return !slices.Contains(kit.Items(doc, "userGroupIds"), group["id"])
		}), args)
	}
}

func completeGroup(_ *kit.Call, doc kit.Doc) {
	for _, list := range []string{"permissions.accountPermissions.accountPermissionTypes", "permissions.appPermissions"} {
		kit.Set(doc, list, kit.Items(doc, list))
	}
	links := kit.Child(doc, "ssoSetting")
	doc["isSSOLinked"], doc["ssoSetting"] = false, nil
	for key, typeName := range map[string]string{"ldapSettings": "LDAPSettings", "samlSettings": "SAMLSettings"} {
		if link := kit.Child(links, key); link != nil {
			link["__typename"], doc["isSSOLinked"], doc["ssoSetting"] = typeName, true, link
		}
	}
}

func init() {
	serveField("user", users.byID("id"))
	serveField("userByEmail", users.byUnique)
	serveMutation("createUser", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		for _, group := range kit.Items(input, "userGroupIds") {
			if _, err := userGroups.get(c, fmt.Sprint(group)); err != nil {
				return nil, err
			}
		}
		input["email"] = strings.ToLower(kit.Text(input, "email"))
		return users.create(c, "user", input)
	})
	serveMutation("updateUser", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return users.update(c, "user", popText(input, "id"), input)
	})
	serveMutation("deleteUser", users.remove("id"))

	serveField("userGroup", userGroups.byID("userGroupId"))
	serveField("userGroupByName", userGroups.byUnique)
	serveMutation("createUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return userGroups.create(c, "userGroup", withImpliedActions(input))
	})
	serveMutation("updateUserGroup", updateGroup)
	serveMutation("deleteUserGroup", userGroups.remove("userGroupId"))
	serveMutation("addUserToUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return setMember(c, input, true) })
	serveMutation("removeUserFromUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return setMember(c, input, false) })
}

// withImpliedActions spells out EXECUTE, as UserGroupPermissionsController does.
func withImpliedActions(group kit.Doc) kit.Doc {
	for _, permission := range kit.Children(group, "permissions.appPermissions") {
		for _, implied := range []any{"EXECUTE_WORKFLOW", "EXECUTE_PIPELINE", "ROLLBACK_WORKFLOW", "ABORT_WORKFLOW"} {
			if actions := kit.Items(permission, "actions"); slices.Contains(actions, "EXECUTE") && !slices.Contains(actions, implied) {
				permission["actions"] = append(actions, implied)
			}
		}
	}
	return group
}

// updateGroup follows UpdateUserGroupDataFetcher and UserGroupServiceImpl: an empty ssoSetting unlinks, and no link replaces another.
func updateGroup(c *kit.Call, input kit.Doc) (kit.Doc, error) {
	r, err := userGroups.get(c, popText(input, "userGroupId"))
	if err != nil {
		return nil, err
	}
	isLinked := func(group kit.Doc) bool {
		return kit.Child(group, "ssoSetting.ldapSettings") != nil || kit.Child(group, "ssoSetting.samlSettings") != nil
	}
	switch setting, given := input["ssoSetting"]; {
	case !given:
	case setting == nil:
		return nil, kit.Invalid("ssoSetting must not be null")
	case isLinked(input) && isLinked(r.Data):
		return nil, kit.Invalid("A provider is already linked to the group")
	case !isLinked(input) && !isLinked(r.Data):
		return nil, kit.Invalid("The group is not linked")
	}
	return userGroups.save(c, "userGroup", r, withImpliedActions(input))
}

// setMember refuses what changes nothing, as AddUserToUserGroupDataFetcher and RemoveUserFromUserGroupDataFetcher do.
func setMember(c *kit.Call, input kit.Doc, member bool) (kit.Doc, error) {
	user, err := users.get(c, kit.Text(input, "userId"))
	if err != nil {
		return nil, err
	}
	group, err := userGroups.get(c, kit.Text(input, "userGroupId"))
	if err != nil {
		return nil, err
	}
	switch isMember := slices.Contains(kit.Items(user.Data, "userGroupIds"), any(group.ID)); {
	case isMember && member:
		return nil, kit.Duplicate("%s already exists in the user group", user.ID)
	case !isMember && !member:
		return nil, kit.Invalid("No user with id %s is in the group", user.ID)
	}
	groups := slices.DeleteFunc(kit.Items(user.Data, "userGroupIds"), func(id any) bool { return id == group.ID })
	if member {
		groups = append(groups, group.ID)
	}
	user.Data["userGroupIds"] = groups
	c.Store.Put(user)
	return kit.Doc{"userGroup": userGroups.render(c, group)}, nil
}
