// Package policy declares policies and policy sets.
package policy
