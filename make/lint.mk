.PHONY: lint lint-go lint-python lint-node lint-workflows

# A linter on PATH is used as it is. Otherwise the pinned one is built.
GOLANGCI_LINT := $(or $(shell command -v golangci-lint),bin/golangci-lint)
ACTIONLINT := $(or $(shell command -v actionlint),bin/actionlint)

bin/golangci-lint:
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2

bin/actionlint:
	GOBIN="$(CURDIR)/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

# The sources of one language that are not generated.
hand_written = $(shell git ls-files --cached --others --exclude-standard '*.$(1)' ':!sdk')

lint: lint-go lint-python lint-node $(if $(wildcard .github/workflows),lint-workflows) ## Run the linters and type checkers

lint-go: $(GOLANGCI_LINT)
	go vet ./...
	$(GOLANGCI_LINT) run

# One file at a time, because programs in different folders share a module name.
lint-python: $(PYTHON_DEPS)
	$(VENV)/bin/ruff check --config tools/ruff.toml .
	for file in $(call hand_written,py); do $(VENV)/bin/mypy --config-file tools/mypy.ini $$file || exit; done

lint-node: $(NODE_DEPS)
	node_modules/.bin/eslint --config tools/eslint.config.mjs .
	$(if $(filter examples/%,$(call hand_written,ts)),node_modules/.bin/tsc --project tools/tsconfig.json)

lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT)
