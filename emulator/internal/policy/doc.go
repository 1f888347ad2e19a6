// Package policy emulates the policy API.
package policy
