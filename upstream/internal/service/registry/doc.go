// Package registry declares artifact registries and their lifecycle rules.
package registry
