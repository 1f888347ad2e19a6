.PHONY: soak
soak: ## Run 200 sequences of random edits, and take 300 resources through 10 faulted lives: SEQUENCES=n, SEEDS=n, or one SEED=n
	go test -count=1 -timeout 120m -v ./tests/soak -resources 300 -first-seed $(or $(SEED),1) \
		-seeds $(if $(SEED),1,$(or $(SEEDS),10)) -sequences $(if $(SEED),1,$(or $(SEQUENCES),200))
