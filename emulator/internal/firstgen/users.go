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
	serveMutation("createUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return userGroups.create(c, "userGroup", input) })
	serveMutation("updateUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		return userGroups.update(c, "userGroup", popText(input, "userGroupId"), input)
	})
	serveMutation("deleteUserGroup", userGroups.remove("userGroupId"))
	serveMutation("addUserToUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return setMember(c, input, true) })
	serveMutation("removeUserFromUserGroup", func(c *kit.Call, input kit.Doc) (kit.Doc, error) { return setMember(c, input, false) })
}

func setMember(c *kit.Call, input kit.Doc, member bool) (kit.Doc, error) {
	user, err := users.get(c, kit.Text(input, "userId"))
	if err != nil {
		return nil, err
	}
	group, err := userGroups.get(c, kit.Text(input, "userGroupId"))
	if err != nil {
		return nil, err
	}
	groups := slices.DeleteFunc(kit.Items(user.Data, "userGroupIds"), func(id any) bool { return id == group.ID })
	if member {
		groups = append(groups, group.ID)
	}
	user.Data["userGroupIds"] = groups
	c.Store.Put(user)
	return kit.Doc{"userGroup": userGroups.render(c, group)}, nil
}
