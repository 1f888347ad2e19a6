.PHONY: soak
soak: ## Take 300 resources through up, change, refresh and destroy with 10% of requests faulted: SEEDS=10, or one SEED=n
	go test -count=1 -timeout 60m -v ./provider/soak -resources 300 -first-seed $(or $(SEED),1) -seeds $(if $(SEED),1,$(or $(SEEDS),10))
