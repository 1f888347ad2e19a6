// Package gitops emulates the GitOps API.
package gitops
