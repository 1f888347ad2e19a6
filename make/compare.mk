.PHONY: test-official
test-official: ## Compare upstream/ with an official release on the emulator: OFFICIAL=<binary>
	@test -n "$(OFFICIAL)" || { echo "Set OFFICIAL to an official binary. 'make official' downloads one."; exit 2; }
	cd tests/compare && OFFICIAL="$(abspath $(OFFICIAL))" go test -count=1 -timeout 60m
