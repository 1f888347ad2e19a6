package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("pdc", "Pdc", "Lists the hosts of a physical data center, for deployments over SSH or WinRM.",
	withInputs(withRequired(ByIdentifier(), "host.hostname"), "host.attributes"), func() Fields {
		return Fields{
			delegateSelectors(),
			Blocks("host", "The hosts.",
				String("hostname", "Name or IP address.").Required(),
				String("attributes", "Labels by which an infrastructure can pick hosts.").Map().Wire("hostAttributes"),
			).Set().Required().Min(1).IdentifiedBy("hostname").Wire("hosts"),
		}
	})
