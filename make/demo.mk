.PHONY: demo
demo: ## Take examples/delivery through up, preview, refresh, import and destroy on the emulator
	@echo "Building the plugin and the Pulumi CLI. The first time, that takes about 10 minutes on 2 cores."
	@$(MAKE) --no-print-directory $(PLUGIN) $(PULUMI)
	@go run ./examples/demo
