package ccm

import (
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const orchestratorsPath = lw + "/clusters/orchestrator"

var orchestratorFamily = func() kit.Family {
	f := lightwing.WithMissing(http.StatusInternalServerError, "")
	f.NotFoundText = "Could not find cluster orchestrator details. invalid cluster id%.0[1]s%.0[2]s"
	return f
}()

var orchestrators = &kit.Collection{
	Family: orchestratorFamily, Kind: "cluster_orchestrator", IDField: "id",
	Routes: kit.Routes{
		Create: "POST" + orchestratorsPath,
		Read:   "GET" + orchestratorsPath + "/{id}",
		Delete: "DELETE" + orchestratorsPath + "/{id}",
	},
	NewID:    func(s *kit.Store, kind string) string { return "orch-" + kit.UID(s, kind) },
	Required: []string{"name", "k8s_connector_id", "user_config.cluster_endpoint"},
	Hidden:   []string{"disabled"},
}

func init() {
	orchestrators.Serve()
	// No source shows this list. It is inferred from the other routes.
	orchestratorFamily.Handle("GET"+orchestratorsPath, func(c *kit.Call) (any, error) { return orchestrators.Unpaged(c, nil), nil })
	setOnOrchestrator("config", "config", func(c *kit.Call) (any, error) { return c.JSON() })
	setOnOrchestrator("toggle_state", "disabled", func(c *kit.Call) (any, error) { return c.Query.Get("disabled") == "true", nil })
}

func setOnOrchestrator(route, field string, value kit.Handler) {
	pattern := "PUT" + orchestratorsPath + "/{id}/" + route
	orchestratorFamily.Handle(pattern, kit.WithRecord(orchestrators.Find, func(c *kit.Call, r *kit.Record) (any, error) {
		given, err := value(c)
		if err != nil {
			return nil, err
		}
		r.Data[field] = given
		c.Store.Put(r)
		return "updated", nil
	}))
}
