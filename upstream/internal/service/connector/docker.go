package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("docker", "DockerRegistry", "Connects Harness to a registry of container images.",
	dockerLookup(), func() Fields {
		return Fields{
			String("url", "URL of the registry.").Required().Wire("dockerRegistryUrl").Trimmed(),
			String("type", `Who runs the registry: "DockerHub", "Harbor", "Quay" or "Other".`).Required().Wire("providerType"),
			delegateSelectors(),
			executeOnDelegate().Default(true),
			loginOrAnonymous(login("credentials")),
		}
	})

// dockerLookup shows execute_on_delegate inside credentials, where the official data source has it.
func dockerLookup() *Lookup {
	lookup := ByIdentifier("execute_on_delegate")
	lookup.Extra = func() Fields {
		credentials := login("credentials")
		credentials.Children = append(credentials.Children, executeOnDelegate().Wire("^^executeOnDelegate"))
		return Fields{Outputs(Object("spec", loginOrAnonymous(credentials)))}
	}
	return lookup
}
