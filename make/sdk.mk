.PHONY: test-docs

# The TypeScript SDK, compiled and placed as npm would install it. Python needs only PYTHONPATH=sdk/python.
$(NODE_SDK): $(NODE_DEPS) $(shell find sdk/nodejs -name node_modules -prune -o -name bin -prune -o -type f -print 2>/dev/null)
	rm -rf $(@D)
	node_modules/.bin/tsc --project sdk/nodejs --outDir $(@D)/bin --sourceMap false --declarationMap false
	cp sdk/nodejs/package.json $@

test bench: $(NODE_SDK)

test-docs: ## Check each resource's example in TypeScript, Python, Go and YAML; EXAMPLES=regex picks by resource
	go test -count=1 -timeout 40m ./tests/sdktest -run TestExamples -examples '$(or $(EXAMPLES),.)'
