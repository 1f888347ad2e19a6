package lifecycle

var _ = hint("harness_platform_default_images", Hints{
	LookupInputs: func(state Doc) Doc {
		return Doc{"kind": state["kind"], "infra_type": state["infra_type"], "type": "customer"}
	},
	LookupLists: true,
	Skip:        map[Step]string{Gone: "A delete restores the default."},
})
