package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(rule("rds", "database", "an Amazon RDS database", func() Fields {
	return Fields{
		Block("database", "The database that it manages.",
			String("id", "Identifier of the instance or cluster.").Required(),
			String("region", "Region of the database.").Required(),
		).Required().Wire("routing.database"),
		tcpRouting(),
	}
}, "dry_run"))
