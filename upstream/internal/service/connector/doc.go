// Package connector declares the connectors.
package connector
