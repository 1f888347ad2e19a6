// Package secret declares the secrets.
package secret
