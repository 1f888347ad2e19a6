package access

import (
	"cmp"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var serviceAccounts = &kit.Collection{
	Family: kit.NG, Kind: "service_account",
	Path:     "/ng/api/serviceaccount",
	Routes:   kit.Routes{Read: "-", List: "-"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "email"},
	Defaults: kit.Doc{"tags": kit.Doc{}},
	Prepare:  checkEntity,
}

func init() {
	serviceAccounts.Serve()
	serveAggregate(*serviceAccounts, "serviceAccount")
}

func checkEntity(c *kit.Call, r, old *kit.Record) error {
	return cmp.Or(checkAccount(r), kit.CheckIdentifier(c, r, old))
}

// serveAggregate adds the routes that read a collection's objects together with their times.
func serveAggregate(view kit.Collection, wrapper string) {
	view.Wrapper, view.Filter = wrapper, kit.SearchIdentifiers
	view.Family.Handle("GET "+view.Path+"/aggregate", view.List)
	view.Family.Handle("GET "+view.Path+"/aggregate/{id}", view.Read)
}
