.PHONY: official upgrade test-upgrade

OFFICIAL_DIR ?= .cache/official
fetch_official = make/official.sh "$(VERSION)" "$(OFFICIAL_DIR)"
# VERSION is the followed release's unless the command line gives another.
given_version = $(if $(filter command line,$(origin VERSION)),$(VERSION))

official: ## Have OpenTofu or Terraform download the official provider (VERSION=x.y.z), and print the setting that uses it
	@binary=$$($(fetch_official)) && printf '%s\n' \
		"export HARNESS_OFFICIAL_PROVIDER='$$binary'" \
		"# or, for one stack: pulumi config set harness:officialProvider '$$binary'"

# Only the report goes to stdout. The .NET and Java SDKs are written again where they have been written before.
upgrade: ## Follow an official release (RELEASE=binary, or VERSION=x.y.z or latest; ACCEPT_BREAKS=1): patches, schema, SDKs, report
	$(if $(RELEASE)$(given_version),,$(error give RELEASE=path/to/terraform-provider-harness or VERSION=x.y.z))
	@go build -ldflags "$(LDFLAGS)" -o bin/upgrade ./provider/cmd/upgrade
	@binary=$(if $(RELEASE),"$(RELEASE)",$$($(fetch_official))) && bin/upgrade -release "$$binary" \
		-version "$(filter-out latest,$(given_version))" $(if $(filter 1 true yes,$(ACCEPT_BREAKS)),-accept-breaks)
	@$(MAKE) generate LANGUAGES="$(sort $(LANGUAGES) $(notdir $(wildcard sdk/dotnet sdk/java)))" >&2

test-upgrade: tools ## Run the whole upgrade to a test release on a copy of the checkout
	go test -count=1 -timeout 30m -run TestMakeUpgrade ./provider/internal/upgrade -whole
