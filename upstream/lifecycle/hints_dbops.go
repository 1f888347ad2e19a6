package lifecycle

var _ = hint("harness_platform_db_schema", Hints{Values: map[string][]any{"migration_type": {"Flyway"}}})
