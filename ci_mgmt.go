// Package harness carries the project's build settings into its binaries. The provider is in the provider package.
package harness

import _ "embed"

// CIMgmt is the text of .ci-mgmt.yaml, which only a package in this folder can embed.
//
//go:embed .ci-mgmt.yaml
var CIMgmt []byte
