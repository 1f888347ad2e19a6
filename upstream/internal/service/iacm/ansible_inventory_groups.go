package iacm

import (
	"context"
	"errors"
	"maps"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// updateGroups ends by stating every group, because replies do not show whether its name is the wanted one.
func (i inventories) updateGroups(ctx context.Context, call *Call, inventory Doc) error {
	wanted := groupsByID(call.Body)
	held, err := i.removeUnwanted(ctx, call, groupsByID(inventory["data"]), wanted)
	if err != nil {
		return err
	}
	ids := slices.Sorted(maps.Keys(wanted))
	for _, id := range ids {
		if held[id] == nil {
			if _, err := call.Send(ctx, "POST "+inventoryPath+"/groups", tree.Without(wanted[id], "hosts")); err != nil {
				return err
			}
		}
	}
	heldHosts, wantedHosts := memberships(held), memberships(wanted)
	for _, host := range slices.Sorted(maps.Keys(wantedHosts)) {
		if heldHosts[host] == nil {
			if _, err := call.Send(ctx, "POST "+inventoryPath+"/hosts", Doc{"host_address": host, "groups": wantedHosts[host]}); err != nil {
				return err
			}
		}
	}
	for _, id := range ids {
		if _, err := call.With("group", id).Send(ctx, i.Put+"/groups/{group}", tree.Without(wanted[id], "identifier")); err != nil {
			return err
		}
	}
	return nil
}

// removeUnwanted returns the groups that remain. A host belongs to the inventory, so it stays while any group wants it.
func (i inventories) removeUnwanted(ctx context.Context, call *Call, held, wanted map[string]Doc) (map[string]Doc, error) {
	hosts, groups := surplus(memberships(held), memberships(wanted)), surplus(held, wanted)
	for n, name := range slices.Concat(hosts, groups) {
		route := "DELETE " + inventoryPath + "/hosts/{part}"
		if n >= len(hosts) {
			route = "DELETE " + inventoryPath + "/groups/{part}"
		}
		if _, err := call.With("part", name).Send(ctx, route, nil); err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	if len(groups) == 0 {
		return held, nil
	}
	inventory, err := i.Read(ctx, call) // a group takes its hosts with it
	return groupsByID(inventory["data"]), err
}

// memberships maps each host to its groups.
func memberships(groups map[string]Doc) map[string][]string {
	hosts := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(groups)) {
		for _, host := range tree.Texts(groups[id], "hosts") {
			hosts[host] = append(hosts[host], id)
		}
	}
	return hosts
}

func surplus[V any](held, wanted map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(held)), func(key string) bool { _, isWanted := wanted[key]; return isWanted })
}
