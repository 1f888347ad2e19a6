package emulator

// Each area registers its routes when it is imported.
import (
	_ "github.com/pulumi/pulumi-harness/emulator/internal/access"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/ccm"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/cd"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/chaos"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/code"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/cv"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/dashboard"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/dbops"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/featureflags"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/filter"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/firstgen"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/fme"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/gitops"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/iacm"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/idp"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/images"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/ng"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/notification"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/pipeline"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/policy"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/registry"
	_ "github.com/pulumi/pulumi-harness/emulator/internal/usage"
)
