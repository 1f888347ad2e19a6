package lifecycle

var keepAccount = Hints{Keep: []string{"account_id"}}

var (
	_ = hint("harness_platform_resource_group", keepAccount)
	_ = hint("harness_platform_service_account", keepAccount)
	_ = hint("harness_platform_role_assignments", Hints{
		Keep:   []string{"resource_group_identifier", "principal", "principal.identifier", "role_identifier"},
		Values: map[string][]any{"role_identifier": {"_project_viewer", "_project_admin"}, "role_reference.identifier": {"_project_viewer", "_project_admin"}},
	})
)
