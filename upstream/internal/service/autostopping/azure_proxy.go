package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(proxy("azure", "Azure", func() Fields {
	return Fields{resourceGroup(), subnet().Required(), keypair().Required(), certificateID().Masked()}
}))
