# Read by the Makefile and compiled into every binary. Keep each setting on one line.
provider: harness

# The release of terraform-provider-harness that we match. It is also the version of the plugin and of every SDK.
upstream-version: 0.45.0

# The SDKs that `make generate` writes and that are committed. For the others: make generate LANGUAGES="dotnet java"
languages: [nodejs, python, go]

# Where Pulumi looks for the plugin when it is not installed; point it at your own server or releases.
# It must not be empty: Pulumi would then download the other project of this name. No .invalid host can resolve.
plugin-download-url: https://install-the-harness-plugin-first.invalid
