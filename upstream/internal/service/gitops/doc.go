// Package gitops declares GitOps agents and what they manage.
package gitops
