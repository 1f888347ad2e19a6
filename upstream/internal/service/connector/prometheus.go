package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = connector("prometheus", "Prometheus", "Connects Harness to Prometheus, to verify deployments.",
	ByIdentifier(), func() Fields {
		return Fields{
			slashedURL("the Prometheus server"),
			onlyWith("password_ref", String("user_name", "User name for basic authentication.").Wire("username")),
			onlyWith("user_name", passwordRef()),
			requestPairs("headers", "Headers of every request."),
			delegateSelectors(),
		}
	})

// onlyWith marks one half of a login, which Harness neither uses nor returns without the other.
func onlyWith(other string, f *Field) *Field {
	alone := func(config, state Doc) bool { return tree.IsZero(config[other]) && tree.IsZero(state[f.Name]) }
	return f.Unchanged(noChangeWhile(alone)).Check(func(_ any, config Doc) error {
		if tree.IsZero(config[other]) {
			return Warning("has no effect without `" + other + "`")
		}
		return nil
	})
}
