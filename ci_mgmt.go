// Package harness carries the project's build settings into its binaries. The provider is in the provider package.
package harness

import _ "embed"

// CIMgmt is the text of .ci-mgmt.yaml, which only a package in this folder can embed.
//
//go:embed .ci-mgmt.yaml
var CIMgmt []byte

// License is the text of LICENSE, of which each SDK holds a copy.
//
//go:embed LICENSE
var License []byte
