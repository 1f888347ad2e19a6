package lifecycle

var (
	_ = hint("harness_platform_dashboards", Hints{Together: []string{"name", "title"}, Apart: [][]string{{"name"}}, LookupDiffers: []string{"name"}})
	_ = hint("harness_platform_dashboard_folders", Hints{
		LookupInputs: func(state Doc) Doc { return Doc{"name": state["name"]} },
		LookupLists:  true,
	})
)
