package connector

import (
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("customhealthsource", "CustomHealth", "Connects Harness to any HTTP API that serves metrics or logs.",
	ByIdentifier(), func() Fields {
		return Fields{
			slashedURL("the API, to which the paths of queries are added").Wire("baseURL"),
			requestPairs("headers", "Headers of every request."),
			requestPairs("params", "Query parameters of every request."),
			String("method", `Method of the request that tests the connection: "GET" or "POST".`).Required(),
			String("validation_path", "Path of the request that tests the connection.").Same(func(a, b string) bool {
				return strings.TrimPrefix(a, "/") == strings.TrimPrefix(b, "/") // Harness drops the slash
			}),
			String("validation_body", "Body of the request that tests the connection."),
			delegateSelectors(),
		}
	})
