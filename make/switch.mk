.PHONY: test-switch

PEER_VENV := .cache/venv-0.16.0

$(PEER_VENV)/installed: tools/requirements.txt
	python3 -m venv $(PEER_VENV)
	$(PEER_VENV)/bin/pip install --quiet --disable-pip-version-check --constraint $< pulumi-harness==0.16.0
	@touch $@

test-switch: $(PEER_VENV)/installed $(PYTHON_DEPS) ## Run a program on pulumi-harness 0.16.0's Python SDK against our plugin; needs pip's registry
	go test -count=1 -timeout 30m ./tests/switchtest -run TestOldSDK -python "$(abspath $(PEER_VENV))/bin/python"
