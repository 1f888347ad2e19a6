package fme_test

import (
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func TestAnEmptyIDIsNotFound(t *testing.T) {
	const v2 = "GET /fme/internal/api/v2"
	api := apitest.New(t)
	api.Put(emulator.Object{Kind: kit.ProjectKind, Org: "default", ID: "web", Data: kit.Doc{"name": "Web"}})
	ws := kit.Text(kit.Children(api.Do(v2+"/workspaces", "").Want(200).Doc, "objects")[0], "id")
	for _, path := range []string{
		"/splits/ws/" + ws + "/checkout/environments/", "/large-segments/ws/" + ws + "/environments/",
		"/rule-based-segments/ws/" + ws + "/environments/", "/schema/ws/" + ws + "/trafficTypes/",
	} {
		api.Do(v2+path, "").Want(404)
	}
}
