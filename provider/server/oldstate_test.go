package server

import (
	"testing"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestOldStateIsMended(t *testing.T) {
	s := widgetServer(t, found)
	login := func(password string) []any { return []any{values{"userName": "ann", "password": password}} }
	const ours = `{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0": {"create": 1}}`
	for name, c := range map[string]struct {
		inputs, outputs values
		changes         bool
	}{
		"a lost value":         {values{"yaml": "a: b"}, values{"yaml": ""}, false},
		"a lost block":         {values{"logins": login("p")}, values{}, false},
		"an emptied block":     {values{"logins": login("p")}, values{"logins": []any{values{}}}, false},
		"a starred credential": {values{"logins": login("p")}, values{"logins": login("****")}, false},
		"a block never given":  {values{}, values{"logins": login("")}, false},
		"another value":        {values{"yaml": "a: b"}, values{"yaml": "a: c"}, true},
		"a value never given":  {values{}, values{"yaml": "a: b"}, true},
		"our own outputs":      {values{"logins": login("p")}, values{"logins": login(""), "__meta": ours}, true},
	} {
		c.inputs["name"], c.outputs["name"] = "n", "n"
		response, err := s.Diff(t.Context(), &rpc.DiffRequest{
			Urn: widgetURN, Id: "id", Olds: wire(t, c.outputs), OldInputs: wire(t, c.inputs), News: wire(t, c.inputs),
		})
		require.NoError(t, err, name)
		require.Equal(t, c.changes, response.Changes == rpc.DiffResponse_DIFF_SOME, name)
	}
}

func TestOldStateIsMendedOnlyOnce(t *testing.T) {
	server, err := emulator.Start(emulator.Options{})
	require.NoError(t, err)
	defer func() { require.NoError(t, server.Close()) }()
	s := realServer(t)
	_, err = s.Configure(t.Context(), &rpc.ConfigureRequest{Args: wire(t, values{
		"endpoint": server.Endpoint(), "platformApiKey": emulator.PlatformAPIKey,
	})})
	require.NoError(t, err)
	const urn = "urn:pulumi:test::test::harness:platform/organization:Organization::acme"
	old, wanted := values{"identifier": "acme", "name": "acme"}, values{"identifier": "acme", "name": "acme", "description": "new"}
	server.Put(emulator.Object{Kind: "organization", ID: "acme", Data: old})
	requireChange := func(outputs *structpb.Struct) {
		t.Helper()
		response, err := s.Diff(t.Context(), &rpc.DiffRequest{
			Urn: urn, Id: "acme", Olds: outputs, OldInputs: wire(t, wanted), News: wire(t, wanted),
		})
		require.NoError(t, err)
		require.Equal(t, []string{"description"}, response.Diffs)
	}

	refreshed, err := s.Read(t.Context(), &rpc.ReadRequest{Urn: urn, Id: "acme", Properties: wire(t, old), Inputs: wire(t, wanted)})
	require.NoError(t, err)
	requireChange(refreshed.Properties)

	imported, err := s.Read(t.Context(), &rpc.ReadRequest{Urn: urn, Id: "acme"})
	require.NoError(t, err)
	requireChange(imported.Properties)
}

func TestApplicationIsNamedAfterItsMetadata(t *testing.T) {
	s := realServer(t)
	checked, err := s.Check(t.Context(), &rpc.CheckRequest{
		Urn:  "urn:pulumi:test::test::harness:platform/gitOpsApplications:GitOpsApplications::app",
		Olds: wire(t, values{"name": "app-b2233f0"}),
		News: wire(t, values{
			"orgId": "acme", "projectId": "web", "agentId": "main", "clusterId": "local",
			"applications": []any{values{"metadatas": []any{values{"name": "storefront"}}}},
		}),
	})
	require.NoError(t, err)
	require.Empty(t, checked.Failures)
	require.Equal(t, "storefront", at(t, checked.Inputs, "name").StringValue())
}
