// Package registry emulates the Artifact Registry API.
package registry
