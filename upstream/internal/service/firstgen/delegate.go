package firstgen

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

// The API spells "polling" so.
const delegateSelection = `uuid accountId delegateName delegateType delegateProfileId description hostName ip lastHeartBeat
	polllingModeEnabled status version`

var _ = register(Resource{
	Name:     "harness_delegate",
	Doc:      "Looks up a delegate. Where several fit, as the replicas of one name do, it gives the first and a warning.",
	ServerID: "uuid",
	Fields: func() Fields {
		return Fields{
			String("id", "ID that Harness gave it."),
			String("hostname", "Name of the host on which it runs.").Wire("hostName"),
			delegateFilters(),
			timestamp("last_heartbeat", "When Harness last heard from it.").Wire("lastHeartBeat"),
			Outputs(
				harness.Description(),
				String("account_id", "ID of its account."),
				String("profile_id", "ID of the profile that is applied to it.").Wire("delegateProfileId"),
				String("ip", "Its network address."),
				String("version", "The version that it runs."),
				Bool("polling_mode_enabled", "Whether it asks for tasks, rather than keeping a connection open.").
					Wire("polllingModeEnabled"),
			),
		}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		delegates, err := findDelegates(ctx, call, call.ID)
		if err != nil {
			return nil, err
		}
		if len(delegates) > 1 {
			call.Client.Warn(ctx, fmt.Sprintf("%d delegates fit, and the first is used: choose by `id` or `hostname`.", len(delegates)))
		}
		return delegates[0], nil
	}},
})

func delegateFilters() *Field {
	return Group(
		String("name", "The name under which it was installed.").Wire("delegateName"),
		String("status", `Its status: "ENABLED", "WAITING_FOR_APPROVAL" or "DELETED".`),
		String("type", `How it was installed, such as "KUBERNETES" or "DOCKER".`).Wire("delegateType"),
	)
}

var enumValue = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// findDelegates returns the delegates, at least one, that have the ID and fit the call's inputs, as far as those are set.
func findDelegates(ctx context.Context, call *Call, id string) ([]Doc, error) {
	filter := "accountId: " + quoted(call.Account())
	if name := call.Text("name"); name != "" {
		filter += ", delegateName: " + quoted(name)
	}
	for _, input := range [][2]string{{"status", "delegateStatus"}, {"type", "delegateType"}} {
		// An enum's value cannot be quoted.
		if value := call.Text(input[0]); enumValue.MatchString(value) {
			filter += ", " + input[1] + ": " + value
		} else if value != "" {
			return nil, fmt.Errorf("`%s` is %q, but holds only letters, digits and _", input[0], value)
		}
	}
	delegates, err := allPages(func(offset int) (Doc, error) {
		field := fmt.Sprintf("delegateList(limit: 100, offset: %d, filters: [{ %s }])", offset, filter)
		return query(ctx, call, field+pageOf(delegateSelection), nil)
	})
	for key, wanted := range map[string]string{"uuid": id, "hostName": call.Text("hostname"), "delegateName": call.Text("name")} {
		delegates = slices.DeleteFunc(delegates, func(delegate Doc) bool { return wanted != "" && delegate[key] != wanted })
	}
	if len(delegates) == 0 {
		return nil, cmp.Or(err, ErrNotFound)
	}
	return delegates, nil
}
