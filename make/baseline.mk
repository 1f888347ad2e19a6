.PHONY: schema-baseline
schema-baseline: ## Record schema.json as the released schema, which `make test` then keeps from breaking
	go test -count=1 ./provider/internal/upgrade -run TestSchemaKeepsWhatWasReleased -record
