package lifecycle

var _ = probe("harness_service", Probe{
	Example: "harness_service_kubernetes",
	Inputs:  func(state Doc) Doc { return Doc{"id": state["id"], "app_id": state["app_id"]} },
	Want:    map[string]string{"name": "checkout", "type": "KUBERNETES", "artifact_type": "DOCKER", "helm_version": "V3"},
})
