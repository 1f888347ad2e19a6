.PHONY: bench

bin/pulumi-resource-floor: FORCE
	go build -ldflags "$(LDFLAGS)" -o $@ ./tests/bench/$(@F)

bench: build tools bin/pulumi-resource-floor $(PYTHON_DEPS) ## Measure speed and size; PEER, PEER_WHEEL, OFFICIAL, ONLY and CHART are optional
	go run ./tests/bench -peer "$(PEER)" -peer-wheel "$(or $(PEER_WHEEL),$(if $(PEER),$(firstword $(wildcard $(dir $(PEER))pulumi_harness-*.whl))))" \
		-official "$(abspath $(or $(OFFICIAL),$(TERRAFORM_PROVIDER)))" -only "$(ONLY)" -chart "$(CHART)"
