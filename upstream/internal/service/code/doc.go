// Package code declares Harness Code repositories, rules and webhooks.
package code
