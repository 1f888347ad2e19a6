package lifecycle

import (
	"slices"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
)

// Only returns the emulator's one object of a kind.
func Only(t testing.TB, server *emulator.Server, kind string) emulator.Object {
	t.Helper()
	found := slices.DeleteFunc(server.Objects(), func(object emulator.Object) bool { return object.Kind != kind })
	if len(found) != 1 {
		t.Fatalf("the emulator holds %d of the kind %s", len(found), kind)
	}
	return found[0]
}

// EditInHarness sets a field of that object behind the state's back.
func EditInHarness(t testing.TB, server *emulator.Server, kind, key string, value any) {
	t.Helper()
	object := Only(t, server, kind)
	object.Data[key] = value
	server.Put(object)
}

// JoinGroup makes one@example.com the only member of the emulator's one user group, as single sign-on would.
func JoinGroup(t testing.TB, server *emulator.Server) {
	t.Helper()
	group, user := Only(t, server, "user_group"), Doc{"uuid": "u1", "email": "one@example.com", "name": "One"}
	server.Put(emulator.Object{Kind: "user", Org: group.Org, Project: group.Project, ID: "u1", Data: user})
	EditInHarness(t, server, "user_group", "users", []any{"u1"})
}
