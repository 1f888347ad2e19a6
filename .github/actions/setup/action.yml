name: Set up
description: Installs the toolchains that the make targets need. Ubuntu's image already has make, a JDK, Maven and gh.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        cache-dependency-path: "**/go.sum"
    - uses: actions/setup-node@v6
      with:
        node-version: 22
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - uses: opentofu/setup-opentofu@v1
      with:
        tofu_wrapper: false
