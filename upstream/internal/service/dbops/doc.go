// Package dbops declares database schemas and instances.
package dbops
