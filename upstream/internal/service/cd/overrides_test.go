package cd

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// Harness deletes an override with either, so neither may be deleted while the program declares the override.
func TestAServiceAndAnInfrastructureHoldTheirOverrides(t *testing.T) {
	identity := func(kind string, values engine.Doc) engine.Identity {
		values["org_id"] = "acme"
		all := engine.Registered()
		r := all[slices.IndexFunc(all, func(r *engine.Resource) bool { return r.Kind() == kind })]
		return r.Identities(client.Settings{}, "", values)[0]
	}
	override := identity("platform_overrides", engine.Doc{"env_id": "org.e", "service_id": "org.s", "infra_id": "i"})
	assert.True(t, identity("platform_service", engine.Doc{"identifier": "s"}).Holds(override))
	assert.True(t, identity("platform_infrastructure", engine.Doc{"env_id": "e", "identifier": "i"}).Holds(override))
	assert.False(t, identity("platform_infrastructure", engine.Doc{"env_id": "other", "identifier": "i"}).Holds(override))
}
