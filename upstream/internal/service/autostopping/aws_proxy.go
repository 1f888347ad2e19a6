package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(proxy("aws", "AWS", func() Fields { return Fields{keypair()} }))
