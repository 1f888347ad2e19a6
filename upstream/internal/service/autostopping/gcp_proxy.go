package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(proxy("gcp", "Google Cloud", func() Fields {
	return Fields{subnet().Required().Wire("subnet_name"), String("zone", "Zone of its machine.").Required().Masked()}
}))
