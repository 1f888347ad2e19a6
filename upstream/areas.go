package upstream

// Each area registers its resources, a file each.
import (
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/access"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/account"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/autostopping"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/cd"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/chaos"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/code"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/connector"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/cv"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/dashboard"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/dbops"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/featureflags"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/filter"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/firstgen"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/fme"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/gitops"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/governance"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/iacm"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/idp"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/notification"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/pipeline"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/policy"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/registry"
	_ "github.com/pulumi/pulumi-harness/upstream/internal/service/secret"
)
