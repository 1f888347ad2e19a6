#!/bin/sh
# Usage: official.sh VERSION|latest FOLDER
# Has OpenTofu or Terraform download and verify a release of the official provider under FOLDER, and prints its path.
set -eu

fail() {
	echo "error: $*" >&2
	exit 1
}

version=${1#v}
echo "$version" | grep -Eqx 'latest|[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?' || fail "VERSION is '$1', but must be like 0.45.0, or latest"
tool=$(command -v tofu || command -v terraform) || fail "this needs OpenTofu (tofu) or Terraform on PATH"

constraint="= $version"
if [ "$version" = latest ]; then
	constraint=">= 0"
	rm -rf "$2/latest" # its lock file would keep an earlier answer
fi

mkdir -p "$2/$version"
folder=$(cd "$2/$version" && pwd)
cat >"$folder/main.tf" <<END
terraform {
  required_providers {
    harness = { source = "harness/harness", version = "$constraint" }
  }
}
END
# One folder for each tool, whose registries differ.
data=$folder/$(basename "$tool")
log=$(TF_DATA_DIR=$data CHECKPOINT_DISABLE=1 "$tool" -chdir="$folder" init -input=false -backend=false -no-color 2>&1) ||
	fail "$tool could not get version $version:
$log"
echo "$log" | grep '^- ' >&2 || true

binary=$(find -L "$data/providers" -type f -name 'terraform-provider-harness*' | head -n 1)
[ -n "$binary" ] || fail "$tool installed no provider under $data"
echo "$binary"
