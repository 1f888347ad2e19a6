.PHONY: test-live

bin/harness-live-check: FORCE
	go build -ldflags "$(LDFLAGS)" -o $@ ./tests/live

# Through the environment, neither make nor the shell reads a regular expression's $ or quotes.
test-live: export LIVE_EXAMPLES = $(value EXAMPLES)
test-live: bin/harness-live-check ## Take the examples through a scratch organization of a real account: see docs/live-check.md
	$(if $(filter command,$(origin HARNESS_LIVE_API_KEY)),$(error Export HARNESS_LIVE_API_KEY: other users can read a command line))
	@$< -examples "$$LIVE_EXAMPLES" $(if $(PACE),-pace "$(PACE)") $(if $(REPORT),-report "$(REPORT)")
